package dev.mcpswap.agent;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What decides which entry of a name an agent runs, if any.
 *
 * @param layers from the lowest to the highest
 * @param merge holds for the layers that do not have their own
 * @param vetoes any of these turns the server off
 * @param folderTrust unless this is open, no server starts in the folder
 * @param mistaken the files in which people put entries, and in which it does not look for any
 * @param unknown what has not been established about this agent; empty if nothing
 */
public record Layering(
    List<Layer> layers,
    Merge merge,
    List<Condition> vetoes,
    @Nullable Gate folderTrust,
    List<Place> mistaken,
    String unknown) {

  public Merge mergeOf(Layer layer) {
    return layer.merge() == null ? merge : layer.merge();
  }

  /** The layer that reads a project's file of this name, if any; of two, the closer match. */
  public Optional<Layer> projectLayerOf(Path file) {
    return layers.stream()
        .filter(
            layer ->
                layer.place() instanceof Place.Project project && file.endsWith(project.file()))
        .max(Comparator.comparingInt(layer -> ((Place.Project) layer.place()).file().length()));
  }

  /** How entries of one name combine. Two merge only if the layers of both allow it. */
  public enum Merge {
    REPLACE,
    DEEP,
    /** Replaces, but an entry without command, URL or type only adjusts the lower one. */
    REPLACE_UNLESS_BARE,
    /** Is merged under whichever entry wins, whatever that one's layer allows. */
    UNDERLIES,
    /** Runs as a server of its own, unless another entry has the same launch. */
    BESIDE;

    public boolean keepsLower(Value higher) {
      return this == DEEP
          || (this == REPLACE_UNLESS_BARE
              && Stream.of("command", "url", "type").noneMatch(key -> higher.get(key).isPresent()));
    }
  }

  /**
   * A place that holds entries.
   *
   * @param containers the first that has the name counts; a key may be {@link Condition#PROJECT}
   * @param ignoredIf if any of these holds, an entry does not count, whatever the gate says
   */
  public record Layer(
      Place place,
      Format format,
      List<KeyPath> containers,
      @Nullable Gate gate,
      List<Condition> ignoredIf,
      @Nullable Merge merge) {
    /** The file that mcpswap edits. */
    public static final Layer EDITED = at(Place.EDITED);

    /** A layer that is written like the agent's own config. */
    public static Layer at(Place place) {
      return new Layer(place, Format.JSONC, List.of(), null, List.of(), null);
    }

    /** A layer with a syntax or a container of its own. */
    public static Layer at(Place place, Format format, String... container) {
      return new Layer(place, format, List.of(KeyPath.of(container)), null, List.of(), null);
    }

    /** Entries in the file that mcpswap edits. */
    public static Layer edited(Format format, List<KeyPath> containers) {
      return EDITED.orLike(format, containers);
    }

    Layer orLike(Format own, List<KeyPath> ownContainers) {
      return containers.isEmpty()
          ? new Layer(place, own, ownContainers, gate, ignoredIf, merge)
          : this;
    }

    public Scope scope() {
      boolean keyed = containers.get(0).keys().contains(Condition.PROJECT);
      return keyed || place instanceof Place.Project ? Scope.PROJECT : Scope.USER;
    }

    public Layer behind(Gate gate) {
      return new Layer(place, format, containers, gate, ignoredIf, merge);
    }

    public Layer unless(Condition... conditions) {
      List<Condition> all = Stream.concat(ignoredIf.stream(), Stream.of(conditions)).toList();
      return new Layer(place, format, containers, gate, all, merge);
    }

    public Layer merging(Merge own) {
      return new Layer(place, format, containers, gate, ignoredIf, own);
    }
  }

  /**
   * A trust or approval that the user has to have given.
   *
   * @param openIf any of these opens it
   * @param stillShadows whether an entry behind the closed gate keeps all of its name from running
   * @param need what is missing while it is closed, as in "until the folder is trusted"
   */
  public record Gate(List<Condition> openIf, boolean stillShadows, String need) {
    /** Until it opens, what is behind it is ignored. */
    public static Gate until(String need, Condition... openIf) {
      return new Gate(List.of(openIf), false, need);
    }

    public static Gate trust(Condition... openIf) {
      return until("the folder is trusted", openIf);
    }

    /** For an agent that keeps its trust where mcpswap does not look. */
    public static Gate unseenTrust() {
      return until("the folder is trusted (mcpswap cannot tell whether it is)");
    }

    public Gate shadowing() {
      return new Gate(openIf, true, need);
    }
  }
}

package dev.mcpswap.config.layers;

import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent makes of the entries of one name, as far as it bears on one of them.
 *
 * @param entry the entry in question with all that other layers merge into it
 * @param obstacles why the agent will not run it
 * @param notes what else is worth knowing
 * @param fatal what, once the layers are merged, keeps the agent from loading its config at all, or
 *     garbles the launch
 */
public record EffectiveEntry(
    Value entry, List<Obstacle> obstacles, List<Finding> notes, @Nullable String fatal) {

  /**
   * One reason why an entry is not run.
   *
   * @param fix null where that depends on the entry's swap
   */
  public record Obstacle(Kind kind, String message, @Nullable Fix fix) {}

  /** The kinds of obstacle. */
  public enum Kind {
    SHADOWED("shadowed"),
    /** The same file has an entry for this project. */
    OTHER_SCOPE("shadowed"),
    /** A project's file has the entry that wins. */
    PROJECT_FILE("shadowed"),
    DISABLED("disabled"),
    /** It stands in a file, a profile or a plugin that counts only once the user has said so. */
    UNAPPROVED("disabled"),
    /** The entry is fine, and runs once the user has said yes to the agent in this folder. */
    UNTRUSTED("untrusted"),
    INVALID("invalid"),
    /** The agent does not load the config at all. */
    UNLOADED("config-rejected");

    public final String checkId;

    Kind(String checkId) {
      this.checkId = checkId;
    }
  }

  /** Judges {@code own}, which is one of {@code entries}. */
  public static EffectiveEntry of(ConfigLayers layers, List<LayerEntry> entries, LayerEntry own) {
    return new LayerMerger(layers, own).judge(entries);
  }

  /** Judges the entry that is, or is about to be, at {@code path} in the edited file. */
  public static EffectiveEntry of(ConfigLayers layers, KeyPath path, Value entry) {
    List<LayerEntry> entries = layers.entries(path.last(), path, entry);
    for (LayerEntry found : entries) {
      if (layers.isAt(found, path)) {
        return of(layers, entries, found);
      }
    }
    String message =
        layers.agent().name() + " does not use " + path + " when started in " + layers.folder();
    Obstacle unread = new Obstacle(Kind.SHADOWED, message, null);
    return new EffectiveEntry(entry, List.of(unread), List.of(), null);
  }

  /** The highest entry that counts. */
  public static Optional<LayerEntry> highest(List<LayerEntry> entries) {
    return entries.stream()
        .filter(found -> found.closedGate() == null)
        .reduce((lower, higher) -> higher);
  }

  public EffectiveEntry noting(Finding note) {
    return new EffectiveEntry(
        entry, obstacles, Stream.concat(Stream.of(note), notes.stream()).toList(), fatal);
  }

  public EffectiveEntry blockedBy(Obstacle obstacle) {
    return new EffectiveEntry(
        entry, Stream.concat(obstacles.stream(), Stream.of(obstacle)).toList(), notes, fatal);
  }

  /** This, with whatever keeps the agent from loading the edited file as it now stands. */
  public EffectiveEntry inConfigOf(ConfigLayers layers) {
    InstalledAgent agent = layers.agent();
    return ConfigRejection.of(agent, layers.agentConfig(), layers.host())
        .or(() -> AdapterCheck.unmet(agent, layers.host(), false))
        .map(
            message ->
                blockedBy(new Obstacle(Kind.UNLOADED, message, new Fix.Edit(agent.config()))))
        .orElse(this);
  }

  /** Whether nothing but a missing trust in the folder keeps it from running. */
  public boolean runsOnceTrusted() {
    return obstacles.stream().allMatch(obstacle -> obstacle.kind() == Kind.UNTRUSTED);
  }

  public boolean isSwitchedOff() {
    return obstacles.stream().anyMatch(obstacle -> obstacle.kind() == Kind.DISABLED);
  }

  public boolean runs() {
    return obstacles.isEmpty();
  }
}

package dev.mcpswap.config.layers;

import dev.mcpswap.core.Fix;
import java.nio.file.Path;
import java.util.List;

/** What holds a layer of an agent's settings. */
public sealed interface LayerSource {
  /** How the user changes it. */
  Fix edit();

  /** The advice to do {@code what} about an entry that stands here. */
  default Fix change(String what) {
    return this instanceof InFile file
        ? new Fix.Change(what, List.of(file.path()))
        : Fix.advice(what + "; or else " + edit());
  }

  default boolean isFile(Path file) {
    return this instanceof InFile own && own.path().equals(file);
  }

  /** A file, by the path that the agent uses. */
  record InFile(Path path) implements LayerSource {
    @Override
    public Fix edit() {
      return new Fix.Edit(path);
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /**
   * A plugin's file, as the source of one entry.
   *
   * @param server the name by which the agent's settings know that entry
   * @param switchOff how the user turns it off
   * @param unresolved the plugin's variables that are still in the entry
   * @param ofFolder the variables for which the agent's folder was put in
   */
  record InPlugin(
      Path path,
      String plugin,
      String server,
      String switchOff,
      List<String> unresolved,
      List<String> ofFolder)
      implements LayerSource {
    @Override
    public Fix edit() {
      return Fix.advice(switchOff);
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  /** A variable whose value is the JSON itself. */
  record InVariable(String name) implements LayerSource {
    @Override
    public Fix edit() {
      return Fix.advice("correct the variable " + name + ", wherever you set it");
    }

    @Override
    public String toString() {
      return "$" + name;
    }
  }
}

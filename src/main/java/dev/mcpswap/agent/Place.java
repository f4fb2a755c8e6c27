package dev.mcpswap.agent;

import java.util.List;
import java.util.Map;

/** Where an agent looks for a file. A file name may start with {@code *}, for all that end so. */
public sealed interface Place {
  @SuppressWarnings("ClassInitializationDeadlock") // The registry is built on one thread.
  Place EDITED = new Edited();

  /** In the file of a {@link User}: the letters and digits of the repository's path, hyphenated. */
  String SLUG = "<slug>";

  /**
   * Under a folder that a variable can move.
   *
   * @param variable empty if nothing moves it
   * @param folder the default, relative to the home folder
   * @param expandsTilde whether the agent expands a leading {@code ~/} in the variable
   */
  record User(String variable, String folder, String file, boolean expandsTilde) implements Place {
    /** Another file in the same folder. */
    public User sibling(String other) {
      return new User(variable, folder, other, expandsTilde);
    }

    public User expandingTilde() {
      return new User(variable, folder, file, true);
    }
  }

  /** At the path that a variable holds, or below it; nowhere if it is unset. */
  record Named(String variable, String below) implements Place {}

  /** Not in a file: the variable holds the JSON itself. */
  record Inline(String variable) implements Place {}

  /** In a folder that the machine's administrator fills. */
  record Machine(String onLinux, String onMacOs, String onWindows, String file) implements Place {
    /** Another file in the same folder. */
    public Machine sibling(String other) {
      return new Machine(onLinux, onMacOs, onWindows, other);
    }
  }

  /**
   * In the folder where the agent is started, or in its parents within {@code reach}.
   *
   * @param variable names the one folder to look in instead; empty if nothing does
   */
  record Project(String file, Reach reach, String variable) implements Place {
    public Project(String file, Reach reach) {
      this(file, reach, "");
    }

    public Project movedBy(String name) {
      return new Project(file, reach, name);
    }
  }

  /** How far up an agent looks for a project's file. */
  enum Reach {
    FOLDER,
    /** Only the root of the repository; outside one, the folder. */
    ROOT,
    /** The nearest folder of the repository that has the file's own folder. */
    NEAREST,
    REPOSITORY,
    FILE_SYSTEM
  }

  /** In another place on each operating system. */
  record BySystem(Place onLinux, Place onMacOs, Place onWindows) implements Place {}

  /** The first of these that is anywhere. */
  record FirstOf(List<Place> places) implements Place {}

  /** All of these, from the lowest to the highest. */
  record AllOf(List<Place> places) implements Place {}

  /**
   * In each of the plugins, or extensions, that are installed in {@code folder}.
   *
   * @param settings where the user configures them
   * @param manifests the first that a plugin has describes it
   * @param variables what the agent puts for each <code>${NAME}</code> in a plugin's entries
   * @param serverName the name by which the agent's other settings know a plugin's server
   * @param switchOff how the user turns {@link Condition#PLUGIN} off
   */
  record Plugins(
      Layout layout,
      User folder,
      Place settings,
      List<String> manifests,
      Map<String, String> variables,
      String serverName,
      String switchOff)
      implements Place {
    /** The folder that holds the plugin. */
    public static final String ROOT = "<root>";

    /** The folder that the plugin may write to. */
    public static final String DATA = "<data>";

    /** The name in the plugin's manifest. */
    public static final String NAME = "<name>";

    /** How an agent keeps its plugins. */
    public enum Layout {
      /** An index file says where each one is, and for which project. */
      INDEXED,
      /** The settings name them, and a cache has a folder for each version. */
      VERSIONED,
      /** Each has a folder, which may point to another one. */
      FOLDERS
    }
  }

  /** The file that mcpswap edits. */
  record Edited() implements Place {}

  static User home(String file) {
    return under("", "", file);
  }

  /** In the folder that {@code variable} names, else in {@code folder} of the home folder. */
  static User under(String variable, String folder, String file) {
    return new User(variable, folder, file, false);
  }

  /** Under the folder for settings that Linux has, also on other systems. */
  static User xdgConfig(String file) {
    return under("XDG_CONFIG_HOME", ".config", file);
  }

  /** Under the folder for settings that Windows has. */
  static User appData(String file) {
    return under("APPDATA", "AppData/Roaming", file);
  }

  /** Under the folder that Windows has for what stays on one machine. */
  static User localAppData(String file) {
    return under("LOCALAPPDATA", "AppData/Local", file);
  }

  static Place exceptOnWindows(Place usual, Place onWindows) {
    return new BySystem(usual, usual, onWindows);
  }

  /** Where desktop apps keep their settings on each system. */
  static Place appSettings(String file) {
    return new BySystem(
        xdgConfig(file), under("", "Library/Application Support", file), appData(file));
  }

  /** In the folder that each system has for the machine-wide settings of {@code app}. */
  static Machine machine(String app, String appOnMacOs, String file) {
    return new Machine(
        "/etc/" + app, "/Library/Application Support/" + appOnMacOs, "/ProgramData/" + app, file);
  }

  static Project inFolder(String file) {
    return new Project(file, Reach.FOLDER);
  }

  static Project atRoot(String file) {
    return new Project(file, Reach.ROOT);
  }

  static Project inFolderOrAbove(String file) {
    return new Project(file, Reach.REPOSITORY);
  }

  static Place firstOf(Place... places) {
    return new FirstOf(List.of(places));
  }

  static Place allOf(Place... lowestFirst) {
    return new AllOf(List.of(lowestFirst));
  }
}

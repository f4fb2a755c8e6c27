package dev.mcpswap.host;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The caller's environment, current folder and operating system. Every path derives from these, on
 * the file system of that folder, and never from Java's {@code user.home}, which ignores {@code
 * $HOME}.
 *
 * @param cwdOrRoot the current folder, or {@code /} without one; for work that any folder serves
 * @param whyNoCwd null if there is a current folder
 */
public record Host(Map<String, String> env, Path cwdOrRoot, @Nullable String whyNoCwd, Os os) {
  public Host {
    env = os == Os.WINDOWS ? ignoringCase(env) : Map.copyOf(env);
  }

  public Host(Map<String, String> env, Path cwd) {
    this(env, cwd, null, Os.CURRENT);
  }

  static Host withoutFolder(Map<String, String> env, String why) {
    return new Host(env, Path.of("/"), why, Os.CURRENT);
  }

  /** The same machine, as a process sees it that is started in {@code folder}. */
  public Host in(Path folder) {
    return new Host(env, folder, null, os);
  }

  /** The same machine, as a process sees it that has these variables and no others. */
  public Host withEnv(Map<String, String> variables) {
    return new Host(variables, cwdOrRoot, whyNoCwd, os);
  }

  /** The same, with these variables over its own. */
  public Host withMore(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(env);
    all.putAll(variables);
    return withEnv(all);
  }

  public boolean hasCwd() {
    return whyNoCwd == null;
  }

  /** The current folder; a problem if it is gone, or has a name that Java could not decode. */
  public Path cwd() {
    if (whyNoCwd != null) {
      throw new Problem(whyNoCwd);
    }
    return cwdOrRoot;
  }

  /** An empty variable counts as unset. */
  public boolean isSet(String name) {
    return !env.getOrDefault(name, "").isEmpty();
  }

  /** A variable's value, if it is set; a problem if Java could not decode it. */
  public Optional<String> variable(String name) {
    String value = env.getOrDefault(name, "");
    if (Undecodable.isIn(value)) {
      throw new Problem(Undecodable.message("the variable " + name));
    }
    return value.isEmpty() ? Optional.empty() : Optional.of(value);
  }

  public Path home() {
    // Agents on Windows pay no heed to a HOME that Git's shell has set.
    String name = os == Os.WINDOWS ? "USERPROFILE" : "HOME";
    String unset = name + " is not set; set it to your home folder";
    return resolve(variable(name).orElseThrow(() -> new Problem(unset)));
  }

  public Path stateFolder() {
    return ownFolder("XDG_STATE_HOME", ".local/state", "state");
  }

  public Path configFolder() {
    return xdg("XDG_CONFIG_HOME", ".config");
  }

  public Path cacheFolder() {
    return ownFolder("XDG_CACHE_HOME", ".cache", "cache");
  }

  /** A folder of the machine's own, such as one in {@code /etc}. A variable can move them all. */
  public Path systemFolder(String onLinux, String onMacOs, String onWindows) {
    if (os == Os.WINDOWS) {
      return resolve(variable("SystemDrive").orElse("C:") + onWindows);
    }
    return resolve(
        variable("MCPSWAP_SYSTEM_ROOT").orElse("") + (os == Os.LINUX ? onLinux : onMacOs));
  }

  public Path resolve(String path) {
    try {
      return (PathText.isAbsolute(path) ? cwdOrRoot : cwd()).resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new Problem(path + " is not a valid path: " + e.getReason(), e);
    }
  }

  /** A path for people to read, with the home folder as a tilde. */
  public String abbreviate(Path path) {
    Path home = home();
    return path.startsWith(home) && home.getNameCount() > 0 && !path.equals(home)
        ? "~" + path.getFileSystem().getSeparator() + home.relativize(path)
        : path.toString();
  }

  /** Where a shell would find {@code command}. */
  public Optional<Path> which(String command) {
    return new ProgramSearch(this).find(command);
  }

  /** The folders of {@code PATH} that can be searched. */
  public List<Path> searchPath() {
    return new ProgramSearch(this).folders();
  }

  /** Says that {@link #which} has not found {@code command}. */
  public String notFound(String command) {
    return command + " was not found, or is not executable" + unsearched(command);
  }

  /** Like {@link #which}, for a program that {@code purpose} cannot do without. */
  public Path require(String command, String purpose) {
    String missing = command + " is not on PATH; install it to " + purpose;
    return which(command).orElseThrow(() -> new Problem(missing + unsearched(command)));
  }

  private String unsearched(String command) {
    return !command.contains("/") && Undecodable.isIn(env.getOrDefault("PATH", ""))
        ? ". " + Undecodable.message("The name of a folder on PATH")
        : "";
  }

  /**
   * On Windows a name has no letter case. One that is not in capitals was set last, by an entry.
   */
  private static Map<String, String> ignoringCase(Map<String, String> env) {
    Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    new TreeMap<>(env).forEach(merged::put);
    return Collections.unmodifiableMap(merged);
  }

  private Path ownFolder(String variable, String fallback, String onWindows) {
    if (os != Os.WINDOWS || isSet(variable)) {
      return xdg(variable, fallback);
    }
    Optional<Path> given = variable("LOCALAPPDATA").map(this::resolve);
    return given.orElseGet(() -> home().resolve("AppData/Local")).resolve("mcpswap/" + onWindows);
  }

  /** The specification has relative values ignored. */
  private Path xdg(String variable, String fallback) {
    Optional<Path> given = variable(variable).filter(PathText::isAbsolute).map(this::resolve);
    return given.orElseGet(() -> home().resolve(fallback)).resolve("mcpswap");
  }
}

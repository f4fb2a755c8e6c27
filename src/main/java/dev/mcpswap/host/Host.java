package dev.mcpswap.host;

import dev.mcpswap.model.Problem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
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
    env = Map.copyOf(env);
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
    return resolve(
        variable("HOME")
            .orElseThrow(() -> new Problem("HOME is not set; set it to your home folder")));
  }

  public Path stateFolder() {
    return xdg("XDG_STATE_HOME", ".local/state");
  }

  public Path configFolder() {
    return xdg("XDG_CONFIG_HOME", ".config");
  }

  public Path cacheFolder() {
    return xdg("XDG_CACHE_HOME", ".cache");
  }

  /** A folder of the machine's own, such as one in {@code /etc}. A variable can move them all. */
  public Path systemFolder(String onLinux, String onMacOs) {
    return resolve(
        variable("MCPSWAP_SYSTEM_ROOT").orElse("") + (os == Os.LINUX ? onLinux : onMacOs));
  }

  public Path resolve(String path) {
    try {
      return (path.startsWith("/") ? cwdOrRoot : cwd()).resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw new Problem(path + " is not a valid path: " + e.getReason(), e);
    }
  }

  /** A path for people to read, with the home folder as a tilde. */
  public String abbreviate(Path path) {
    Path home = home();
    return path.startsWith(home) && home.getNameCount() > 0 && !path.equals(home)
        ? "~/" + home.relativize(path)
        : path.toString();
  }

  /**
   * Where a shell would find {@code command}. Only links that will vanish are followed: a
   * multi-call program or a virtual environment depends on the name that it is started by.
   */
  public Optional<Path> which(String command) {
    if (command.indexOf(0) >= 0 || command.isEmpty()) {
      return Optional.empty();
    }
    if (command.contains("/")) {
      Path given = resolve(command);
      return isProgram(given) ? Optional.of(LastingPath.of(given, env)) : Optional.empty();
    }
    for (String folder : env.getOrDefault("PATH", "").split(":", -1)) {
      boolean reachable = folder.startsWith("/") || (hasCwd() && !folder.isEmpty());
      if (reachable && !Undecodable.isIn(folder)) {
        Path candidate = resolve(folder + "/" + command);
        if (isProgram(candidate)) {
          return Optional.of(LastingPath.of(candidate, env));
        }
      }
    }
    return Optional.empty();
  }

  /** Says that {@link #which} has not found {@code command}. */
  public String notFound(String command) {
    return command + " was not found, or is not executable" + unsearched(command);
  }

  /** Like {@link #which}, for a program that {@code purpose} cannot do without. */
  public Path require(String command, String purpose) {
    return which(command)
        .orElseThrow(
            () ->
                new Problem(
                    command + " is not on PATH; install it to " + purpose + unsearched(command)));
  }

  private String unsearched(String command) {
    return !command.contains("/") && Undecodable.isIn(env.getOrDefault("PATH", ""))
        ? ". " + Undecodable.message("The name of a folder on PATH")
        : "";
  }

  private static boolean isProgram(Path file) {
    return Files.isExecutable(file) && Files.isRegularFile(file);
  }

  /** The specification has relative values ignored. */
  private Path xdg(String variable, String fallback) {
    return variable(variable)
        .filter(value -> value.startsWith("/"))
        .map(this::resolve)
        .orElseGet(() -> home().resolve(fallback))
        .resolve("mcpswap");
  }
}

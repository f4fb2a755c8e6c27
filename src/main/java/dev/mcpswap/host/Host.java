package dev.mcpswap.host;

import dev.mcpswap.model.Problem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The caller's environment and current folder. Every path derives from these, never from Java's
 * {@code user.home}, which ignores {@code $HOME}.
 */
public record Host(Map<String, String> env, Path cwd) {
  public Host {
    env = Map.copyOf(env);
  }

  /** A variable's value; an empty one counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(env.get(name)).filter(value -> !value.isEmpty());
  }

  public Path home() {
    return resolve(
        variable("HOME")
            .orElseThrow(() -> new Problem("HOME is not set; set it to your home folder")));
  }

  public Path stateFolder() {
    return xdg("XDG_STATE_HOME", ".local/state");
  }

  public Path cacheFolder() {
    return xdg("XDG_CACHE_HOME", ".cache");
  }

  public Path resolve(String path) {
    try {
      return cwd.resolve(path).normalize();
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
   * Where a shell would find {@code command}. Links are not followed: a multi-call program or a
   * virtual environment depends on the name that it is started by.
   */
  public Optional<Path> which(String command) {
    if (command.indexOf(0) >= 0 || command.isEmpty()) {
      return Optional.empty();
    }
    List<String> folders =
        command.contains("/") ? List.of("") : List.of(variable("PATH").orElse("").split(":"));
    for (String folder : folders) {
      Path candidate = resolve(folder).resolve(command).normalize();
      boolean searched = command.contains("/") || !folder.isEmpty();
      if (searched && Files.isExecutable(candidate) && Files.isRegularFile(candidate)) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  /** Like {@link #which}, for a program that {@code purpose} cannot do without. */
  public Path require(String command, String purpose) {
    return which(command)
        .orElseThrow(() -> new Problem(command + " is not on PATH; install it to " + purpose));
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

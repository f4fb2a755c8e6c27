package dev.mcpswap.host;

import dev.mcpswap.core.PathText;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds programs as a shell does. Only links that will vanish are followed: a multi-call program or
 * a virtual environment depends on the name that it is started by.
 */
record ProgramSearch(Host host) {
  /** Of the endings in {@code PATHEXT}, those that can be started without an interpreter. */
  private static final List<String> ENDINGS = List.of(".com", ".exe", ".bat", ".cmd");

  Optional<Path> find(String command) {
    if (command.isEmpty() || command.indexOf(0) >= 0 || (isWindows() && !isPossible(command))) {
      return Optional.empty();
    }
    boolean isPath = command.contains("/") || (isWindows() && command.contains("\\"));
    List<String> names = names(command);
    for (Path folder : isPath ? List.of(host.cwdOrRoot()) : folders()) {
      for (String name : names) {
        Path file = isPath ? host.resolve(name) : folder.resolve(name).normalize();
        if (Files.isExecutable(file) && Files.isRegularFile(file)) {
          return Optional.of(LastingPath.of(file, host.env()));
        }
      }
    }
    return Optional.empty();
  }

  List<Path> folders() {
    List<Path> folders = new ArrayList<>();
    for (String entry : host.env().getOrDefault("PATH", "").split(host.os().listSeparator(), -1)) {
      String folder = isWindows() ? entry.replace("\"", "").strip() : entry;
      boolean reachable = PathText.isAbsolute(folder) || (host.hasCwd() && !folder.isEmpty());
      if (reachable && !Undecodable.isIn(folder) && (!isWindows() || isPossible(folder))) {
        folders.add(host.resolve(folder));
      }
    }
    return folders;
  }

  /** Windows goes by the ending. The {@code npm} beside {@code npm.cmd} is for other systems. */
  private List<String> names(String command) {
    if (!isWindows() || ENDINGS.stream().anyMatch(command.toLowerCase(Locale.ROOT)::endsWith)) {
      return List.of(command);
    }
    String given = host.variable("PATHEXT").orElse(String.join(";", ENDINGS));
    List<String> endings = List.of(given.toLowerCase(Locale.ROOT).split(";", -1));
    return endings.stream().filter(ENDINGS::contains).map(command::concat).toList();
  }

  private boolean isPossible(String path) {
    try {
      var unused = host.cwdOrRoot().resolve(path);
      return true;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private boolean isWindows() {
    return host.os() == Os.WINDOWS;
  }
}

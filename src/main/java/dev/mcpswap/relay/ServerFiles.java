package dev.mcpswap.relay;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitStanding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the files that the server writes into its checkout, each of which would restart it again
 * and again. One counts as that once it has changed several times within a start or a quick call.
 * Code and what git tracks never do.
 */
final class ServerFiles {
  private static final int PROOF = 3;
  private static final int MAX_SUSPECTS = 20;
  private static final Duration QUICK = Duration.ofSeconds(2);

  /** For how many more of their changes the server was at work than not. */
  private final Map<Path, Integer> suspects = new HashMap<>();

  private final Map<Path, String> stamps = new HashMap<>();
  private final Set<Path> written = new HashSet<>();
  private Deadline window = Deadline.after(Duration.ZERO);

  /** The server is about to start, or to get a request. */
  synchronized void mark() {
    window = Deadline.after(QUICK);
    suspects.keySet().forEach(path -> stamps.put(path, stampOf(path)));
  }

  /** It has started or answered, and the agent does not know of that yet. */
  synchronized void check() {
    if (!window.hasPassed()) {
      stamps.forEach(
          (path, before) -> written.addAll(before.equals(stampOf(path)) ? Set.of() : Set.of(path)));
    }
    stamps.clear();
  }

  /**
   * Takes the files that cause a restart, and returns those files and folders that are now proven.
   */
  synchronized List<Path> provenBy(List<Path> changed, Path project, Host host) {
    Set<Path> candidates = new HashSet<>();
    for (Path file : changed.size() > MAX_SUSPECTS ? List.<Path>of() : changed) {
      if (!SourceTree.isCode(file.toString())
          && !file.getFileName().toString().startsWith(".env")) {
        // A server that writes a new file each time changes their folder.
        candidates.addAll(List.of(file, file.resolveSibling("")));
      }
    }
    candidates.removeIf(project::startsWith);
    suspects.keySet().retainAll(candidates);
    candidates.forEach(
        path ->
            suspects.put(
                path,
                Math.max(0, suspects.getOrDefault(path, 0) + (written.contains(path) ? 1 : -1))));
    written.clear();
    return candidates.stream()
        .filter(path -> suspects.getOrDefault(path, 0) >= PROOF)
        .filter(
            path ->
                GitStanding.of(path, host) != GitStanding.TRACKED
                    && SourceTree.files(path).noneMatch(file -> SourceTree.isCode(file.toString())))
        .toList();
  }

  private static String stampOf(Path path) {
    return FileContents.modified(path) + " " + path.toFile().length();
  }
}

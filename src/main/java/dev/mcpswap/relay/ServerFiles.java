package dev.mcpswap.relay;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.sources.Exclusions;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitStanding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the files that the server writes into its checkout, each of which would restart it again
 * and again. One counts as that once it has changed several times within a start or a quick call.
 * Code never does, and of what git tracks only a log.
 */
final class ServerFiles {
  private static final int PROOF = 3;
  private static final int MAX_SUSPECTS = 20;
  private static final Duration QUICK = Duration.ofSeconds(2);

  /** A file, or a kind of files in a folder, as {@link Exclusions} names it. */
  private record Suspect(String name, Path path) {
    String stamp() {
      return files()
          .map(file -> file + " " + FileContents.modified(file) + " " + file.toFile().length())
          .sorted()
          .collect(Collectors.joining());
    }

    Stream<Path> files() {
      return Files.isDirectory(path)
          ? FileContents.list(path).stream().filter(file -> Exclusions.kindOf(file).equals(name))
          : Stream.of(path);
    }
  }

  /** For how many more of their changes the server was at work than not. */
  private final Map<Suspect, Integer> suspects = new HashMap<>();

  private final Map<Suspect, String> stamps = new HashMap<>();
  private final Set<Suspect> written = new HashSet<>();
  private Deadline window = Deadline.after(Duration.ZERO);

  /** The server is about to start, or to get a request. */
  synchronized void mark() {
    window = Deadline.after(QUICK);
    suspects.keySet().forEach(suspect -> stamps.put(suspect, suspect.stamp()));
  }

  /** It has started or answered, and the agent does not know of that yet. */
  synchronized void check() {
    if (!window.hasPassed()) {
      stamps.forEach(
          (suspect, before) ->
              written.addAll(before.equals(suspect.stamp()) ? Set.of() : Set.of(suspect)));
    }
    stamps.clear();
  }

  /**
   * Takes the files that cause a restart, and returns those files and kinds that are now proven.
   */
  synchronized List<String> provenBy(List<Path> changed, Host host) {
    Set<Suspect> candidates = new HashSet<>();
    for (Path file : changed.size() > MAX_SUSPECTS ? List.<Path>of() : changed) {
      if (!SourceTree.isCode(file.toString())
          && !file.getFileName().toString().startsWith(".env")) {
        candidates.add(new Suspect(file.toString(), file));
        // A server may write a new file each time.
        candidates.add(new Suspect(Exclusions.kindOf(file), file.resolveSibling("")));
      }
    }

    suspects.keySet().retainAll(candidates);
    candidates.forEach(
        suspect ->
            suspects.put(
                suspect,
                Math.max(
                    0, suspects.getOrDefault(suspect, 0) + (written.contains(suspect) ? 1 : -1))));
    written.clear();
    return candidates.stream()
        .filter(suspect -> suspects.getOrDefault(suspect, 0) >= PROOF)
        .filter(
            suspect ->
                suspect
                    .files()
                    .limit(MAX_SUSPECTS)
                    .noneMatch(
                        file ->
                            !Exclusions.isLog(file)
                                && GitStanding.of(file, host) == GitStanding.TRACKED))
        .map(Suspect::name)
        .toList();
  }
}

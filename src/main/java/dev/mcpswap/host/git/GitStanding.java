package dev.mcpswap.host.git;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What git makes of a config file, or of the file that it is a link to. */
public enum GitStanding {
  TRACKED,
  /** In a repository, and neither tracked nor known to be ignored. */
  NEW,
  IGNORED_OR_OUTSIDE;

  public static GitStanding of(Path file, Host host) {
    Path real = FileContents.realPath(file);
    Path root = GitLayout.root(requireNonNull(real.getParent())).orElse(null);
    if (root == null) {
      return IGNORED_OR_OUTSIDE;
    }
    if (succeeds(
        host.in(root),
        "--literal-pathspecs",
        "ls-files",
        "--error-unmatch",
        "--",
        real.toString())) {
      return TRACKED;
    }
    return succeeds(host.in(root), "check-ignore", "-q", "--", real.toString())
        ? IGNORED_OR_OUTSIDE
        : NEW;
  }

  private static boolean succeeds(Host host, String... arguments) {
    Optional<Path> git = host.which("git");
    if (git.isEmpty()) {
      return false;
    }
    List<String> words =
        new ArrayList<>(List.of(git.get().toString(), "-c", "core.fsmonitor=false"));
    words.addAll(List.of(arguments));
    return ChildProcess.run(words, host, Deadline.after(Duration.ofSeconds(10))).succeeded();
  }
}

package dev.mcpswap.host.git;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;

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
    Git git = Git.around(root, host).orElse(null);
    if (git == null) {
      return NEW;
    }
    if (git.run(root, "--literal-pathspecs", "ls-files", "--error-unmatch", "--", real.toString())
        .succeeded()) {
      return TRACKED;
    }
    return git.ignores(root, real) ? IGNORED_OR_OUTSIDE : NEW;
  }
}

package dev.mcpswap.model;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the code that a swap runs came from.
 *
 * @param repo the user's own checkout, also for a pull request
 * @param artifact the build product that must be newer than the sources, if there is one
 */
public record Origin(Path repo, @Nullable Path artifact, @Nullable PullRequest pullRequest) {
  /**
   * A pull request at one commit.
   *
   * @param remote the name of the remote in the user's checkout; its URL may hold a password
   * @param checkout the cached checkout, or null if the agents follow the moving ref
   */
  public record PullRequest(
      int number, String remote, String ref, String commit, @Nullable Path checkout) {
    public String shortCommit() {
      return commit.substring(0, Math.min(commit.length(), 12));
    }
  }

  /** The cached checkout that this origin keeps alive. */
  public Optional<Path> cachedCheckout() {
    return Optional.ofNullable(pullRequest).map(PullRequest::checkout);
  }
}

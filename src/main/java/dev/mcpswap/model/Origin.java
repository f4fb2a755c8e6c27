package dev.mcpswap.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the code that a swap runs came from.
 *
 * @param repo the user's own checkout, also for a pull request
 * @param folder where the agents are started, if that is not {@code repo}
 * @param entry the entry point that the user chose with {@code --entry}, if any
 * @param artifact the build product that must be newer than the sources, if there is one
 * @param watch what the entry's relays go by; absent unless it is watched
 */
public record Origin(
    Path repo,
    @Nullable Path folder,
    @Nullable String entry,
    @Nullable Path artifact,
    @Nullable PullRequest pullRequest,
    Value watch) {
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

  public Origin(
      Path repo,
      @Nullable String entry,
      @Nullable Path artifact,
      @Nullable PullRequest pullRequest) {
    this(repo, null, entry, artifact, pullRequest, Value.ABSENT);
  }

  /** The same code, for agents that are started in {@code other}. */
  public Origin usedIn(Path other) {
    return new Origin(repo, other.equals(repo) ? null : other, entry, artifact, pullRequest, watch);
  }

  public Origin watched(Value plan) {
    return new Origin(repo, folder, entry, artifact, pullRequest, plan);
  }

  public boolean isWatched() {
    return watch.isPresent();
  }

  public Path agentFolder() {
    return folder == null ? repo : folder;
  }

  /** The cached checkout that this origin keeps alive. */
  public Optional<Path> cachedCheckout() {
    return Optional.ofNullable(pullRequest).map(PullRequest::checkout);
  }

  /** The options with which {@code use-local} takes its code from here again. */
  public List<String> options() {
    List<String> options = new ArrayList<>(List.of("--repo", repo.toString()));
    if (folder != null) {
      options.addAll(List.of("--in", folder.toString()));
    }
    if (entry != null) {
      options.addAll(List.of("--entry", entry));
    }
    if (pullRequest != null) {
      options.addAll(List.of("--pr", "" + pullRequest.number(), "--remote", pullRequest.remote()));
      options.addAll(pullRequest.checkout() == null ? List.of("--follow") : List.of());
    }
    options.addAll(isWatched() ? List.of("--watch") : List.of());
    return options;
  }
}

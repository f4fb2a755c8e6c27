package dev.mcpswap.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the code that a swap runs came from.
 *
 * @param repo the user's own checkout, also for a pull request or a ref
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
    @Nullable Revision revision,
    Value watch) {

  /** Code that is taken at one commit, instead of the working tree. */
  public sealed interface Revision {
    String commit();

    /** The cached checkout, or null if the agents follow a moving ref. */
    @Nullable Path checkout();

    /** Such as "PR #7". */
    String name();

    /** The options that choose it again. */
    List<String> options();

    default String shortCommit() {
      return commit().substring(0, Math.min(commit().length(), 12));
    }

    /** Such as "PR #7 at 0123456789ab". */
    default String label() {
      return name().endsWith(shortCommit()) ? name() : name() + " at " + shortCommit();
    }
  }

  /**
   * A pull request.
   *
   * @param remote the name of the remote in the user's checkout; its URL may hold a password
   */
  public record PullRequest(
      int number, String remote, String ref, String commit, @Nullable Path checkout)
      implements Revision {
    @Override
    public String name() {
      return "PR #" + number;
    }

    @Override
    public List<String> options() {
      List<String> options = new ArrayList<>(List.of("--pr", "" + number, "--remote", remote));
      options.addAll(checkout == null ? List.of("--follow") : List.of());
      return options;
    }
  }

  /**
   * A branch, tag or commit.
   *
   * @param ref as the user wrote it
   * @param remote the name of the remote that it was found on; null if in the user's checkout
   */
  public record Ref(String ref, @Nullable String remote, String commit, Path checkout)
      implements Revision {
    @Override
    public String name() {
      if (ref.length() >= 7 && commit.startsWith(ref)) {
        return "commit " + shortCommit();
      }
      return remote == null || ref.startsWith(remote + "/") ? ref : ref + " of " + remote;
    }

    @Override
    public List<String> options() {
      return remote == null ? List.of("--ref", ref) : List.of("--ref", ref, "--remote", remote);
    }
  }

  public Origin(
      Path repo, @Nullable String entry, @Nullable Path artifact, @Nullable Revision revision) {
    this(repo, null, entry, artifact, revision, Value.ABSENT);
  }

  /** The same code, for agents that are started in {@code other}. */
  public Origin usedIn(Path other) {
    return new Origin(repo, other.equals(repo) ? null : other, entry, artifact, revision, watch);
  }

  public Origin watched(Value plan) {
    return new Origin(repo, folder, entry, artifact, revision, plan);
  }

  public boolean isWatched() {
    return watch.isPresent();
  }

  public Path agentFolder() {
    return folder == null ? repo : folder;
  }

  /** The cached checkout that this origin keeps alive. */
  public Optional<Path> cachedCheckout() {
    return Optional.ofNullable(revision).map(Revision::checkout);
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
    options.addAll(revision == null ? List.of() : revision.options());
    options.addAll(isWatched() ? List.of("--watch") : List.of());
    return options;
  }
}

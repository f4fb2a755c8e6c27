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
 * @param choices how the user wants it to be run
 * @param artifact the build product that it runs, if there is one
 * @param build the id of its build's recipe, if an edit needs that again
 * @param watch what the entry's relays go by; absent unless it is watched
 */
public record Origin(
    Path repo,
    @Nullable Path folder,
    Choices choices,
    @Nullable Path artifact,
    @Nullable String build,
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

  /** The same code, for agents that are started in {@code other}. */
  public Origin usedIn(Path other) {
    return new Origin(
        repo, other.equals(repo) ? null : other, choices, artifact, build, revision, watch);
  }

  public Origin watched(Value plan) {
    return new Origin(repo, folder, choices, artifact, build, revision, plan);
  }

  /** This without the words that the user gave, which may hold a secret. */
  public Origin withoutWords() {
    return new Origin(
        repo, folder, choices.withCommand(List.of()), artifact, build, revision, Value.ABSENT);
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
    if (choices.entry() != null) {
      options.addAll(List.of("--entry", choices.entry()));
    }
    options.addAll(revision == null ? List.of() : revision.options());
    options.addAll(isWatched() ? List.of("--watch") : List.of());
    return options;
  }
}

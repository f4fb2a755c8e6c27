package dev.mcpswap.checkout.fetch;

import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.process.ChildProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Answers what takes more commits than the user's repository may have. They are fetched without
 * their files, into a repository that is gone after {@link #close}.
 */
final class History implements AutoCloseable {
  private static final int NO_MERGE_BASE = 1;

  private final Fetcher fetcher;
  private final Git git;
  private final ScratchFolder scratch;
  private final Path folder;

  History(Fetcher fetcher) {
    this.fetcher = fetcher;
    this.git = fetcher.git();
    this.scratch = ScratchFolder.create(git.host());
    this.folder = scratch.path().resolve("history");
  }

  /**
   * The commit that an id, or a name such as {@code v1~2}, stands for in the remote's branches and
   * tags. A host may also serve the commits of forks by their ids, and those are not to be had
   * without a question.
   */
  Optional<String> commitOn(Remote remote, String name) {
    fetcher.init(folder);
    fetch(remote, List.of("refs/heads/*:refs/remotes/*", "refs/tags/*:refs/tags/*"));
    return git.commit(folder, name);
  }

  /**
   * Where {@code head} left the line of {@code tip}, even if a merge has brought it back since.
   * Empty if the two have no commit in common.
   */
  Optional<String> mergeBase(Commit tip, Commit head, Remotes remotes) {
    fetcher.init(folder);
    Map<Remote, List<String>> wanted = new LinkedHashMap<>();
    for (Commit commit : List.of(tip, head)) {
      List<String> refs = commit.remote() == null ? cutOffAt(commit) : List.of(commit.ref());
      if (!refs.isEmpty()) {
        Remote from = commit.remote() == null ? clonedFrom(remotes) : commit.remote();
        wanted.computeIfAbsent(from, any -> new ArrayList<>()).addAll(refs);
      }
    }
    wanted.forEach(this::fetch);
    Path objects = fetcher.repo().resolve(ask("rev-parse", "--git-path", "objects").get(0));
    String quoted = '"' + objects.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    Git both = git.withVariables(Map.of("GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted));
    Optional<String> base = mergeBase(both, tip.id(), head.id());
    if (!base.equals(Optional.of(head.id()))) {
      return base;
    }
    String failure = "cannot find the merge";
    String since = head.id() + ".." + tip.id();
    Set<String> descendants =
        new HashSet<>(both.output(failure, folder, "rev-list", "--ancestry-path", since));
    return both.output(failure, folder, "rev-list", "--first-parent", "--reverse", since).stream()
        .filter(descendants::contains)
        .findFirst()
        .flatMap(merge -> mergeBase(both, merge + "^", head.id()))
        .or(() -> base);
  }

  private Optional<String> mergeBase(Git both, String one, String other) {
    ChildProcess.Finished found = both.run(folder, "merge-base", one, other);
    if (!found.succeeded() && !found.exitCode().equals(OptionalInt.of(NO_MERGE_BASE))) {
      throw git.problem("cannot find the merge base", found);
    }
    return found.out().lines().stream().findFirst();
  }

  @Override
  public void close() {
    scratch.close();
  }

  /** Where a shallow clone, such as a CI job's, ends the history of one of its commits. */
  private List<String> cutOffAt(Commit commit) {
    return ask("rev-parse", "--is-shallow-repository").contains("true")
        ? ask("rev-list", "--max-parents=0", commit.id())
        : List.of();
  }

  private static Remote clonedFrom(Remotes remotes) {
    return remotes.all().stream()
        .filter(remote -> remote.name().equals("origin"))
        .findFirst()
        .orElseGet(() -> remotes.choose(null));
  }

  private void fetch(Remote remote, List<String> refs) {
    fetcher.fetch(
        "cannot fetch the history from " + remote,
        folder,
        remote,
        List.of("--no-tags", "--filter=tree:0"),
        refs);
  }

  private List<String> ask(String... arguments) {
    return git.output("cannot read the history of " + fetcher.repo(), fetcher.repo(), arguments);
  }
}

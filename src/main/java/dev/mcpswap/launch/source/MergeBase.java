package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.fetch.Commit;
import dev.mcpswap.checkout.fetch.Remote;
import dev.mcpswap.checkout.fetch.Repository;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Progress;
import org.jspecify.annotations.Nullable;

/**
 * The commit at which a candidate left another ref: the code as it was before the candidate's own
 * changes. It is built under the candidate's conditions, so that only the code differs.
 *
 * @param ref what that other ref is called
 * @param caveat says so if this is the candidate itself, since no merge shows where that began
 */
public record MergeBase(Source source, String ref, String commit, @Nullable String caveat) {

  /**
   * The ref that the user names.
   *
   * @param name null for the remote's default branch
   */
  public record Request(@Nullable String name, @Nullable String remote) {}

  /** Finds and fetches it. Runs none of it. */
  public static MergeBase of(Request request, Source candidate, CheckoutCleaner cleaner) {
    Services services = candidate.services();
    Revisions revisions =
        new Revisions(candidate.spec(), candidate.workingTree(), services, cleaner);
    Repository repository = revisions.repository;
    Progress progress = services.progress();
    Commit head = candidate.fetched() == null ? repository.head() : candidate.fetched().commit();
    String remote = request.remote() == null ? head.remoteName() : request.remote();
    String name = request.name();
    if (name == null) {
      Remote home = repository.remote(remote, null);
      remote = home.name();
      name = repository.defaultBranch(home);
    }
    Commit tip = remote == null ? repository.ref(name, null) : repository.newestRef(name, remote);
    String ref = repository.asRef(name, tip).name();
    String apart = ref + " and " + candidate.description() + " have no commit in common";
    Commit base =
        progress
            .during(
                "finding the merge base", () -> repository.mergeBase(tip, head, candidate.notes()))
            .orElseThrow(() -> new Problem(apart));
    String caveat =
        base.id().equals(head.id()) && candidate.fetched() != null
            ? candidate.description()
                + " is already part of "
                + ref
                + ", so it is compared with itself; give --base an earlier commit"
            : null;
    if (caveat != null) {
      progress.warn(caveat);
    }
    FetchedRevision fetched;
    try {
      fetched = revisions.checkOut(repository.asRef(base.id(), base), base);
    } catch (Problem problem) {
      throw new Problem(
          "cannot compare: the merge base with " + ref + ": " + problem.getMessage(),
          problem.details());
    }
    if (!settingsOf(fetched.project()).equals(settingsOf(candidate.project()))) {
      progress.warn(
          ProjectSettings.FILE
              + " is not the same in the merge base, and each side runs by its own, so they"
              + " may get other arguments or env");
    }
    return new MergeBase(candidate.at(fetched), ref, base.id(), caveat);
  }

  private static String settingsOf(Project project) {
    return FileContents.readOrEmpty(project.settingsFile());
  }

  public String description() {
    return "the merge base with " + ref + ", " + source.description();
  }
}

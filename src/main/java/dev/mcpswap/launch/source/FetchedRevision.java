package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.fetch.Commit;
import dev.mcpswap.checkout.fetch.Remote;
import dev.mcpswap.checkout.fetch.Repository;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pull request or a ref whose files are in the cache.
 *
 * @param modified whether the user or the server has changed them there
 */
record FetchedRevision(
    Origin.Revision revision,
    Commit commit,
    Project workingTree,
    Project project,
    boolean modified) {

  static FetchedRevision fetch(
      SourceSpec.Revision asked,
      Repository repository,
      Project workingTree,
      Services services,
      CheckoutCleaner cleaner) {
    Progress progress = services.progress();
    Commit commit;
    Origin.Revision revision;
    if (asked instanceof SourceSpec.PullRequest pr) {
      Remote remote = repository.remote(pr.remote(), pr.webPage());
      progress.note("remote: " + remote);
      commit =
          progress.during("asking the remote", () -> repository.pullRequest(pr.number(), remote));
      revision = repository.asPullRequest(pr.number(), commit, remote);
    } else {
      String name = ((SourceSpec.Ref) asked).name();
      commit = progress.during("looking for " + name, () -> repository.ref(name, asked.remote()));
      revision = repository.asRef(name, commit);
    }
    return checkOut(revision, commit, repository, workingTree, services, cleaner);
  }

  static FetchedRevision checkOut(
      Origin.Revision revision,
      Commit commit,
      Repository repository,
      Project workingTree,
      Services services,
      CheckoutCleaner cleaner) {
    Path checkout = requireNonNull(revision.checkout());
    List<String> changes =
        new CheckoutChanges(checkout, services.host(), services.secrets()).list();
    if (!changes.isEmpty()) {
      services
          .progress()
          .warn(
              checkout + " is modified, and is used as it is: " + CheckoutChanges.inShort(changes));
    }
    if (!Files.isDirectory(checkout)) {
      cleaner.fetched(checkout);
      services
          .progress()
          .during(
              "fetching " + revision.name(),
              () -> {
                repository.checkOut(revision.name(), commit, checkout);
                return checkout;
              });
    }
    Path folder = checkout.resolve(workingTree.subfolder());
    if (!Files.isDirectory(folder)) {
      throw new Problem(revision.label() + " has no folder " + workingTree.subfolder());
    }
    return new FetchedRevision(
        revision, commit, workingTree, workingTree.checkedOutIn(folder), !changes.isEmpty());
  }

  /** The launch with which the agents fetch the newest commit of its ref at every start. */
  BuiltServer following(@Nullable String entry, Host host) {
    List<String> words =
        project
            .ecosystem()
            .following(
                project.folder(),
                entry,
                requireNonNull(commit.remote()).portableUrl(),
                commit.ref(),
                workingTree.subfolder().toString(),
                host);
    return BuiltServer.given(words, BuiltServer.Edits.UNKNOWN);
  }

  Path checkout() {
    return requireNonNull(revision.checkout());
  }

  String description() {
    return revision.label() + (modified ? ", modified" : "");
  }
}

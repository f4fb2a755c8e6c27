package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.fetch.Commit;
import dev.mcpswap.checkout.fetch.Remote;
import dev.mcpswap.checkout.fetch.Repository;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Finds commits of the user's repository, and checks them out in the cache. Runs none of their
 * code.
 */
final class Revisions {
  final Repository repository;
  private final Project workingTree;
  private final Services services;
  private final Progress progress;
  private final CheckoutCleaner cleaner;

  Revisions(SourceSpec spec, Project workingTree, Services services, CheckoutCleaner cleaner) {
    this.repository =
        new Repository(workingTree.folder(), services.host(), spec.timeout(), services.secrets());
    this.workingTree = workingTree;
    this.services = services;
    this.progress = services.progress();
    this.cleaner = cleaner;
  }

  FetchedRevision fetch(SourceSpec.Revision asked) {
    if (asked instanceof SourceSpec.PullRequest pr) {
      Remote remote = repository.remote(pr.remote(), pr.webPage());
      progress.note("remote: " + remote);
      Commit head =
          progress.during("asking the remote", () -> repository.pullRequest(pr.number(), remote));
      return checkOut(repository.asPullRequest(pr.number(), head, remote), head);
    }
    String name = ((SourceSpec.Ref) asked).name();
    Commit commit =
        progress.during("looking for " + name, () -> repository.ref(name, asked.remote()));
    return checkOut(repository.asRef(name, commit), commit);
  }

  FetchedRevision checkOut(Origin.Revision revision, Commit commit) {
    Path checkout = requireNonNull(revision.checkout());
    cleaner.use(
        checkout,
        () ->
            progress.during(
                "fetching " + revision.name(),
                () -> {
                  repository.checkOut(revision.name(), commit, checkout);
                  return checkout;
                }));
    List<String> changes =
        new CheckoutChanges(checkout, services.host(), services.secrets()).list();
    if (!changes.isEmpty()) {
      progress.warn(
          checkout + " is modified, and is used as it is: " + CheckoutChanges.inShort(changes));
    }
    Path folder = checkout.resolve(workingTree.subfolder());
    if (!Files.isDirectory(folder)) {
      throw new Problem(revision.label() + " has no folder " + workingTree.subfolder());
    }
    return new FetchedRevision(
        revision, commit, workingTree, workingTree.checkedOutIn(folder), !changes.isEmpty());
  }
}

package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import java.util.Optional;
import java.util.function.Function;

/** The code to try out. */
public sealed interface ServerSource
    permits WorkingTree, RunningServer, ExplicitCommand, FetchedSource {

  /** Finds the code, and fetches it if it is a pull request or a ref. Runs none of it. */
  static ServerSource open(
      SourceSpec spec, Project workingTree, Services services, CheckoutCleaner cleaner) {
    services.secrets().rememberInherited(services.host().env());
    services.secrets().rememberValues(spec.env());
    SourceSpec.Revision asked = spec.revision();
    if (asked != null) {
      FetchedRevision fetched =
          FetchedRevision.fetch(
              asked, spec.repositoryOf(workingTree, services), workingTree, services, cleaner);
      return spec.follows()
          ? new FollowedPullRequest(fetched, spec, services)
          : new PinnedRevision(fetched, spec, services);
    }
    if (spec.url() != null) {
      return new RunningServer(workingTree, spec.url());
    }
    return spec.command() == null
        ? new WorkingTree(workingTree, spec, services)
        : new ExplicitCommand(workingTree, spec.command(), services.host());
  }

  /** The project as this code declares it, which a pull request may have changed. */
  Project project();

  /**
   * Asks for the user's consent where that is needed. The result builds, if that is allowed, and
   * says how to start what an entry chooses.
   */
  Function<BuildChoice, BuiltServer> builder(BuildRequest request);

  /** What is recorded about where the code came from. */
  Origin origin(BuiltServer launch);

  /** A short name for it, safe to show. */
  String description();

  /** A sentence on how later changes to the code reach the agents, if that is known. */
  Optional<String> howChangesArrive(BuiltServer launch);
}

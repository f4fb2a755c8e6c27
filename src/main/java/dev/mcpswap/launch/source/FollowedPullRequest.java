package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A pull request whose newest commit the agents fetch at every start. */
record FollowedPullRequest(FetchedRevision fetched, SourceSpec spec, Services services)
    implements FetchedSource {
  @Override
  public Function<BuildChoice, BuiltServer> builder(BuildRequest request) {
    new Consent(fetched, spec, services).obtain(request, this::launch);
    return this::launch;
  }

  private BuiltServer launch(BuildChoice choice) {
    String entry = project().entryPoint(spec.entry(), choice);
    List<String> words =
        project()
            .ecosystem()
            .following(
                project().folder(),
                entry,
                requireNonNull(fetched.commit().remote()).portableUrl(),
                fetched.commit().ref(),
                fetched.workingTree().subfolder().toString(),
                services.host());
    return BuiltServer.given(words, BuiltServer.Edits.UNKNOWN);
  }

  @Override
  public Origin origin(BuiltServer launch) {
    Origin.PullRequest pr = (Origin.PullRequest) fetched.revision();
    return new Origin(
        fetched.workingTree().folder(),
        spec.entry(),
        null,
        new Origin.PullRequest(pr.number(), pr.remote(), pr.ref(), pr.commit(), null));
  }

  @Override
  public Optional<String> howChangesArrive(BuiltServer launch) {
    return Optional.of(
        "The agents will run whatever is pushed to "
            + fetched.revision().name()
            + " next, unchecked.");
  }
}

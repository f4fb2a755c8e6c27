package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import java.util.Optional;
import java.util.function.Function;

/** A pull request or a ref at one commit, built in a cached checkout. */
record PinnedRevision(FetchedRevision fetched, SourceSpec spec, Services services)
    implements FetchedSource {
  @Override
  public Function<BuildChoice, BuiltServer> builder(BuildRequest request) {
    WorkingTree files = new WorkingTree(project(), spec, services);
    new Consent(fetched, spec, services).obtain(request, files.builder(request.asDryRun()));
    return request.dryRun() || !spec.build()
        ? files.builder(request)
        : fetched.recordingProducts(files.builder(request), services);
  }

  @Override
  public Origin origin(BuiltServer launch) {
    return new Origin(fetched.workingTree().folder(), spec.entry(), null, fetched.revision());
  }

  @Override
  public Optional<String> howChangesArrive(BuiltServer launch) {
    return Optional.of(
        "The agents stay at this commit; run the command again to move to a newer one.");
  }
}

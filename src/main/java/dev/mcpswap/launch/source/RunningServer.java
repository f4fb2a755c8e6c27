package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.secrets.Redactor;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A development server that the user runs. Nothing is built or started. */
record RunningServer(Project project, String url) implements ServerSource {
  @Override
  public Function<BuildChoice, BuiltServer> builder(BuildRequest request) {
    return choice -> BuiltServer.given(List.of(), BuiltServer.Edits.UNKNOWN);
  }

  @Override
  public Origin origin(BuiltServer launch) {
    return new Origin(project.folder(), null, null, null);
  }

  @Override
  public String description() {
    return Redactor.maskText(url);
  }

  @Override
  public Optional<String> howChangesArrive(BuiltServer launch) {
    return Optional.of("Keep the server running: the agents do not start it.");
  }
}

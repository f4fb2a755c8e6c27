package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A program that the user names. Nothing is built. */
record ExplicitCommand(Project project, String program, Host host) implements ServerSource {
  @Override
  public Function<BuildChoice, BuiltServer> builder(BuildRequest request) {
    BuiltServer launch = BuiltServer.ofProgram(List.of(program), host, BuiltServer.Edits.UNKNOWN);
    return choice ->
        launch.flaw() != null && program.contains(" ")
            ? launch.flawed(
                launch.flaw()
                    + "; --command takes the program alone, and its arguments go after `--`")
            : launch;
  }

  @Override
  public Origin origin(BuiltServer launch) {
    return new Origin(project.folder(), null, null, null);
  }

  @Override
  public String description() {
    return Redactor.maskText(program);
  }

  @Override
  public Optional<String> howChangesArrive(BuiltServer launch) {
    return Optional.empty();
  }
}

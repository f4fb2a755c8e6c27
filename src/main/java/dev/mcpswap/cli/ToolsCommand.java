package dev.mcpswap.cli;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.cli.output.ToolsView;
import dev.mcpswap.client.Services;
import dev.mcpswap.registry.Registry;
import dev.mcpswap.swap.inspect.AskServer;
import java.util.List;

/** {@code mcpswap tools}. */
final class ToolsCommand implements Command {
  @Override
  public Help help() {
    return new Help(
        "tools",
        "tools",
        "List the tools of this checkout, with their inputs.",
        "Builds and starts the checkout or pull request, with the arguments and env of your entry"
            + " if you have one. Needs no agent, and writes no config.",
        List.of("", "--pr 42 --json", "--env API_TOKEN -- --read-only"));
  }

  @Override
  public List<Option> options(Registry registry) {
    return TargetOptions.and(registry, SourceOptions.and());
  }

  @Override
  public boolean takesServerArguments() {
    return true;
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    AskServer server =
        new AskServer(
            services,
            TargetOptions.read(arguments, services),
            SourceOptions.read(arguments, services.host()));
    new ToolsView(terminal, server.tools()).print(arguments.has(Option.JSON));
    return true;
  }
}

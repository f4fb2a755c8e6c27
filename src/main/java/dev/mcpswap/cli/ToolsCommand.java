package dev.mcpswap.cli;

import dev.mcpswap.cli.options.AgentOptions;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.AgentsView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.cli.output.ToolsView;
import dev.mcpswap.command.inspect.AskAgents;
import dev.mcpswap.command.inspect.AskServer;
import dev.mcpswap.command.observe.Observation;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** {@code mcpswap tools}. */
final class ToolsCommand implements Command {
  @Override
  public Definition definition() {
    return new Definition(
        "tools",
        "tools",
        Shared.TARGET_SOURCE_AND_AGENTS,
        List.of(),
        "List the tools, prompts and resources of this checkout.",
        "This builds and starts the checkout or pull request. If one of your agents has an entry"
            + " for the server, its arguments and variables are used. No agent is needed, and no"
            + " config is written. With NAME, it shows that tool in full.",
        List.of(
            "",
            "search",
            "--pr 42 --json",
            "--as claude,codex",
            "--url http://localhost:3000/mcp",
            "--env API_TOKEN -- --read-only"));
  }

  @Override
  public String operands() {
    return "[NAME]";
  }

  @Override
  public List<String> details() {
    return List.of(
        "The server gets what a swap would give it in the first agent that has an entry, swapped"
            + " agents first. --cli and --server choose another entry. Without an entry, your own"
            + " checkout gets your shell's variables. It starts in the folder of --in, or else in"
            + " its checkout.",
        "The build is skipped if no source has changed. A pull request is built anew each time,"
            + " unless it is swapped in.",
        "Types are written in a short form. {id, note?}[] is an array of objects with a required id"
            + " and an optional note, and [string, number] is a tuple. --json has the whole"
            + " schemas.",
        "With --as, it shows how each agent has changed the tools on their way to its model, and"
            + " exits with 1 if one drops a tool or never asks the model. A size counts the names,"
            + " descriptions and input schemas as JSON, which is all that a model is sent."
            + " --timeout limits each wait for an agent.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    List<String> names = arguments.operands();
    if (names.size() > 1) {
      throw new UsageException(
          "tools takes one tool's name at most", "The server's own arguments go after `--`.");
    }
    AskServer server =
        new AskServer(
            services,
            TargetOptions.read(arguments, services),
            SourceOptions.read(arguments, services.host()));
    if (arguments.has(AgentOptions.AS)) {
      List<Observation> seen =
          new AskAgents(server, AgentOptions.read(arguments, services))
              .tools(names.stream().findFirst());
      return new AgentsView(terminal, seen, !names.isEmpty() || terminal.isVerbose())
          .print(arguments.has(Option.JSON));
    }
    AskServer.Listing all = server.tools();
    new ToolsView(terminal, names.isEmpty() ? all : all.tool(names.get(0)), !names.isEmpty())
        .print(arguments.has(Option.JSON));
    return true;
  }
}

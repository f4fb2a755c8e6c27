package dev.mcpswap.cli;

import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.output.ResultsView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.swap.SwapReport;
import dev.mcpswap.command.swap.UseLocal;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** {@code mcpswap use-local}. */
final class UseLocalCommand implements Command {
  private static final Option NO_PREFLIGHT =
      Option.toggle(
          "--no-preflight",
          "Skip the test start of the server. It comes before any config is written.");

  private static final Option PROJECT_FILES =
      Option.toggle(
          "--project-files",
          "Also edit a project's file, such as .mcp.json. That is done where the agent prefers the"
              + " entry in that file. claude, copilot, qwen and grok share .mcp.json, so a swap"
              + " there affects all of them. qwen and cursor ask you to approve the changed entry"
              + " again.");

  @Override
  public Definition definition() {
    return new Definition(
        "use-local",
        "results",
        Shared.TARGET_AND_SOURCE,
        List.of(
            SourceOptions.WATCH,
            SourceOptions.NO_WATCH,
            PROJECT_FILES,
            NO_PREFLIGHT,
            Option.DRY_RUN,
            Option.FORCE),
        "Point the agents at this checkout, or at a pull request.",
        "This builds the server and starts it as a test. It then changes the server's entry in each"
            + " agent's config to run that build. The entry keeps the server's arguments, unless"
            + " you give new ones after --. An earlier swap's --entry, --command, --watch and JDK"
            + " hold until you replace them or revert.",
        List.of(
            "",
            "--watch",
            "--pr 42 --cli claude,codex",
            "--env API_TOKEN -- --read-only",
            "--url http://localhost:3000/mcp --watch",
            "--server demo --command node -- /src/demo/index.js"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "An entry runs this project if it names the project's package, script, module or image, or"
            + " an identifier from its server.json, or if it runs a file in any checkout of the"
            + " project. An entry that runs another published package is left alone unless you name"
            + " it with --server.",
        "The test start, or preflight, gives the server the variables that each agent would. It"
            + " starts in an empty folder. A server that exits there is tried again in the"
            + " checkout, or in the folder of --in, and is then swapped with a warning. Afterwards"
            + " the server has two seconds to exit, and then mcpswap ends it and all that it"
            + " started.",
        "The preflight fails if the server does not answer, if a reply cannot be read, or if the"
            + " agent is known to reject one of its tools. It only warns about other flaws of a"
            + " tool, a slow start, stray lines on stdout, an incomplete handshake, and a server"
            + " that speaks only revision 2026-07-28 of MCP.",
        "A server is taken to speak only HTTP if .mcpswap.toml has a url, if its launch has {port},"
            + " if you give --header, or if no entry runs it as a command and its sources name HTTP"
            + " and never stdio. The preflight corrects a wrong guess. Such a server gets free"
            + " ports in PORT, MCP_PORT, MCP_HTTP_PORT, MCP_SERVER_PORT, FASTMCP_PORT, UVICORN_PORT"
            + " and QUARKUS_HTTP_PORT, and 127.0.0.1 in the matching HOST variables unless they"
            + " name another machine. A Java project gets SERVER_PORT and SERVER_ADDRESS too.",
        "A container's entry is taken out of its container. Its -e variables move into the entry,"
            + " and paths under a mount become those of your machine. The default arguments of the"
            + " project's Dockerfile apply, except those that choose a network transport. A shell"
            + " script with a pipe, a redirection or a second command is refused. If only an"
            + " earlier checkout has a file that the entry names, such as a database, the server"
            + " goes on using it there.",
        "If no other agent has an entry to go by, a new entry gets the fixed positional arguments"
            + " of server.json, or else the default arguments of the Dockerfile.",
        "A Java project keeps the JDK that JAVA_HOME named. Another JAVA_HOME replaces it, unless"
            + " its java is also the one on your PATH. --env JAVA_HOME always replaces it.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    UseLocal.Request request =
        new UseLocal.Request(
            TargetOptions.read(arguments, services),
            SourceOptions.read(arguments, services.host()),
            arguments.has(PROJECT_FILES),
            !arguments.has(NO_PREFLIGHT),
            arguments.has(Option.DRY_RUN),
            arguments.has(Option.FORCE));
    SwapReport report = new UseLocal(services, request).run();
    new ResultsView(terminal, services.host(), report).print(arguments.has(Option.JSON));
    return !report.failed();
  }
}

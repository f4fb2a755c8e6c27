package dev.mcpswap.cli;

import dev.mcpswap.cli.output.ResultsView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.client.Services;
import dev.mcpswap.registry.Registry;
import dev.mcpswap.swap.SwapReport;
import dev.mcpswap.swap.UseLocal;
import java.util.List;

/** {@code mcpswap use-local}. */
final class UseLocalCommand implements Command {
  private static final Option NO_PREFLIGHT =
      Option.toggle("--no-preflight", "Do not start the server first.");

  private static final Option PROJECT_FILES =
      Option.toggle(
          "--project-files",
          "Swap the entry in .mcp.json or another file of a project, where that entry wins.");

  @Override
  public Help help() {
    return new Help(
        "use-local",
        "results",
        "Point the agents at this checkout, or at a pull request.",
        "Builds the server, proves that it starts, and then changes the launch of its entry in each"
            + " CLI. Arguments after -- replace the server's own.",
        List.of(
            "",
            "--watch",
            "--pr 42 --cli claude,codex",
            "--env API_TOKEN -- --read-only",
            "--in ~/work/app",
            "--url http://localhost:3000/mcp",
            "--server demo --command node -- /src/demo/index.js"));
  }

  @Override
  public List<Option> options(Registry registry) {
    return TargetOptions.and(
        registry,
        SourceOptions.and(
            SourceOptions.URL,
            SourceOptions.WATCH,
            PROJECT_FILES,
            NO_PREFLIGHT,
            Option.DRY_RUN,
            Option.FORCE));
  }

  @Override
  public boolean takesServerArguments() {
    return true;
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
    SwapReport report = UseLocal.run(services, request);
    new ResultsView(terminal, services.host(), report).print(arguments.has(Option.JSON));
    return !report.failed();
  }
}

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
              + " entry in that file.");

  @Override
  public Definition definition() {
    return new Definition(
        "use-local",
        "results",
        Shared.TARGET_AND_SOURCE,
        List.of(
            SourceOptions.URL,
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
            "--url http://localhost:3000/mcp",
            "--server demo --command node -- /src/demo/index.js"));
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

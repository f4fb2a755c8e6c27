package dev.mcpswap.cli;

import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.output.StatusView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.status.StatusCollector;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** {@code mcpswap status}. */
final class StatusCommand implements Command {
  private static final Option ALL = Option.toggle("--all", "Show the swaps of all servers.");

  @Override
  public Definition definition() {
    return new Definition(
        "status",
        "entries",
        Shared.TARGET,
        List.of(ALL),
        "Show what each agent will run.",
        "This lists the server's entry in each agent's config, and says whether it is swapped and"
            + " whether the agent uses it. Outside a server's repository, it lists every swap,"
            + " unless you give --server.",
        List.of("", "--all", "--in ~/work/app", "--server demo --json"));
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    StatusReport report =
        StatusCollector.collect(
            services,
            TargetOptions.read(arguments, services),
            arguments.has(ALL)
                ? StatusCollector.Extent.SWAPS
                : StatusCollector.Extent.SERVER_OR_SWAPS);
    new StatusView(terminal, services, report).print(arguments.has(Option.JSON));
    return report.isComplete();
  }
}

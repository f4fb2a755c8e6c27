package dev.mcpswap.cli;

import dev.mcpswap.cli.output.ResultsView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.client.Services;
import dev.mcpswap.registry.Registry;
import dev.mcpswap.swap.Revert;
import dev.mcpswap.swap.SwapReport;
import java.util.List;

/** {@code mcpswap revert}. */
final class RevertCommand implements Command {
  private static final Option CONFIG =
      Option.valued(
          "--config", "FILE", "Only the swaps in this file, where a CLI has several profiles.");
  private static final Option FORGET =
      Option.toggle("--forget", "Keep the config as it is, and drop the record of the swap.");

  @Override
  public Help help() {
    return new Help(
        "revert",
        "results",
        "Put back what was there before.",
        "Undoes every recorded swap, from any folder; the options narrow that. Whatever else was"
            + " written meanwhile stays.",
        List.of("", "--cli codex --dry-run"));
  }

  @Override
  public List<Option> options(Registry registry) {
    return TargetOptions.and(registry, List.of(CONFIG, Option.DRY_RUN, Option.FORCE, FORGET));
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    arguments.refuseTogether(Option.FORCE, FORGET);
    Revert.Mode unforced =
        arguments.has(FORGET) ? Revert.Mode.FORGET : Revert.Mode.REFUSE_CONFLICTS;
    Revert.Request request =
        new Revert.Request(
            TargetOptions.readRecorded(arguments, services),
            arguments.value(CONFIG).map(services.host()::resolve).orElse(null),
            arguments.has(Option.FORCE) ? Revert.Mode.FORCE : unforced,
            arguments.has(Option.DRY_RUN));
    SwapReport report = Revert.run(services, request);
    new ResultsView(terminal, services.host(), report).print(arguments.has(Option.JSON));
    return !report.failed();
  }
}

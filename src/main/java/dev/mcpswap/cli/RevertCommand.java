package dev.mcpswap.cli;

import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.output.ResultsView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.swap.Revert;
import dev.mcpswap.command.swap.SwapReport;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.relay.log.LogFolder;
import java.io.IOException;
import java.util.List;

/** {@code mcpswap revert}. */
final class RevertCommand implements Command {
  private static final Option CONFIG =
      Option.valued(
          "--config",
          "FILE",
          "Revert only the swaps in this config file. Use it when an agent has several profiles.");
  private static final Option DRY_RUN =
      Option.DRY_RUN.describedAs("Show the change as a diff, and write nothing.");
  private static final Option FORGET =
      Option.toggle("--forget", "Leave the config, and drop the record of the swap.");

  @Override
  public Definition definition() {
    return new Definition(
        "revert",
        "results",
        Shared.TARGET,
        List.of(CONFIG, DRY_RUN, Option.FORCE, FORGET),
        "Undo swaps, and put the agents' configs back.",
        "This undoes every swap, whichever folder you run it in. The options limit it to some of"
            + " them. Other changes that were made to a config in the meantime are kept.",
        List.of("", "--cli codex --dry-run"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "A revert follows a config that has moved, or whose link was replaced with a copy. It"
            + " cannot find a copy that no agent's path leads to. If the file is gone and no agent"
            + " would read it, it drops the record and keeps the backup.",
        "If mcpswap added the entry, all of it is removed, and settings that you added to it are"
            + " saved in the backups folder. If you removed a swapped entry, --force brings it back"
            + " with the settings that the backup has.",
        "The logs of the reverted swaps are deleted. A running relay goes on until you restart its"
            + " agent, but records nothing more.");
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
            arguments.has(DRY_RUN));
    SwapReport report = new Revert(services, request).run();
    if (!request.dryRun()) {
      try {
        new LogFolder(services.store().stateFile()).deleteUnwatched();
      } catch (IOException e) {
        terminal.warn(Problem.of("cannot delete the logs of what was reverted", e).getMessage());
      }
    }
    new ResultsView(terminal, services.host(), report).print(arguments.has(Option.JSON));
    return !report.failed();
  }
}

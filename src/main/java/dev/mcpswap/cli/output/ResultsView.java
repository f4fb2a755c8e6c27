package dev.mcpswap.cli.output;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.swap.SwapReport;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints what a swap or a revert did. */
public record ResultsView(Terminal terminal, Host host, SwapReport report) {
  public void print(boolean json) {
    GroupedMessages warnings = new GroupedMessages();
    for (Finding warning : report.warnings()) {
      warnings.add(requireNonNull(warning.cli()), warning.sentence());
    }
    warnings.forEach((clis, text) -> terminal.warn(clis + ": " + text));
    if (json) {
      terminal.json(
          Value.table()
              .with("results", Value.array(report.results().stream().map(this::json).toList()))
              .with("dryRun", Value.of(report.dryRun()))
              .with("notes", Value.strings(report.nextSteps())));
      printFailures();
    } else {
      printResults();
      printFailures();
      report.nextSteps().forEach(terminal::say);
    }
    if (report.unsettled() != null) {
      terminal.error(report.unsettled());
    }
  }

  private void printResults() {
    Table table = new Table();
    GroupedMessages messages = new GroupedMessages();
    for (SwapReport.Result result : report.results()) {
      EntryDiff.print(diff(result), terminal);

      Slot slot = result.slot();
      table.add(slot.cli(), outcome(result), slot.server(), host.abbreviate(result.config()));
      if (!result.failed() && !result.message().isEmpty()) {
        messages.add(slot.cli(), result.message());
      }
    }
    table.print(terminal);
    messages.forEach((clis, message) -> terminal.say(clis + ": " + message));
  }

  private Table.Cell outcome(SwapReport.Result result) {
    String word = (report.dryRun() ? "would be " : "") + result.outcome();
    return switch (result.outcome()) {
      case FAILED -> new Table.Cell("failed", Colour.RED);
      case UNCHANGED ->
          result.rebuilt()
              ? new Table.Cell("rebuilt", Colour.GREEN)
              : new Table.Cell("unchanged", Colour.NONE);
      case FORGOTTEN -> new Table.Cell(word, Colour.YELLOW);
      case ADDED, REPLACED, RESTORED, REMOVED -> new Table.Cell(word, Colour.GREEN);
    };
  }

  private void printFailures() {
    List<SwapReport.Result> failed =
        report.results().stream().filter(SwapReport.Result::failed).toList();
    GroupedMessages failures = new GroupedMessages();
    Map<String, List<String>> details = new HashMap<>();
    for (SwapReport.Result result : failed) {
      failures.add(result.slot().cli(), result.message());
      details.putIfAbsent(result.message(), result.details());
    }
    // The table has named them, and a failed build is not any one agent's doing.
    boolean allAlike =
        failed.size() > 1 && failed.size() == report.results().size() && details.size() == 1;
    failures.forEach(
        (clis, message) -> {
          String text = allAlike ? message : clis + ": " + message;
          terminal.error(new Problem(text, details.getOrDefault(message, List.of())));
        });
  }

  private List<String> diff(SwapReport.Result result) {
    return report.dryRun() && result.edit() != null
        ? EntryDiff.between(result.config(), result.slot().path(), result.edit())
        : List.of();
  }

  private Value json(SwapReport.Result result) {
    List<String> diff = diff(result);
    return Value.table()
        .with("cli", result.slot().cli())
        .with("scope", result.slot().scope().toString())
        .with("server", result.slot().server())
        .with("config", result.config().toString())
        .with("outcome", result.outcome().toString())
        .with("rebuilt", result.rebuilt() ? Value.of(true) : Value.ABSENT)
        .with("message", result.message())
        .with("details", Value.strings(result.details()))
        .with("diff", diff.isEmpty() ? Value.ABSENT : Value.of(String.join("\n", diff)));
  }
}

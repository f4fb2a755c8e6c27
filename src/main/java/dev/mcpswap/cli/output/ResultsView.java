package dev.mcpswap.cli.output;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.swap.SwapReport;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.Outcome;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints what a swap or a revert did. */
public record ResultsView(Terminal terminal, Host host, SwapReport report) {
  public void print(boolean json) {
    GroupedMessages warnings = new GroupedMessages();
    for (Finding warning : report.warnings()) {
      boolean inFull = terminal.isVerbose() && !warning.details().isEmpty();
      (inFull ? warning.details() : List.of(warning.sentence()))
          .forEach(text -> warnings.add(requireNonNull(warning.cli()), text));
    }
    warnings.forEach((clis, text) -> terminal.warn(clis + ": " + text));
    if (json) {
      terminal.json(
          Value.table()
              .with("results", Value.array(report.results().stream().map(this::json).toList()))
              .with("dryRun", Value.of(report.dryRun()))
              .with("notes", Value.strings(report.nextSteps())));
      printFailures();
    } else if (isOldNews()) {
      printInOneLine();
    } else {
      printResults();
      printFailures();
      report.nextSteps().forEach(terminal::say);
    }
    if (report.unsettled() != null) {
      terminal.error(report.unsettled());
    }
  }

  /** Whether the same swap was merely made again. */
  private boolean isOldNews() {
    return !terminal.isVerbose()
        && !report.results().isEmpty()
        && report.results().stream()
            .allMatch(
                result ->
                    result.outcome() == Outcome.UNCHANGED
                        && result.message().equals(report.results().get(0).message()));
  }

  private void printInOneLine() {
    SwapReport.Result any = report.results().get(0);
    List<String> clis =
        report.results().stream().map(result -> result.slot().cli()).distinct().toList();
    String what =
        clis.size() == 1
            ? clis.get(0) + ": " + (any.rebuilt() ? "" : "unchanged: ") + any.message()
            : clis.size() + " agents: " + (any.rebuilt() ? any.message() : "unchanged");
    terminal.say((what + ". " + String.join(" ", report.nextSteps())).strip());
  }

  /** Agents with the same outcome share a row, which then leaves out their files. */
  private void printResults() {
    Map<List<Object>, List<SwapReport.Result>> alike = new LinkedHashMap<>();
    GroupedMessages messages = new GroupedMessages();
    for (SwapReport.Result result : report.results()) {
      EntryDiff.print(diff(result), terminal);
      Slot slot = result.slot();
      boolean apart = terminal.isVerbose() || slot.isInProjectFile();
      alike
          .computeIfAbsent(
              List.of(outcome(result).text(), slot.server(), apart ? alike.size() : -1),
              any -> new ArrayList<>())
          .add(result);
      if (!result.failed() && !result.message().isEmpty()) {
        messages.add(slot.cli(), result.message());
      }
    }
    Table table = new Table();
    for (List<SwapReport.Result> group : alike.values()) {
      SwapReport.Result first = group.get(0);
      String clis = String.join(", ", group.stream().map(result -> result.slot().cli()).toList());
      table.add(
          outcome(first),
          first.slot().server(),
          group.size() == 1 ? clis + " (" + host.abbreviate(first.config()) + ")" : clis);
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

package dev.mcpswap.cli.output;

import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.launch.health.Health;
import java.util.List;

/** Prints what each agent will run. */
public record StatusView(Terminal terminal, StatusReport report) {
  public void print(boolean json) {
    if (json) {
      terminal.json(
          Value.table()
              .with("entries", Value.array(report.entries().stream().map(this::json).toList()))
              .with("withoutEntry", Value.strings(report.withoutEntry()))
              .with("otherSwaps", Value.of(report.otherSwaps()))
              .with(
                  "errors",
                  Value.array(report.unreadable().stream().map(StatusView::json).toList())));
    } else if (!report.entries().isEmpty()) {
      print(report.entries());
    } else if (report.isComplete() && report.withoutEntry().isEmpty()) {
      terminal.say(
          report.selector() == null
              ? "Nothing is swapped. To see a server's entries, run this in its checkout, or give"
                  + " --server."
              : report.agents().isEmpty()
                  ? "No agent CLI was found; `mcpswap detect` says why."
                  : "No config that could be read has an entry for this server.");
    }
    if (!json && !report.withoutEntry().isEmpty()) {
      terminal.say(
          "No entry in "
              + String.join(", ", report.withoutEntry())
              + "; `mcpswap use-local --cli NAME` adds one.");
    }
    report
        .otherSwapsNote()
        .filter(any -> !json)
        .ifPresent(note -> terminal.say(Terminal.Colour.CYAN, "note: ", note));
    for (StatusReport.Unreadable each : report.unreadable()) {
      terminal.error(new Problem(each.cli() + ": " + each.problem().getMessage()));
    }
    if (report.stateProblem() != null) {
      terminal.warn(report.stateProblem().getMessage());
    }
  }

  private void print(List<EntryStatus> entries) {
    Table table = new Table();
    table.add("CLI", "SCOPE", "SERVER", "SOURCE", "SWAP", "EFFECTIVE");
    GroupedMessages launches = new GroupedMessages();
    GroupedMessages notes = new GroupedMessages();
    GroupedMessages folders = new GroupedMessages();
    for (EntryStatus entry : entries) {
      String cli = entry.agent().name();
      List<EntryStatus> siblings =
          entries.stream().filter(other -> other.agent().name().equals(cli)).toList();
      boolean oneServer =
          siblings.stream().allMatch(other -> other.slot().server().equals(entry.slot().server()));
      String label =
          siblings.size() == 1
              ? cli
              : cli + " (" + (oneServer ? place(entry, siblings) : entry.slot().server()) + ")";
      table.add(
          cli,
          entry.slot().scope(),
          entry.slot().server(),
          entry.provenance().label() + (entry.isWatched() ? ", watched" : ""),
          entry.swap() == null ? "-" : entry.swapStatus().toString().replace('-', ' '),
          entry.runs() ? "yes" : entry.entry().isPresent() ? "no" : "-");
      folders.add(label, entry.layers().folder().toString());
      String launch = entry.description();
      if (!launch.isEmpty()) {
        launches.add(label, launch);
      }
      notes(entry).forEach(note -> notes.add(label, note));
    }
    table.print(terminal);
    boolean oneFolder =
        entries.stream().map(entry -> entry.layers().folder()).distinct().count() == 1;
    folders.forEach(
        (clis, folder) ->
            terminal.say(
                "EFFECTIVE is for "
                    + (oneFolder ? "agents" : clis)
                    + " started in "
                    + folder
                    + "."));
    if (!launches.isEmpty()) {
      terminal.print("");
    }
    launches.forEach(
        (clis, launch) -> {
          terminal.say(clis + ":");
          terminal.print("  " + launch);
        });
    if (!notes.isEmpty()) {
      terminal.print("");
    }
    notes.forEach((clis, note) -> terminal.say(Terminal.Colour.CYAN, "note: ", clis + ": " + note));
  }

  /** What tells an entry from its agent's others of that name. */
  private static String place(EntryStatus entry, List<EntryStatus> siblings) {
    Scope scope = entry.slot().scope();
    boolean alone = siblings.stream().filter(other -> other.slot().scope() == scope).count() == 1;
    return alone
        ? scope.toString()
        : scope + ", " + entry.slot().project().orElse(entry.source().toString());
  }

  private static Value json(StatusReport.Unreadable config) {
    return Value.table()
        .with("cli", config.cli())
        .with("config", config.config().toString())
        .with("message", config.problem().getMessage());
  }

  private Value json(EntryStatus entry) {
    List<String> words = Redactor.maskWords(entry.words());
    Value item =
        Value.table()
            .with("cli", entry.agent().name())
            .with("scope", entry.slot().scope().toString())
            .with("server", entry.slot().server())
            .with("config", entry.source().toString())
            .with("command", Value.textOrNull(words.isEmpty() ? null : words.get(0)))
            .with("args", Value.strings(words.stream().skip(1).toList()))
            .with("url", Value.textOrNull(entry.url().map(Redactor::maskText).orElse(null)))
            .with("source", entry.provenance().source().toString())
            .with("swap", entry.swapStatus().toString())
            .with("watched", Value.of(entry.isWatched()))
            .with("folder", entry.layers().folder().toString())
            .with("effective", Value.of(entry.runs()))
            .with("notes", Value.strings(notes(entry)));
    Origin.Revision revision = entry.origin().map(Origin::revision).orElse(null);
    if (revision instanceof Origin.PullRequest pr) {
      return item.with("pr", Value.of(pr.number())).with("commit", pr.commit());
    }
    return revision instanceof Origin.Ref ref
        ? item.with("ref", ref.ref()).with("commit", ref.commit())
        : item;
  }

  private List<String> notes(EntryStatus entry) {
    return Health.read(entry, report.entries(), report.state()).stream()
        .map(Finding::message)
        .toList();
  }
}

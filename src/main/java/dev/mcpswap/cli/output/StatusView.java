package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.launch.health.Health;
import java.util.List;

/** Prints what each agent will run. */
public record StatusView(Terminal terminal, StatusReport report) {
  public void print(boolean json) {
    if (json) {
      List<Value> errors = report.unreadable().stream().map(StatusView::json).toList();
      terminal.json(
          Value.table()
              .with("entries", Value.array(report.entries().stream().map(this::json).toList()))
              .with("withoutEntry", Value.strings(report.withoutEntry()))
              .with("otherSwaps", Value.of(report.otherSwaps()))
              .with("errors", Value.array(errors)));
    } else {
      printText();
    }
    for (StatusReport.Unreadable each : report.unreadable()) {
      terminal.error(new Problem(each.cli() + ": " + each.problem().getMessage()));
    }
    if (report.stateProblem() != null) {
      terminal.warn(report.stateProblem().getMessage());
    }
  }

  private void printText() {
    if (!report.entries().isEmpty()) {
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
    if (!report.withoutEntry().isEmpty()) {
      String clis = String.join(", ", report.withoutEntry());
      terminal.say("No entry in " + clis + "; `mcpswap use-local --cli NAME` adds one.");
    }
    report.otherSwapsNote().ifPresent(note -> terminal.say(Colour.CYAN, "note: ", note));
  }

  private void print(List<EntryStatus> entries) {
    Table table = new Table();
    table.add("CLI", "SCOPE", "SERVER", "SOURCE", "SWAP", "EFFECTIVE");
    GroupedMessages launches = new GroupedMessages();
    GroupedMessages notes = new GroupedMessages();
    GroupedMessages folders = new GroupedMessages();
    for (EntryStatus entry : entries) {
      String label = label(entry, entries);
      table.add(
          entry.agent().name(),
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
        (clis, folder) -> {
          String whom = oneFolder ? "agents" : clis;
          terminal.say("EFFECTIVE is for " + whom + " started in " + folder + ".");
        });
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
    notes.forEach((clis, note) -> terminal.say(Colour.CYAN, "note: ", clis + ": " + note));
  }

  /** The entry's agent, and what tells the entry from that agent's others. */
  private static String label(EntryStatus entry, List<EntryStatus> entries) {
    String cli = entry.agent().name();
    Slot slot = entry.slot();
    List<Slot> siblings =
        entries.stream()
            .filter(other -> other.agent().name().equals(cli))
            .map(EntryStatus::slot)
            .toList();
    if (siblings.size() == 1) {
      return cli;
    }
    if (!siblings.stream().allMatch(other -> other.server().equals(slot.server()))) {
      return cli + " (" + slot.server() + ")";
    }
    boolean alone = siblings.stream().filter(other -> other.scope() == slot.scope()).count() == 1;
    String place = alone ? "" : ", " + slot.project().orElse(entry.source().toString());
    return cli + " (" + slot.scope() + place + ")";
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

package dev.mcpswap.cli.output;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.launch.health.Health;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints what each agent will run. Whatever agents have in common stands once. */
public record StatusView(Terminal terminal, Services services, StatusReport report) {
  /** An entry, with all that can be told of it without starting it. */
  private record Row(EntryStatus entry, List<Finding> findings) {
    /** Whether the agent uses the entry, and will find that it does not work. */
    boolean cannotWork() {
      return entry.runs()
          && findings.stream()
              .anyMatch(
                  each -> each.level() == Finding.Level.FAIL && !each.id().equals("conflict"));
    }
  }

  public void print(boolean json) {
    Health health = new Health(services, null);
    List<Row> rows =
        report.entries().stream()
            .map(entry -> new Row(entry, health.read(entry, report.entries(), report.state())))
            .toList();
    if (json) {
      List<Value> errors = report.unreadable().stream().map(StatusView::json).toList();
      terminal.json(
          Value.table()
              .with("entries", Value.array(rows.stream().map(StatusView::json).toList()))
              .with("withoutEntry", Value.strings(report.withoutEntry()))
              .with("otherSwaps", Value.of(report.otherSwaps()))
              .with("errors", Value.array(errors)));
    } else {
      printText(rows);
    }
    report
        .passedOver()
        .forEach(
            each -> terminal.warn(each.cli() + " is left out: " + each.problem().getMessage()));
    for (StatusReport.Unreadable each : report.unreadable()) {
      terminal.error(new Problem(each.cli() + ": " + each.problem().getMessage()));
    }
    if (report.stateProblem() != null) {
      terminal.warn(report.stateProblem().getMessage());
    }
  }

  private void printText(List<Row> rows) {
    if (!rows.isEmpty()) {
      printTable(rows);
      printPlaces();
      printFindings(rows);
    } else if (report.isComplete() && report.withoutEntry().isEmpty()) {
      terminal.say(
          report.selector() == null
              ? "Nothing is swapped. To see a server's entries, run this in its checkout, or give"
                  + " --server."
              : report.agents().isEmpty()
                  ? "No agent has an entry for this server; `mcpswap detect` shows where mcpswap"
                      + " looks."
                  : "No config that could be read has an entry for this server.");
    }
    if (!report.withoutEntry().isEmpty()) {
      terminal.say(
          "No entry in "
              + String.join(", ", report.withoutEntry())
              + "; `mcpswap use-local --cli NAME` adds one.");
    }
    report.unknownName(services).ifPresent(note -> terminal.say(Colour.CYAN, "note: ", note));
    report.otherSwapsNote().ifPresent(note -> terminal.say(Colour.CYAN, "note: ", note));
  }

  /** Each launch stands below the rows that have it. */
  private void printTable(List<Row> rows) {
    Map<String, Map<List<String>, List<String>>> byLaunch = new LinkedHashMap<>();
    for (Row row : rows) {
      EntryStatus entry = row.entry();
      List<String> cells =
          List.of(
              entry.slot().server(),
              entry.provenance().label() + (entry.isWatched() ? ", watched" : ""),
              entry.swap() == null ? "-" : entry.swapStatus().toString().replace('-', ' '),
              row.cannotWork()
                  ? "broken"
                  : entry.runs() ? "yes" : entry.entry().isPresent() ? "no" : "-");
      byLaunch
          .computeIfAbsent(entry.description(), any -> new LinkedHashMap<>())
          .computeIfAbsent(cells, any -> new ArrayList<>())
          .add(agentOf(entry));
    }
    Table table = new Table();
    table.add("SERVER", "SOURCE", "SWAP", "EFFECTIVE", "AGENTS");
    byLaunch.forEach(
        (launch, alike) -> {
          alike.forEach(
              (cells, agents) ->
                  table.add(
                      Stream.concat(cells.stream(), Stream.of(String.join(", ", agents)))
                          .toArray()));
          table.addBelow(launch.isEmpty() ? List.of() : List.of("  " + launch));
        });
    table.print(terminal);
  }

  private void printPlaces() {
    GroupedMessages swaps = new GroupedMessages();
    GroupedMessages folders = new GroupedMessages();
    GroupedMessages files = new GroupedMessages();
    for (EntryStatus entry : report.entries()) {
      entry.origin().ifPresent(origin -> swaps.add(agentOf(entry), describe(entry, origin)));
      folders.add(label(entry), entry.layers().folder().toString());
      files.add(label(entry), entry.source().toString());
    }
    swaps.forEach(
        (agents, text) ->
            terminal.say(swaps.size() == 1 ? text + "." : text + " (" + agents + ")."));
    folders.forEach(
        (agents, folder) ->
            terminal.say(
                "EFFECTIVE is for "
                    + (folders.size() == 1 ? "agents" : agents)
                    + " started in "
                    + folder
                    + "."));
    if (terminal.isVerbose()) {
      files.forEach(
          (agents, file) -> terminal.say("The config of " + agents + " is " + file + "."));
    }
  }

  private static String describe(EntryStatus entry, Origin origin) {
    String age =
        Deadline.ago(Duration.between(requireNonNull(entry.swap()).since(), Instant.now()));
    String place =
        origin.revision() != null
            ? "to " + origin.revision().label() + " of " + origin.repo()
            : (entry.url().isPresent() ? "in " : "to ")
                + origin.repo()
                + branch(origin).map(name -> " (now on branch " + name + ")").orElse("");
    return entry.slot().server() + " was swapped " + place + " " + age;
  }

  private static Optional<String> branch(Origin origin) {
    return origin.revision() == null && Files.isDirectory(origin.repo())
        ? GitLayout.branch(origin.repo())
        : Optional.empty();
  }

  /** The worst come last, next to the prompt. */
  private void printFindings(List<Row> rows) {
    for (Finding.Level level :
        List.of(Finding.Level.UNKNOWN, Finding.Level.OK, Finding.Level.WARN, Finding.Level.FAIL)) {
      GroupedMessages messages = new GroupedMessages();
      for (Row row : rows) {
        row.findings().stream()
            .filter(each -> each.level() == level)
            .forEach(each -> messages.add(label(row.entry()), each.message()));
      }
      Colour colour =
          level == Finding.Level.FAIL
              ? Colour.RED
              : level == Finding.Level.WARN ? Colour.YELLOW : Colour.CYAN;
      String lead =
          level == Finding.Level.FAIL
              ? "fault: "
              : level == Finding.Level.WARN ? "warning: " : "note: ";
      messages.forEach((agents, text) -> terminal.say(colour, lead, agents + ": " + text));
    }
  }

  /** The entry's agent, with its scope if that agent has scopes or several entries of this name. */
  private String agentOf(EntryStatus entry) {
    List<Slot> siblings =
        siblingsOf(entry).filter(other -> other.server().equals(entry.slot().server())).toList();
    Slot slot = entry.slot();
    if (siblings.size() == 1 && slot.scope() == Scope.USER) {
      return slot.cli();
    }
    boolean alone = siblings.stream().filter(other -> other.scope() == slot.scope()).count() == 1;
    return slot.cli()
        + " ("
        + slot.scope()
        + (alone ? "" : ", " + slot.project().orElse(entry.source().toString()))
        + ")";
  }

  /** The same, with the server if that agent has others. */
  private String label(EntryStatus entry) {
    String server = entry.slot().server();
    return siblingsOf(entry).allMatch(other -> other.server().equals(server))
        ? agentOf(entry)
        : server + " in " + agentOf(entry);
  }

  private Stream<Slot> siblingsOf(EntryStatus entry) {
    return report.entries().stream()
        .map(EntryStatus::slot)
        .filter(other -> other.cli().equals(entry.slot().cli()));
  }

  private static Value json(StatusReport.Unreadable config) {
    return Value.table()
        .with("cli", config.cli())
        .with("config", config.config().toString())
        .with("message", config.problem().getMessage());
  }

  private static Value json(Row row) {
    EntryStatus entry = row.entry();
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
            .with("broken", Value.of(row.cannotWork()))
            .with("notes", Value.strings(row.findings().stream().map(Finding::message).toList()));
    Origin origin = entry.origin().orElse(null);
    if (origin != null) {
      item =
          item.with("repo", origin.repo().toString())
              .with("branch", Value.textOrNull(branch(origin).orElse(null)))
              .with("since", requireNonNull(entry.swap()).since().toString());
    }
    Origin.Revision revision = origin == null ? null : origin.revision();
    if (revision instanceof Origin.PullRequest pr) {
      return item.with("pr", Value.of(pr.number())).with("commit", pr.commit());
    }
    return revision instanceof Origin.Ref ref
        ? item.with("ref", ref.ref()).with("commit", ref.commit())
        : item;
  }
}

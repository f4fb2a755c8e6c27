package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.doctor.Diagnosis;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Finding.Level;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Prints doctor's checks, the worst first, and each once for all the agents that it is true of. A
 * server that has nothing wrong with it gets one row.
 */
public record DoctorView(Terminal terminal, Diagnosis diagnosis) {
  /** The checks that stand for a server which is fine, the most telling first. */
  private static final List<String> HEADLINES = List.of("connect", "outstanding", "entry");

  private static final String INDENT = " ".repeat("unknown: ".length());
  private static final int MAX_NAME_COLUMN = 20;

  public void print(boolean json) {
    if (json) {
      terminal.json(
          Value.table()
              .with(
                  "checks",
                  Value.array(diagnosis.findings().stream().map(DoctorView::json).toList()))
              .with("allWell", Value.of(diagnosis.isAllWell()))
              .with("checked", diagnosis.checked())
              .with("unchecked", Value.strings(diagnosis.unchecked())));
      return;
    }
    Map<List<String>, List<Finding>> alike = new LinkedHashMap<>();
    int width = 0;
    for (Level level : List.of(Level.FAIL, Level.WARN, Level.UNKNOWN, Level.OK)) {
      for (Finding check : diagnosis.findings()) {
        if (check.level() == level && isShown(check)) {
          String server = Objects.toString(check.server(), "");
          alike
              .computeIfAbsent(
                  List.of(level.toString(), server, check.message()), any -> new ArrayList<>())
              .add(check);
          width = server.length() > MAX_NAME_COLUMN ? width : Math.max(width, server.length());
        }
      }
    }
    for (List<Finding> group : alike.values()) {
      print(group, width);
    }
    terminal.say(verdict(alike.values()) + " Checked: " + diagnosis.checked() + ".");
    List<String> unchecked = diagnosis.unchecked();
    terminal.say(
        "Not checked: "
            + (unchecked.isEmpty()
                ? "what the tools do when they are called"
                : String.join(", and ", unchecked))
            + ".");
  }

  private boolean isShown(Finding check) {
    if (check.level() != Level.OK || terminal.isVerbose() || check.id().equals("other-project")) {
      return true;
    }
    int rank = HEADLINES.indexOf(check.id());
    return rank >= 0
        && diagnosis.findings().stream()
            .filter(
                other ->
                    Objects.equals(other.server(), check.server())
                        && Objects.equals(other.cli(), check.cli()))
            .noneMatch(other -> other.isAmiss() || HEADLINES.subList(0, rank).contains(other.id()));
  }

  private void print(List<Finding> group, int width) {
    Finding check = group.get(0);
    String lead = (check.level() + ":" + INDENT).substring(0, INDENT.length());
    String name = Objects.toString(check.server(), "");
    String server = name.isEmpty() ? "" : name + " ".repeat(Math.max(0, width - name.length()) + 2);
    List<String> clis =
        group.stream().map(Finding::cli).filter(Objects::nonNull).distinct().toList();
    terminal.say(
        colour(check.level()),
        lead + server,
        (clis.isEmpty() ? "" : String.join(", ", clis) + ": ") + check.message());
    if (terminal.isVerbose()) {
      check.details().forEach(line -> terminal.print(INDENT + "| " + line.replace("\t", "    ")));
    }
    Fix.joined(group.stream().map(Finding::fix).filter(Objects::nonNull).toList())
        .forEach(fix -> terminal.print(INDENT + "fix: " + fix));
  }

  private String verdict(Collection<List<Finding>> rows) {
    List<String> found = new ArrayList<>();
    for (Level level : List.of(Level.FAIL, Level.WARN)) {
      long count = rows.stream().filter(group -> group.get(0).level() == level).count();
      found.addAll(
          count == 0
              ? List.of()
              : List.of(
                  count + (level == Level.FAIL ? " fault" : " warning") + (count == 1 ? "" : "s")));
    }
    boolean hasMore =
        !terminal.isVerbose() && rows.stream().anyMatch(group -> group.get(0).details().size() > 1);
    return diagnosis.isAllWell()
        ? "All is well."
        : found.isEmpty()
            ? "No fault was found so far."
            : "Found "
                + String.join(" and ", found)
                + (hasMore ? "; --verbose shows the output." : ".");
  }

  private static Colour colour(Level level) {
    return switch (level) {
      case OK -> Colour.GREEN;
      case WARN -> Colour.YELLOW;
      case FAIL -> Colour.RED;
      case UNKNOWN -> Colour.CYAN;
    };
  }

  private static Value json(Finding check) {
    return Value.table()
        .with("id", check.id())
        .with("level", check.level().toString())
        .with("cli", Value.textOrNull(check.cli()))
        .with("server", Value.textOrNull(check.server() == null ? null : check.server().name()))
        .with("message", check.namingServer())
        .with("details", Value.strings(check.details()))
        .with("fix", Objects.toString(check.fix(), ""));
  }
}

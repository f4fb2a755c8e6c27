package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Finding.Level;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Prints doctor's checks, the worst first, and each once for all the agents that it is true of. */
public record DoctorView(Terminal terminal, List<Finding> checks) {
  /** The checks that are worth a line even when they pass; the others are only counted. */
  private static final String INFORMATIVE =
      "other-(name|project|swaps)|connect|startup|protocol|pull-request|kept-backup|outstanding";

  public void print(boolean json) {
    if (json) {
      terminal.json("checks", checks.stream().map(DoctorView::json).toList());
      return;
    }
    Map<Finding, List<String>> alike = new LinkedHashMap<>();
    for (Level level : List.of(Level.FAIL, Level.WARN, Level.UNKNOWN, Level.OK)) {
      for (Finding check : checks) {
        if (check.level() == level && (level != Level.OK || check.id().matches(INFORMATIVE))) {
          List<String> clis = alike.computeIfAbsent(check.withoutCli(), any -> new ArrayList<>());
          Stream.ofNullable(check.cli()).forEach(clis::add);
        }
      }
    }
    alike.forEach(this::print);
    terminal.say(summary(alike.keySet()));
  }

  private void print(Finding check, List<String> clis) {
    String lead = (check.level() + ":       ").substring(0, 9);
    String whose = clis.isEmpty() ? "" : String.join(", ", clis) + ": ";
    terminal.say(colour(check.level()), lead, whose + check.message());
    Fix fix = check.fix() instanceof Fix.Command command ? command.forClis(clis) : check.fix();
    if (fix != null) {
      terminal.print("         fix: " + fix);
    }
  }

  /** Counts the lines above it, and then the checks that passed without one. */
  private String summary(Set<Finding> lines) {
    List<String> totals = new ArrayList<>();
    for (Level level : Level.values()) {
      long count = lines.stream().filter(check -> check.level() == level).count();
      totals.addAll(count == 0 ? List.of() : List.of(count + " " + level));
    }
    long quiet = checks.stream().filter(check -> !lines.contains(check.withoutCli())).count();
    boolean well = lines.stream().noneMatch(DoctorView::needsAttention);
    String above =
        totals.isEmpty() ? "Checks" : "Above: " + String.join(", ", totals) + ". Other checks";
    return (well ? "All is well. " : "") + above + " passed: " + quiet + ".";
  }

  private static boolean needsAttention(Finding check) {
    return check.level() == Level.FAIL
        || check.level() == Level.WARN
        || check.id().equals(Finding.OTHER_SWAPS);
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
        .with("message", check.message())
        .with("fix", Objects.toString(check.fix(), ""));
  }
}

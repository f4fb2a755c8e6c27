package dev.mcpswap.cli.output;

import dev.mcpswap.core.Finding;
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
  private static final Set<String> INFORMATIVE =
      Set.of(
          "other-name",
          "connect",
          "startup",
          "protocol",
          "pull-request",
          "kept-backup",
          "outstanding",
          "other-project",
          Finding.OTHER_SWAPS);

  public void print(boolean json) {
    if (json) {
      terminal.json(
          Value.table()
              .with("checks", Value.array(checks.stream().map(DoctorView::json).toList())));
    } else {
      print();
    }
  }

  private void print() {
    Map<Finding, List<String>> alike = new LinkedHashMap<>();
    for (Finding.Level level :
        List.of(Finding.Level.FAIL, Finding.Level.WARN, Finding.Level.UNKNOWN, Finding.Level.OK)) {
      for (Finding check : checks) {
        if (check.level() == level
            && (level != Finding.Level.OK || INFORMATIVE.contains(check.id()))) {
          alike
              .computeIfAbsent(check.withoutCli(), any -> new ArrayList<>())
              .addAll(Stream.ofNullable(check.cli()).toList());
        }
      }
    }
    alike.forEach(
        (check, clis) -> {
          String lead = (check.level() + ":       ").substring(0, 9);
          terminal.say(
              colour(check.level()),
              lead,
              (clis.isEmpty() ? "" : String.join(", ", clis) + ": ") + check.message());
          Fix fix =
              check.fix() instanceof Fix.Command command ? command.forClis(clis) : check.fix();
          if (fix != null) {
            terminal.print("         fix: " + fix);
          }
        });
    terminal.say(summary(alike.keySet()));
  }

  /** Counts the lines above it, and then the checks that passed without one. */
  private String summary(Set<Finding> lines) {
    List<String> totals = new ArrayList<>();
    for (Finding.Level level : Finding.Level.values()) {
      long count = lines.stream().filter(check -> check.level() == level).count();
      totals.addAll(count == 0 ? List.of() : List.of(count + " " + level));
    }
    long quiet = checks.stream().filter(check -> !lines.contains(check.withoutCli())).count();
    boolean well =
        lines.stream()
            .noneMatch(
                check ->
                    check.level() == Finding.Level.FAIL
                        || check.level() == Finding.Level.WARN
                        || check.id().equals(Finding.OTHER_SWAPS));
    return (well ? "All is well. " : "")
        + (totals.isEmpty()
            ? "Checks passed: "
            : "Above: " + String.join(", ", totals) + ". Other checks passed: ")
        + quiet
        + ".";
  }

  private static Terminal.Colour colour(Finding.Level level) {
    return switch (level) {
      case OK -> Terminal.Colour.GREEN;
      case WARN -> Terminal.Colour.YELLOW;
      case FAIL -> Terminal.Colour.RED;
      case UNKNOWN -> Terminal.Colour.CYAN;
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

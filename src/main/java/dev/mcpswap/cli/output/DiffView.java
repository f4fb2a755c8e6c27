package dev.mcpswap.cli.output;

import dev.mcpswap.model.Value;
import dev.mcpswap.probe.Difference;
import dev.mcpswap.probe.Offering;
import dev.mcpswap.swap.inspect.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints how two servers differ. */
public record DiffView(Terminal terminal, Comparison comparison) {
  public void print(boolean json) {
    if (json) {
      terminal.json(json());
      return;
    }
    Comparison.Side before = comparison.baseline();
    Comparison.Side after = comparison.candidate();
    terminal.say(
        Terminal.Colour.NONE, "Baseline:  ", before.description() + ": " + before.summary());
    terminal.say(Terminal.Colour.NONE, "Candidate: ", after.description() + ": " + after.summary());
    List<Difference> all = new ArrayList<>();
    comparison
        .differences()
        .forEach(
            (kind, list) -> {
              if (!list.isEmpty()) {
                heading(
                    kind.name().charAt(0)
                        + kind.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' '));
                list.forEach(this::print);
                all.addAll(list);
              }
            });
    if (comparison.instructionsDiffer()) {
      heading("Instructions");
      before
          .instructions()
          .lines()
          .forEach(line -> terminal.say(Terminal.Colour.RED, "  - ", line));
      after
          .instructions()
          .lines()
          .forEach(line -> terminal.say(Terminal.Colour.GREEN, "  + ", line));
    }
    int count = all.size() + (comparison.instructionsDiffer() ? 1 : 0);
    long breaking = all.stream().filter(Difference::breaking).count();
    heading(
        count == 0
            ? "No difference in tools, prompts, resources or instructions."
            : count + (count == 1 ? " difference, " : " differences, ") + breaking + " breaking.");
  }

  private void heading(String text) {
    terminal.print("");
    terminal.print(text);
  }

  private void print(Difference difference) {
    String name =
        difference.name()
            + " ("
            + difference.change()
            + (difference.breaking() ? ", breaking)" : ")");
    switch (difference.change()) {
      case ADDED -> terminal.print(Terminal.Colour.GREEN, "  + " + name);
      case REMOVED -> terminal.print(Terminal.Colour.RED, "  - " + name);
      case CHANGED -> terminal.print(Terminal.Colour.YELLOW, "  ~ " + name);
    }
    difference.details().forEach(detail -> terminal.say(Terminal.Colour.NONE, "      ", detail));
  }

  private Value json() {
    Value baseline =
        Value.table()
            .with("cli", comparison.slot().cli())
            .with("server", comparison.slot().server())
            .with("description", comparison.baseline().description());
    Value json =
        Value.table()
            .with("baseline", baseline)
            .with(
                "candidate",
                Value.table().with("description", comparison.candidate().description()))
            .with("different", Value.of(comparison.differs()));
    for (Map.Entry<Offering, List<Difference>> kind : comparison.differences().entrySet()) {
      json =
          json.with(
              kind.getKey().key(),
              Value.array(kind.getValue().stream().map(DiffView::json).toList()));
    }
    Value instructions =
        Value.table()
            .with("before", comparison.baseline().instructions())
            .with("after", comparison.candidate().instructions());
    return json.with(
        "instructions", comparison.instructionsDiffer() ? instructions : Value.textOrNull(null));
  }

  private static Value json(Difference difference) {
    return Value.table()
        .with("name", difference.name())
        .with("change", difference.change().toString())
        .with("details", Value.strings(difference.details()))
        .with("breaking", Value.of(difference.breaking()));
  }
}

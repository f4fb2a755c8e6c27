package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Offering;
import java.util.List;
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
    terminal.say(Colour.NONE, "Baseline:  ", before.description() + ": " + before.summary());
    terminal.say(Colour.NONE, "Candidate: ", after.description() + ": " + after.summary());
    DiffText text = new DiffText(comparison);
    text.entry()
        .ifPresent(entry -> terminal.say("Both with the arguments and env of " + entry + "."));
    for (DiffText.Section section : text.sections()) {
      terminal.printApart(section.heading());
      section.items().forEach(this::print);
    }
    terminal.printApart(text.size());
    terminal.print(text.verdict());
  }

  private void print(DiffText.Item item) {
    terminal.print(Colour.ofSign(item.sign()), "  " + item.sign() + " " + item.title());
    item.details().forEach(detail -> terminal.say(Colour.NONE, "      ", detail));
  }

  private Value json() {
    Slot slot = comparison.slot();
    Value baseline =
        Value.table()
            .with("cli", Value.textOrNull(slot == null ? null : slot.cli()))
            .with("server", Value.textOrNull(slot == null ? null : slot.server()))
            .with("mergeBase", Value.textOrNull(comparison.mergeBase()));
    Value json =
        Value.table()
            .with("baseline", baseline.mergedWith(json(comparison.baseline())))
            .with("candidate", json(comparison.candidate()))
            .with("different", Value.of(comparison.differs()))
            .with("breaking", Value.of(comparison.breaking() > 0));
    for (Map.Entry<Offering, List<Difference>> kind : comparison.differences().entrySet()) {
      List<Value> differences = kind.getValue().stream().map(DiffView::json).toList();
      json = json.with(kind.getKey().key(), Value.array(differences));
    }
    Value instructions =
        Value.table()
            .with("before", comparison.baseline().instructions())
            .with("after", comparison.candidate().instructions());
    return json.with(
        "instructions", comparison.instructionsDiffer() ? instructions : Value.textOrNull(null));
  }

  private static Value json(Comparison.Side side) {
    return Value.table()
        .with("description", side.description())
        .with("toolListBytes", Value.of(side.toolListBytes()));
  }

  private static Value json(Difference difference) {
    return Value.table()
        .with("name", difference.name())
        .with("change", difference.change().toString())
        .with("details", Value.strings(difference.details()))
        .with("breaking", Value.of(difference.breaking()));
  }
}

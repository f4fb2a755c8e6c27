package dev.mcpswap.cli.output.diff;

import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.command.inspect.Replay;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Offering;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A comparison as {@code --json} prints it. */
public record DiffJson(Comparison comparison, Set<String> accepted) {
  public Value value() {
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
            .with("different", Value.of(!comparison.all().isEmpty()))
            .with(
                "breaking",
                Value.of(comparison.all().stream().anyMatch(Comparison.Counted::breaking)))
            .with("protocol", Value.array(comparison.protocol().stream().map(this::json).toList()))
            .with("replay", comparison.replay() == null ? Value.ABSENT : json(comparison.replay()));
    for (Map.Entry<Offering, List<Difference>> kind : comparison.differences().entrySet()) {
      List<Value> differences = kind.getValue().stream().map(this::json).toList();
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

  private Value json(Difference difference) {
    return Value.table()
        .with("name", difference.name())
        .with("change", difference.change().toString())
        .with("details", Value.strings(difference.details()))
        .with("breaking", Value.of(difference.breaking()))
        .with("accepted", acceptance(difference.name()));
  }

  private Value json(Replay replay) {
    List<Value> skipped =
        replay.skipped().stream()
            .map(
                skip ->
                    Value.table()
                        .with("name", skip.tool())
                        .with("calls", Value.of(skip.calls()))
                        .with("reason", skip.reason()))
            .toList();
    return Value.table()
        .with("replayed", Value.of(replay.replayed()))
        .with("failedInBoth", Value.of(replay.failedInBoth()))
        .with("varied", Value.of(replay.varied()))
        .with("changed", Value.array(replay.changed().stream().map(this::json).toList()))
        .with("skipped", Value.array(skipped));
  }

  private Value json(Replay.Changed call) {
    List<Value> changes =
        call.changes().stream()
            .map(
                each ->
                    Value.table()
                        .with("path", each.path())
                        .with("before", each.before())
                        .with("after", each.after()))
            .toList();
    return Value.table()
        .with("name", call.tool())
        .with("arguments", call.arguments())
        .with("change", call.outcome().toString())
        .with("changes", Value.array(changes))
        .with("breaking", Value.of(call.breaking()))
        .with("accepted", acceptance(call.tool()));
  }

  private Value acceptance(String name) {
    return accepted.contains(name) ? Value.of(true) : Value.ABSENT;
  }
}

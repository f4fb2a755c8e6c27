package dev.mcpswap.plan;

import dev.mcpswap.model.Value;
import java.util.List;

/**
 * What a plan does to one entry.
 *
 * @param discardsAdditions whether the entry goes with more in it than mcpswap wrote
 * @param misfits the keys that go because the CLI would reject them beside the restored launch
 */
public record EntryChange(
    Slot slot,
    Outcome outcome,
    Value before,
    Value after,
    boolean discardsAdditions,
    List<String> misfits) {
  EntryChange(Slot slot, Outcome outcome, Value before, Value after) {
    this(slot, outcome, before, after, false, List.of());
  }

  /** Whether the entry is to be other than it was. */
  public boolean isWritten() {
    return outcome != Outcome.UNCHANGED && outcome != Outcome.FORGOTTEN;
  }

  /** Whether something of the user's goes, so that a copy of the entry has to be kept. */
  public boolean needsCopy() {
    return discardsAdditions || !misfits.isEmpty();
  }
}

package dev.mcpswap.config.plan;

import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.core.Value;
import java.util.List;

/**
 * What a plan does to one entry.
 *
 * @param discards what of somebody else's work goes
 * @param misfits the keys that go because the agent would reject them beside the restored launch
 */
public record EntryChange(
    Slot slot,
    Outcome outcome,
    Value before,
    Value after,
    Discards discards,
    List<String> misfits) {
  /** What an entry held that mcpswap had not written. */
  public enum Discards {
    NOTHING,
    /** What was put into an entry that mcpswap had added. */
    ADDITIONS,
    /** An edit of the swapped launch, which is only overwritten by force. */
    EDIT;

    static Discards byOverwriting(Swap swap, Value entry) {
      return entry.isPresent() && swap.statusOf(entry) == SwapStatus.CONFLICT ? EDIT : NOTHING;
    }
  }

  /** Whether the entry is to be other than it was. */
  public boolean isWritten() {
    return outcome != Outcome.UNCHANGED && outcome != Outcome.FORGOTTEN;
  }

  /** Whether something of the user's goes, so that a copy of the entry has to be kept. */
  public boolean needsCopy() {
    return discards != Discards.NOTHING || !misfits.isEmpty();
  }
}

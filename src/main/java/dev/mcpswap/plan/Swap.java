package dev.mcpswap.plan;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Origin;
import dev.mcpswap.model.Value;
import dev.mcpswap.splice.Undo;
import java.time.Instant;
import java.util.List;

/**
 * The record of one swapped entry.
 *
 * @param before the owned fields as they were; absent if mcpswap added the entry
 * @param ours what mcpswap wrote; while a second swap is under way, that and the previous one
 */
public record Swap(
    Slot slot, OwnedFields owned, Value before, List<Written> ours, Undo undo, Instant since) {

  /**
   * One set of values that mcpswap wrote.
   *
   * @param fields the owned fields; of an entry that mcpswap added, all
   * @param serverArguments the server's own part of the command line; absent if that is not known
   */
  public record Written(Value fields, Value serverArguments, Origin origin) {}

  public SwapStatus statusOf(Value entry) {
    if (ours.stream().anyMatch(written -> owned.agree(entry, written.fields()))) {
      return SwapStatus.ACTIVE;
    }
    return owned.agree(entry, before) ? SwapStatus.NOT_APPLIED : SwapStatus.CONFLICT;
  }

  /** What {@code entry} was written as; the newest if it is none of them. */
  public Written writtenAs(Value entry) {
    return ours.stream().filter(w -> owned.agree(entry, w.fields())).findFirst().orElse(latest());
  }

  public Written latest() {
    return ours.get(0);
  }

  /** What {@code entry} becomes when this swap is taken back. */
  public Value reverted(Value entry) {
    return before.isPresent() ? owned.restore(entry, before, writtenAs(entry).fields()) : before;
  }

  /** Whether taking back an added entry would also take something that somebody put into it. */
  boolean wouldDiscard(Value entry) {
    Value written = writtenAs(entry).fields();
    return !before.isPresent()
        && entry.members().keySet().stream()
            .map(KeyPath::of)
            .anyMatch(
                key ->
                    OwnedFields.addsTo(
                        OwnedFields.meaning(key, written), OwnedFields.meaning(key, entry)));
  }

  Swap withOurs(List<Written> written) {
    return new Swap(slot, owned, before, written, undo, since);
  }
}

package dev.mcpswap.config.ledger;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Undo;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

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
   * @param broken whether this launch failed the preflight when it was last tried
   */
  public record Written(Value fields, Value serverArguments, Origin origin, boolean broken) {}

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
  public boolean wouldDiscard(Value entry) {
    Value written = writtenAs(entry).fields();
    return !before.isPresent()
        && entry.members().keySet().stream()
            .map(KeyPath::of)
            .anyMatch(
                key ->
                    OwnedFields.addsTo(
                        OwnedFields.meaning(key, written), OwnedFields.meaning(key, entry)));
  }

  /** Whether {@code entry} is what was written, or that with other arguments or variables. */
  public boolean sharesProgramWith(Value entry) {
    return statusOf(entry) != SwapStatus.NOT_APPLIED
        && ours.stream().anyMatch(written -> programOf(written.fields()).equals(programOf(entry)));
  }

  /** Whether the two are records of one swap, in a file and in its copy. */
  public boolean isSameAs(Swap other) {
    return slot.path().equals(other.slot.path())
        && since.equals(other.since)
        && owned.agree(before, other.before);
  }

  Swap in(String cli) {
    return new Swap(new Slot(cli, slot.scope(), slot.path()), owned, before, ours, undo, since);
  }

  /** Of two records of one swap, the one that was swapped again knows the most fields. */
  Swap alsoAccepting(Swap other) {
    Swap wider = other.owned.paths().size() > owned.paths().size() ? other : this;
    List<Written> all = Stream.concat(ours.stream(), other.ours.stream()).distinct().toList();
    return new Swap(slot, wider.owned, wider.before, all, undo, since);
  }

  /** Found by the record alone, since the agent's row may be gone. */
  private Value programOf(Value entry) {
    for (KeyPath path : owned.paths()) {
      if (path.last().equals("command") || path.last().equals("cmd")) {
        Value command = entry.at(path);
        return command.items().isEmpty() ? command : command.items().get(0);
      }
    }
    return Value.ABSENT;
  }

  public Swap withOnly(Written written) {
    return new Swap(slot, owned, before, List.of(written), undo, since);
  }
}

package dev.mcpswap.command.inspect;

import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Offering;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a candidate differs from a baseline: the server that is registered, or a merge base.
 *
 * @param slot the entry whose arguments and env both had; null without one
 * @param mergeBase the baseline's commit; null if the baseline is that entry's own launch
 */
public record Comparison(
    @Nullable Slot slot,
    @Nullable String mergeBase,
    Side baseline,
    Side candidate,
    Map<Offering, List<Difference>> differences,
    boolean instructionsDiffer) {

  /**
   * One of the two servers. Its texts are safe to show.
   *
   * @param toolListBytes the size of its tools as JSON without spaces
   */
  public record Side(String description, String summary, String instructions, long toolListBytes) {}

  public long count() {
    return differences.values().stream().mapToLong(List::size).sum() + (instructionsDiffer ? 1 : 0);
  }

  public long breaking() {
    return differences.values().stream().flatMap(List::stream).filter(Difference::breaking).count();
  }

  public boolean differs() {
    return count() > 0;
  }
}

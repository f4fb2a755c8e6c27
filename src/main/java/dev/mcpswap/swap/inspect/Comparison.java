package dev.mcpswap.swap.inspect;

import dev.mcpswap.plan.Slot;
import dev.mcpswap.probe.Difference;
import dev.mcpswap.probe.Offering;
import java.util.List;
import java.util.Map;

/**
 * How a candidate differs from the server that is registered.
 *
 * @param slot the entry that the baseline comes from
 */
public record Comparison(
    Slot slot,
    Side baseline,
    Side candidate,
    Map<Offering, List<Difference>> differences,
    boolean instructionsDiffer) {

  /** One of the two servers. Its texts are safe to show. */
  public record Side(String description, String summary, String instructions) {}

  public boolean differs() {
    return instructionsDiffer || differences.values().stream().anyMatch(list -> !list.isEmpty());
  }
}

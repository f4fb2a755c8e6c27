package dev.mcpswap.command.inspect;

import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Offering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a candidate differs from a baseline: the server that is registered, or a merge base.
 *
 * @param slot the entry whose arguments and env both had; null without one
 * @param mergeBase the baseline's commit; null if the baseline is that entry's own launch
 * @param caveat why the comparison shows nothing, if that is known beforehand
 * @param replay null unless calls were to be replayed
 */
public record Comparison(
    @Nullable Slot slot,
    @Nullable String mergeBase,
    @Nullable String caveat,
    Side baseline,
    Side candidate,
    List<Difference> protocol,
    Map<Offering, List<Difference>> differences,
    boolean instructionsDiffer,
    @Nullable Replay replay) {
  private static final String INSTRUCTIONS = "instructions";

  /**
   * One of the two servers. Its texts are safe to show.
   *
   * @param toolListBytes the size of its tools as JSON without spaces
   */
  public record Side(String description, String summary, String instructions, long toolListBytes) {}

  /** Any kind of difference, under the name by which it can be accepted. */
  public record Counted(String name, boolean breaking) {}

  public List<Counted> all() {
    List<Counted> all = new ArrayList<>();
    Stream.concat(protocol.stream(), differences.values().stream().flatMap(List::stream))
        .forEach(each -> all.add(new Counted(each.name(), each.breaking())));
    if (instructionsDiffer) {
      all.add(new Counted(INSTRUCTIONS, false));
    }
    if (replay != null) {
      replay.changed().forEach(call -> all.add(new Counted(call.tool(), call.breaking())));
    }
    return all;
  }

  /** Whether calls were to be replayed, and none has shown what the server does. */
  public boolean replayedNothing() {
    return replay != null && replay.replayed() == replay.failedInBoth();
  }
}

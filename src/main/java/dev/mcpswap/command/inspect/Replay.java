package dev.mcpswap.command.inspect;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.compare.AnswerChange;
import java.util.List;
import java.util.Locale;

/**
 * What came of sending the same calls to both versions. All its texts are safe to show the user.
 *
 * @param replayed how many calls could be compared
 * @param failedInBoth how many of those neither version could answer
 * @param varied in how many of those a part was ignored, as two runs of the baseline differ there
 */
public record Replay(
    int replayed, int failedInBoth, int varied, List<Changed> changed, List<Skipped> skipped) {
  /** How a call's answer has changed. */
  public enum Outcome {
    CHANGED,
    NOW_FAILS,
    NOW_WORKS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** A call that the candidate answers differently. */
  public record Changed(String tool, Value arguments, Outcome outcome, List<AnswerChange> changes) {
    public boolean breaking() {
      return outcome == Outcome.NOW_FAILS;
    }
  }

  /** The calls of one tool that were left out for one reason. */
  public record Skipped(String tool, String reason, int calls) {}
}

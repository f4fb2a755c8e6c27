package dev.mcpswap.command.swap;

import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.Outcome;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a swap or a revert did.
 *
 * @param nextSteps sentences for the user, once the results have been shown
 * @param unsettled why the state could not be brought up to date after the configs were written
 */
public record SwapReport(
    List<Result> results,
    List<Finding> warnings,
    List<String> nextSteps,
    boolean dryRun,
    @Nullable Problem unsettled) {

  /**
   * What became of one entry.
   *
   * @param details lines to show below a failure's message
   * @param rebuilt whether an entry that stays as it is runs a new build
   * @param edit null unless the entry was written, or would be
   */
  public record Result(
      Slot slot,
      Path config,
      Outcome outcome,
      String message,
      List<String> details,
      boolean rebuilt,
      @Nullable Edit edit) {
    public boolean failed() {
      return outcome == Outcome.FAILED;
    }
  }

  /** An entry as it was and as it is, in a file of {@code format}. */
  public record Edit(Format format, Value before, Value after) {}

  public boolean failed() {
    return unsettled != null || results.stream().anyMatch(Result::failed);
  }
}

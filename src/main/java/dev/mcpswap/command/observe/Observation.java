package dev.mcpswap.command.observe;

import dev.mcpswap.core.Problem;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.model.ModelTool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of running one agent. All of it is safe to show.
 *
 * @param version null if the agent did not say
 */
public record Observation(String cli, @Nullable String version, Outcome outcome) {
  /** How far it got. */
  public sealed interface Outcome {
    default List<Change> changes() {
      return List.of();
    }
  }

  /** Nothing was observed. */
  public record Failed(Problem why) implements Outcome {}

  /**
   * The server's tools at the model.
   *
   * @param prefix what stands before every name that was not changed otherwise
   */
  public record Tools(
      List<ModelTool> declared, List<ModelTool> arrived, String prefix, List<Change> changes)
      implements Outcome {}

  /**
   * The result of the call at the model.
   *
   * @param result null if the model could not make the call
   * @param toolFailed whether the server has answered with an error
   */
  public record Called(@Nullable ModelResult result, boolean toolFailed, List<Change> changes)
      implements Outcome {}

  public boolean isFailure() {
    return outcome instanceof Failed
        || (outcome instanceof Called called && (called.toolFailed() || called.result() == null))
        || outcome.changes().stream().anyMatch(change -> change.kind().isFailure());
  }
}

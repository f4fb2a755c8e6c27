package dev.mcpswap.command.observe;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.Grace;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.model.ScriptedModel;
import dev.mcpswap.model.Turn;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** An agent that is running in its throwaway home. */
public final class AgentProcess implements AutoCloseable {
  private static final long POLL_MILLIS = 50;

  private final ScriptedModel model;
  private final Duration patience;
  private final KnownSecrets secrets;
  private final OutputTail output = new OutputTail();
  private final ChildProcess child;

  public AgentProcess(
      AgentHome home, ScriptedModel model, Duration patience, KnownSecrets secrets) {
    this.model = model;
    this.patience = patience;
    this.secrets = secrets;
    this.child = ChildProcess.start(home.command(home.arguments()), home.host(), output, output);
    child.closeInput();
  }

  /**
   * Waits until it asks the model.
   *
   * @param awaited such as "asked the model", for the error if it does not
   */
  public Turn nextTurn(String awaited) {
    Deadline deadline = Deadline.after(patience);
    while (true) {
      Optional<Turn> turn = model.await(POLL_MILLIS);
      OptionalInt status = child.awaitExit(0);
      if (turn.isPresent()) {
        return turn.get();
      } else if (status.isPresent() || deadline.hasPassed()) {
        close();
        throw new Problem(
            status.isPresent()
                ? "it exited with status " + status.getAsInt() + ", and never " + awaited
                : "it has not " + awaited + " within " + deadline,
            output.excerpt(secrets));
      }
    }
  }

  /** Ends it, and returns the end of what it has printed, which is not yet safe to show. */
  List<String> finish() {
    close();
    return output.lines();
  }

  @Override
  public void close() {
    child.close(Grace.DISCARDED, () -> true);
  }
}

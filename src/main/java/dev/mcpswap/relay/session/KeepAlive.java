package dev.mcpswap.relay.session;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.math.BigDecimal;
import java.util.function.BooleanSupplier;

/** Waits for a build or a server, and meanwhile keeps the agent from giving up. */
public final class KeepAlive {
  private static final long TICK_MILLIS = 250;
  private static final long PROGRESS_NANOS = 1_000_000_000;
  private static final KeyPath TOKEN = KeyPath.of("_meta", "progressToken");

  private final Inbox inbox;
  private final AgentOutput agent;
  private long lastProgress = System.nanoTime();
  private long reports;

  public KeepAlive(Inbox inbox, AgentOutput agent) {
    this.inbox = inbox;
    this.agent = agent;
  }

  /** Waits for {@code done} or the deadline. What makes it true should wake the inbox. */
  public void until(String activity, Deadline deadline, BooleanSupplier done) {
    while (!done.getAsBoolean() && !deadline.hasPassed()) {
      inbox.await(Math.min(TICK_MILLIS, deadline.remainingMillis()));
      reassure(activity);
    }
  }

  private void reassure(String activity) {
    long now = System.nanoTime();
    boolean due = now - lastProgress >= PROGRESS_NANOS;
    lastProgress = due ? now : lastProgress;
    for (Message held : inbox.all()) {
      Value token = held.params().at(TOKEN);
      if (held.is("ping") && inbox.take(held)) {
        agent.send(held.answered(Value.table()));
      } else if (due && token.isPresent() && now - held.arrived() >= PROGRESS_NANOS / 2) {
        // Progress has to rise, and the server will count on from 1 or from a fraction.
        Value progress = new Value.Literal(BigDecimal.valueOf(++reports, 9).toPlainString());
        Value params = Value.table().with("progressToken", token).with("progress", progress);
        params = params.with("message", "mcpswap: " + activity);
        agent.send(Message.notification("notifications/progress", params));
      }
    }
  }
}

package dev.mcpswap.server.http;

import dev.mcpswap.core.Deadline;
import java.time.Duration;

/** The pauses between attempts to open a stream. They grow while no stream lasts. */
final class Backoff {
  private static final long FIRST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 30_000;

  /** A refused connection troubles no server, and a restart should be seen soon. */
  private static final long WHILE_DOWN_MILLIS = 500;

  private static final Duration LASTING = Duration.ofSeconds(2);

  private long millis = FIRST_MILLIS;
  private Deadline lasted = Deadline.after(LASTING);

  void serverIsDown() {
    millis = WHILE_DOWN_MILLIS;
  }

  void await() throws InterruptedException {
    millis = lasted.hasPassed() ? FIRST_MILLIS : millis;
    Thread.sleep(millis);
    millis = Math.min(LONGEST_MILLIS, 2 * millis);
    lasted = Deadline.after(LASTING);
  }
}

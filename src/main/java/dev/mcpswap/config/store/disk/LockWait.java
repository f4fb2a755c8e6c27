package dev.mcpswap.config.store.disk;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Waits for a lock, not for ever, and says so if that takes a noticeable time. */
public record LockWait(Duration limit, Consumer<String> notice) {
  private static final Duration QUIET = Duration.ofMillis(300);

  /** One try at a lock. */
  public interface Attempt {
    boolean succeeds() throws IOException;
  }

  public void until(Attempt attempt, String what) throws IOException {
    Deadline deadline = Deadline.after(limit);
    Deadline quiet = Deadline.after(QUIET);
    boolean told = false;
    while (!attempt.succeeds()) {
      if (deadline.hasPassed()) {
        throw new Problem("gave up after " + deadline + " of waiting for " + what + "; try again");
      }
      if (!told && quiet.hasPassed()) {
        notice.accept("waiting for " + what);
        told = true;
      }
      LockSupport.parkNanos(10_000_000);
    }
  }
}

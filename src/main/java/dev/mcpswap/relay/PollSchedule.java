package dev.mcpswap.relay;

import dev.mcpswap.core.Deadline;
import java.time.Duration;
import java.util.Set;

/** When an idle relay looks at the sources, and when what it sees there is worth a build. */
final class PollSchedule {
  private static final long MIN_PAUSE_MILLIS = 400;

  /** Looking takes at most this part of the time, however large the checkout. */
  private static final int PAUSE_PER_LOOK = 300;

  /** Long enough for the other files of one save or one {@code git switch} to arrive. */
  private static final Duration SETTLE = Duration.ofMillis(100);

  private static final int MAX_BUILDS_IN_A_ROW = 3;

  private Deadline next = Deadline.after(Duration.ZERO);
  private long lookNanos;
  private Set<String> seen = Set.of();
  private Set<String> built = Set.of();
  private boolean settling;

  // Builds for the same files, each of which was due at the first look after the one before.
  private int inARow;
  private boolean justReloaded;

  boolean isDue() {
    return next.hasPassed();
  }

  long millisToWait() {
    return isDue() ? MIN_PAUSE_MILLIS : next.remainingMillis();
  }

  /** A look that had to ask git or to read files says nothing of the usual one. */
  void lookedFor(long nanos) {
    lookNanos = lookNanos == 0 ? 1_000_000 : Math.min(nanos, 2 * lookNanos);
    long pause = Math.max(MIN_PAUSE_MILLIS, lookNanos * PAUSE_PER_LOOK / 1_000_000);
    next = Deadline.after(settling ? SETTLE : Duration.ofMillis(pause));
    settling = false;
  }

  /**
   * Whether to build for these changes now. That takes two looks in a row that see the same files.
   * And after three builds for the same files, with no clean look between them, those files wait
   * for a request: a server that keeps writing a watched file would never let the relay rest.
   */
  boolean allows(Set<String> changed) {
    boolean again = justReloaded && built.containsAll(changed);
    settling = !changed.isEmpty() && !changed.equals(seen);
    seen = changed;
    if (changed.isEmpty()) {
      justReloaded = false;
    }
    if (changed.isEmpty() || settling || (again && inARow >= MAX_BUILDS_IN_A_ROW)) {
      return false;
    }
    inARow = again ? inARow + 1 : 1;
    built = changed;
    return true;
  }

  void reloaded() {
    justReloaded = true;
    seen = Set.of();
  }

  void requested() {
    inARow = 0;
  }
}

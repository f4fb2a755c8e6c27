package dev.mcpswap.host.process;

import java.time.Duration;

/**
 * How long a process has to end by itself: once its input is closed, and then after {@code
 * SIGTERM}.
 */
public enum Grace {
  /** A tool that has done its work, or has run out of time. */
  TOOL(0, 1000),
  /** A server that answered a question. One that is cut off may leave a lock behind. */
  QUESTIONED(2000, 2000),
  /** A server that a relay replaces. */
  REPLACED(3000, 3000),
  /** The agent has left. It waits longer, so a server that does not end still gets the signal. */
  HUNG_UP(1500, 150),
  /**
   * This leaves room in the half second after which an agent kills a server that it has signalled.
   */
  HURRIED(50, 150),

  /** An agent in a throwaway home, of which nothing is wanted any more. */
  DISCARDED(0, 0);

  final Duration afterInput;
  final Duration afterTerm;

  Grace(long afterInputMillis, long afterTermMillis) {
    this.afterInput = Duration.ofMillis(afterInputMillis);
    this.afterTerm = Duration.ofMillis(afterTermMillis);
  }
}

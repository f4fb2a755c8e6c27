package dev.mcpswap.server.channel;

import dev.mcpswap.core.Deadline;

/** A request that got no result, for a reason that callers tell apart. */
public final class NoAnswer extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The failures that callers treat differently. */
  public enum Cause {
    TIMED_OUT,
    EXITED,
    REFUSED,
    NEEDS_SIGN_IN,
    OTHER
  }

  private final Cause why;

  public NoAnswer(Cause why, String message) {
    super(message);
    this.why = why;
  }

  public static NoAnswer within(Deadline deadline, String method) {
    return new NoAnswer(
        Cause.TIMED_OUT,
        "the server did not answer " + method + " within " + deadline + " (see --timeout)");
  }

  public Cause why() {
    return why;
  }
}

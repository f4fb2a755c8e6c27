package dev.mcpswap.server.message;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;

/** A request that got no result, for a reason that callers tell apart. */
public final class NoAnswer extends RuntimeException {
  public static final String NO_OAUTH =
      "mcpswap does not sign in with OAuth, so give it a token with --header 'Authorization: Bearer"
          + " TOKEN'";

  private static final long serialVersionUID = 1L;

  /** The failures that callers treat differently. */
  public enum Cause {
    TIMED_OUT,
    EXITED,
    REFUSED,
    NEEDS_SIGN_IN,
    FORBIDDEN,
    PORT_TAKEN,
    /** A process that was asked on stdio speaks HTTP. */
    LISTENS,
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

  /** Whether the message quotes an HTTP answer, and so is not yet safe to show. */
  public boolean isInServersWords() {
    return why == Cause.NEEDS_SIGN_IN || why == Cause.FORBIDDEN;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** {@code failure} as a user is told of it who has no agent to sign in with. */
  public static Problem problemOf(RuntimeException failure) {
    if (!(failure instanceof NoAnswer refused)) {
      return Problem.of(failure);
    }
    return new Problem(
        refused.why == Cause.NEEDS_SIGN_IN
            ? "the server is " + refused.getMessage() + "; " + NO_OAUTH
            : refused.getMessage());
  }
}

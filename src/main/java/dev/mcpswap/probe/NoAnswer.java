package dev.mcpswap.probe;

import dev.mcpswap.model.Deadline;

/** A request that got no result, for a reason that callers tell apart. */
final class NoAnswer extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Probe.Cause why;

  NoAnswer(Probe.Cause why, String message) {
    super(message);
    this.why = why;
  }

  static NoAnswer within(Deadline deadline, String method) {
    return new NoAnswer(
        Probe.Cause.TIMED_OUT,
        "the server did not answer " + method + " within " + deadline + " (see --timeout)");
  }

  Probe.Cause why() {
    return why;
  }
}

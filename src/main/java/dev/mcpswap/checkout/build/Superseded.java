package dev.mcpswap.checkout.build;

import java.util.Set;

/** A relay's build was cancelled, because its result is no longer wanted. */
public final class Superseded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Set<String> edited;

  Superseded(Set<String> edited) {
    this.edited = edited;
  }

  /** The files whose edit cancelled it; none if the relay did. */
  public Set<String> edited() {
    return edited;
  }
}

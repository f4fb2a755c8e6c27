package dev.mcpswap.checkout.build;

/**
 * Whether a build is of the present sources, by their contents.
 *
 * @param reason a clause; empty if it is fresh
 */
public record Freshness(Kind kind, String reason) {
  /** "Cannot tell" is not "stale". */
  public enum Kind {
    FRESH,
    STALE,
    UNKNOWN
  }
}

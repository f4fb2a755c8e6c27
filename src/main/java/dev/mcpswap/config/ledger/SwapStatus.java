package dev.mcpswap.config.ledger;

import java.util.Locale;

/** What has become of a swap, judged by the values in the config and never by a stored flag. */
public enum SwapStatus {
  /** Nothing is recorded. */
  NONE,
  /** The owned fields are as mcpswap wrote them. */
  ACTIVE,
  /** They are as before the swap: it never landed, or an agent saved an older copy over it. */
  NOT_APPLIED,
  /** Somebody has changed them to something else. */
  CONFLICT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

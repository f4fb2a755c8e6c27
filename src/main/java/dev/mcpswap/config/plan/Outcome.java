package dev.mcpswap.config.plan;

import java.util.Locale;

/** What a command did to one entry. */
public enum Outcome {
  ADDED,
  REPLACED,
  RESTORED,
  REMOVED,
  FORGOTTEN,
  UNCHANGED,
  FAILED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

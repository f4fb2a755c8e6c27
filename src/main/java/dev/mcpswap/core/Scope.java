package dev.mcpswap.core;

import java.util.Locale;

/** Whether an entry applies everywhere or in one repository. */
public enum Scope {
  USER,
  PROJECT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

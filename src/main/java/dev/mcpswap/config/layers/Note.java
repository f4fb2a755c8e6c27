package dev.mcpswap.config.layers;

/** Something worth knowing about an entry, which does not keep it from running. */
public record Note(Kind kind, String text) {
  /** Whether it states a fact, or a limit of what mcpswap knows. */
  public enum Kind {
    INFO,
    UNKNOWN
  }

  public static Note info(String text) {
    return new Note(Kind.INFO, text);
  }

  static Note unknown(String what) {
    return new Note(Kind.UNKNOWN, "not known to mcpswap: " + what);
  }
}

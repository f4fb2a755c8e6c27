package dev.mcpswap.cli.options;

import java.util.List;

/** A command line that makes no sense. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<String> hints;

  public UsageException(String message, String... hints) {
    super(message);
    this.hints = List.of(hints);
  }

  public List<String> hints() {
    return hints;
  }
}

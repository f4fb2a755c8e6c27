package dev.mcpswap.config.store;

/** A config that may not be written, so that its entry has to be changed by hand. */
public final class ReadOnlyConfig extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ReadOnlyConfig(String message) {
    super(message);
  }
}

package dev.mcpswap.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a sandbox of its own. */
public abstract class Sandboxed {
  protected Sandbox box;

  @BeforeEach
  void makeSandbox(@TempDir Path folder) {
    box = new Sandbox(folder);
  }
}

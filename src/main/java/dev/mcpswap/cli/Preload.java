package dev.mcpswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.splice.Document;

/**
 * Loads tomlj on a second core, since its first parse takes as long as all else that a run does
 * before it needs one. This is no lambda, because a run's first one takes several milliseconds.
 */
final class Preload implements Runnable {
  @Override
  public void run() {
    Document.parse(Format.TOML, "[a.b]\nc = \"d\"\ne = [\"f\", \"g\"]\n".getBytes(UTF_8));
  }
}

package dev.mcpswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;

/**
 * Loads the parsers on a second core, which saves over 5% of a small run on the user's own Java.
 * This is no lambda, because a run's first one takes several milliseconds there.
 */
final class Preload implements Runnable {
  @Override
  public void run() {
    Json.parse("{}");
    Document.parse(Format.TOML, "[a.b]\nc = \"d\"\ne = [\"f\", \"g\"]\n".getBytes(UTF_8));
  }
}

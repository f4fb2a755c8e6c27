package dev.mcpswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.model.Format;
import dev.mcpswap.splice.Document;

/** Loads slow libraries on a second core while the first does other things. Changes no result. */
final class Preload {
  private Preload() {}

  /** tomlj's first parse takes as long as all else that a run does before it needs one. */
  static void libraries() {
    DaemonThread.start(
        () ->
            Document.parse(Format.TOML, "[a.b]\nc = \"d\"\ne = [\"f\", \"g\"]\n".getBytes(UTF_8)));
  }
}

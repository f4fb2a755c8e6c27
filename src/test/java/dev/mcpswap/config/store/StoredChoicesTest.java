package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A home in state format 3: an entry point with a JDK, a command, and a reverted swap that an agent
 * has saved back.
 */
class StoredChoicesTest extends Sandboxed {
  private static final Path FIXTURE = Path.of("src/test/resources/state-format-3").toAbsolutePath();
  private static final String STATE_FILE = STATE + "/state.json";

  @BeforeEach
  void unpack() {
    box.exec("cp", "-R", FIXTURE + "/swapped/.", box.home.toString()).ok();
    List.of(STATE_FILE, CODEX, GEMINI)
        .forEach(file -> box.edit(file, "@ROOT@", box.root.toString()));
  }

  @Test
  void everySwapIsShownAndReverted() {
    assertThat(box.run("status --all --json").ok().rows("entries", "cli", "swap"))
        .containsExactly("codex active", "gemini active", "qwen active");
    box.run("revert").ok();
    for (String config : List.of(CODEX, GEMINI, ".qwen/settings.json")) {
      assertThat(box.home.resolve(config))
          .hasSameBinaryContentAs(FIXTURE.resolve("reverted/" + config));
    }
  }

  @Test
  void everyFieldIsRead() {
    Value stored = Json.parse(box.read(STATE_FILE));
    Host host = new Host(box.env, box.cwd);
    assertThat(Json.parse(new StateEncoder(host).encode(new StateDecoder(host).decode(stored))))
        .isEqualTo(stored);
  }
}

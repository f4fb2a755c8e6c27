package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A home as release 0.2.0 left it, with a watch, a ref, a pull request and a URL. Never change it.
 */
class StoredSourcesTest extends Sandboxed {
  private static final Path FIXTURE =
      Path.of("src/test/resources/state-format-2-sources").toAbsolutePath();
  private static final String STATE_FILE = STATE + "/state.json";
  private static final String GOOSE = ".config/goose/config.yaml";
  private static final String OPENCLAW = ".openclaw/openclaw.json";

  @BeforeEach
  void unpack() {
    box.exec("cp", "-R", FIXTURE + "/swapped/.", box.home.toString()).ok();
    List.of(STATE_FILE, CODEX, GEMINI, GOOSE)
        .forEach(file -> box.edit(file, "@ROOT@", box.root.toString()));
  }

  @Test
  void everySwapIsShownAndReverted() {
    assertThat(
            box.run("status --all --json").ok().rows("entries", "cli", "source", "swap", "watched"))
        .containsExactly(
            "codex local active true",
            "gemini ref active false",
            "goose pr active false",
            "openclaw remote active false");

    box.run("revert").ok();

    for (String config : List.of(CODEX, GEMINI, GOOSE, OPENCLAW)) {
      assertThat(box.home.resolve(config))
          .hasSameBinaryContentAs(FIXTURE.resolve("reverted/" + config));
    }
  }

  @Test
  void everyFieldIsRead() {
    Value stored = Json.parse(box.read(STATE_FILE));
    Host host = new Host(box.env, box.cwd);
    List<Value> watches = RecordedWatches.in(box.home.resolve(STATE_FILE));

    assertThat(Json.parse(new StateEncoder(host).encode(new StateDecoder(host).decode(stored))))
        .isEqualTo(stored.mergedWith(value("{'format':3,'former':[]}")));
    assertThat(watches).hasSize(1);
    assertThat(WatchPlan.of(watches.get(0)).toValue()).isEqualTo(watches.get(0));
  }
}

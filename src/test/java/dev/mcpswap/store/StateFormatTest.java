package dev.mcpswap.store;

import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.model.Value;
import dev.mcpswap.splice.Json;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixture is a home as release 0.1.0 left it. Never change it; add one for a new format. */
class StateFormatTest extends Sandboxed {
  private static final Path FIXTURE = Path.of("src/test/resources/state-format-1").toAbsolutePath();
  private static final String STATE_FILE = STATE + "/state.json";

  @BeforeEach
  void unpack() {
    box.exec("cp", "-R", FIXTURE + "/swapped/.", box.home.toString()).ok();
    box.edit(STATE_FILE, "@ROOT@", box.root.toString());
  }

  @Test
  void formatOneIsReadAndRevertedWhole(@TempDir Path other) {
    Sandbox expected = new Sandbox(other);
    expected.exec("cp", "-R", FIXTURE + "/reverted/.", expected.home.toString()).ok();
    assertThat(box.run("status --json").ok().rows("entries", "cli", "source", "swap"))
        .containsExactly(
            "codex local active", "pi local active", "claude local active", "gemini pr active");

    box.run("revert").ok();

    assertThat(box.tree()).isEqualTo(expected.tree());
  }

  @Test
  void nothingOfItIsLostInReadingAndWriting() {
    Value stored = Json.parse(box.read(STATE_FILE));
    assertThat(StateFormat.encode(StateFormat.decode(stored))).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'baseline': '|'baseline': 'x", "'backup': '|'backup': '../", "'file': '|'file': 'relative",
        "'syntax': '|'syntax': 'x", "'ours': [|'ours': [], 'x': [",
            "'before': {|'before': 1, 'x': {",
        "'fields': {|'fields': 1, 'x': {", "'path': [|'path': [1,", "'since': |'since': -",
        "'cli': |'cli': 1, 'x': ", "'clean': [|'clean': 1, 'x': ["
      },
      quoteCharacter = '`',
      ignoreLeadingAndTrailingWhitespace = false)
  void aDamagedRecordIsNotActedOn(String from, String to) {
    box.edit(STATE_FILE, json(from), json(to));
    Map<String, String> before = box.tree();
    assertThat(box.run("revert").expect(1).err()).contains("state.json cannot be used");
    assertThat(box.tree()).isEqualTo(before);
  }
}

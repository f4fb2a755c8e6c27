package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fixture is a home as a release left it. Never change one; add one for a new format. */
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

    // Claude changed its file after the swap, so that backup stays for a while.
    expected.write(
        STATE + "/backups/home-claude.json.92ab02e1.ce5eeb8b66e5.expiring.bak",
        "{'numStartups': 1}");
    assertThat(box.tree()).isEqualTo(expected.tree());
  }

  @Test
  void theMigrationKeepsEveryField() {
    Value stored = Json.parse(box.read(STATE_FILE));
    Host host = new Host(box.env, box.cwd);
    Value migrated =
        Json.parse(new StateEncoder(host).encode(new StateDecoder(host).decode(stored)));
    assertThat(migrated.get("format")).isEqualTo(Value.of(3));
    assertThat(
            migrated.get("ledgers").items().stream()
                .map(
                    each ->
                        each.with("clientPaths", Value.ABSENT).with("formerPaths", Value.ABSENT)))
        .containsExactlyElementsOf(
            stored.get("ledgers").items().stream()
                .map(each -> each.with("agentLock", Value.ABSENT))
                .toList());
    assertThat(migrated.get("ledgers").items().get(2).get("clientPaths"))
        .isEqualTo(value("[{'cli':'claude','path':'~/.claude.json','locked':true}]"));
    assertThat(Json.parse(new StateEncoder(host).encode(new StateDecoder(host).decode(migrated))))
        .isEqualTo(migrated);
  }

  @ParameterizedTest
  @CsvSource({
    "state-format-1/linked,false",
    "state-format-1/linked,true",
    "state-format-2,false",
    "state-format-2,true"
  })
  void aStoredSwapIsFollowedThroughAReplacedLink(String fixture, boolean homeMoved) {
    ScratchFolder.deleteTree(box.home);
    box.exec("cp", "-RP", FIXTURE.resolveSibling(fixture).toString(), box.home.toString()).ok();
    box.edit(STATE_FILE, "@ROOT@", box.root + (homeMoved ? "/gone" : ""));
    box.edit(CLAUDE, "@ROOT@", box.root + (homeMoved ? "/gone" : ""));
    String copilot = ".copilot/mcp-config.json";
    box.replace(copilot, box.read(copilot));
    Path forgotten =
        box.backups().stream()
            .filter(file -> file.toString().contains("qwen"))
            .findFirst()
            .orElseThrow();
    assertThat(forgotten.toFile().setLastModified(1000)).isTrue();
    box.run("revert").ok();
    assertThat(box.read(copilot) + box.read(CLAUDE))
        .doesNotContain("/bin/cat")
        .contains("npx", "TOKEN");
    assertThat(box.tree().entrySet())
        .noneMatch(file -> file.getKey().contains("app/") && file.getValue().contains("/bin/cat"));
    assertThat(forgotten).exists();
    assertThat(box.root.resolve("gone")).doesNotExist();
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

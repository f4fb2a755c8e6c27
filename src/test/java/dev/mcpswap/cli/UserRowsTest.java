package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Agents that the user describes in clients.toml. */
class UserRowsTest extends Sandboxed {
  private static final String ROWS = ".config/mcpswap/clients.toml";
  private static final String ACME = "[acme]\nconfig = '~/.acme/settings.json'\n";

  @Test
  void aRowHasTheShapeOfItsModelInItsOwnPlace() {
    box.write(ROWS, ACME + "container = ['tools', 'mcp']\nlike = 'opencode'\n");
    box.swap("--cli acme --env A=b -- x").ok();
    assertThat(box.at(".acme/settings.json"))
        .isEqualTo(
            value(
                "{'tools':{'mcp':{'demo':{'type':'local','command':['/bin/cat','x'],'environment':{'A':'b'}}}}}"));
    assertThat(box.run("status --json --cli acme").rows("entries", "cli", "effective"))
        .containsExactly("acme true");
  }

  @ParameterizedTest
  @CsvSource({
    "a.toml,,[mcpServers.demo]",
    "a.YML,,mcpServers:",
    "a.json5,,{",
    "a.conf,format = 'yaml',mcpServers:",
    "a.conf,like = 'codex',[mcp_servers.demo]",
    "a.json,like = 'codex',{"
  })
  void theFormatFollowsTheEndingOrIsGiven(String file, String more, String firstLine) {
    box.write(
        ROWS, "[acme]\nconfig = '" + box.home.resolve(file) + "'\n" + (more == null ? "" : more));
    box.swap("--cli acme").ok();
    assertThat(box.read(file).lines()).first().isEqualTo(firstLine);
  }

  @Test
  void aRowThatHasTheServerIsATargetEvenWithoutItsProgram() {
    box.write(ROWS, ACME + "binary = 'acme'\n[app]\nconfig = '~/.app/mcp.json'\n");
    String entry = "{'mcpServers':{'demo':{'command':'a'}}}";
    box.write(".acme/settings.json", entry);
    box.write(".app/mcp.json", entry);
    assertThat(box.swap("--json").ok().rows("results", "cli")).containsExactly("acme", "app");
  }

  @Test
  void theFolderOfARowsFileIsTheSignOfItWhateverItsModel() {
    box.write(ROWS, "[acme]\nconfig = '~/.config/acme/mcp.json'\nlike = 'kiro'\n");
    assertThat(box.run("detect --json").rows("clis", "cli", "installed")).contains("acme false");
  }

  @Test
  void aBinaryMayBeInTheHomeFolder() {
    box.link("bin/acme", Path.of("/bin/cat"));
    box.write(ROWS, ACME + "binary = '~/bin/acme'");
    box.write(".acme/settings.json", "{'mcpServers':{'demo':{'command':'a'}}}");
    assertThat(box.swap("--json").ok().rows("results", "cli")).containsExactly("acme");
  }

  @Test
  void aSwappedJsonFileIsNotEditedAsYaml() {
    box.write(ROWS, ACME);
    box.swap("--cli acme").ok();
    box.write(ROWS, ACME + "format = 'yaml'");
    assertThat(box.swap("--cli acme -- x").expect(1).err()).contains("swapped as JSONC");
    box.run("revert").ok();
  }

  @Test
  void aSecondProfileHasItsOwnScopesAndSwitches() {
    box.write(ROWS, "[work]\nconfig = '~/work/.claude.json'\nlike = 'claude'\n");
    box.write(
        "work/.claude.json", "{'projects':{'" + box.repo + "':{'disabledMcpServers':['demo']}}}");
    box.swap("--cli claude,work").ok();
    assertThat(
            box.run("status --json --server demo --cli claude,work")
                .rows("entries", "cli", "scope", "effective"))
        .containsExactly("claude project true", "work project false");
    assertThat(box.run("revert --json --cli work").ok().rows("results", "cli"))
        .containsExactly("work");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[acme];confg = '~/a.json'|line 2: `acme.confg` is not known",
        ";[acme];like = 'zed'|line 2: `acme` needs `config`",
        "config = '~/a.json'|line 1: `config` must stand in a table",
        "[[acme]];config = '~/a.json'|line 1: `acme` must stand in a table",
        "[acme];config = 'a.json'|line 2: `acme.config` must be the path",
        "[acme];config = '~/'|line 2: `acme.config` must be the path",
        "[acme];config = 3|line 2: `acme.config` must be a string",
        "[acme];config = '~/a.ini'|line 2: `acme.config` has no ending",
        "[acme];config = '~/a';format = 'ini'|line 3: `acme.format` must be json,",
        "[acme];config = '~/a.json';container = 'a.b'|line 3: `acme.container` must list",
        "[acme];config = '~/a.json';like = 'zedd'|line 3: `acme.like` must be one of claude,",
        "acme.config = '~/a.json';acme.binary = ''|line 2: `acme.binary` must be a string",
        "[acme];config = '~/a.json';binary = 'bin/a'|line 3: `acme.binary` must be a program's",
        "[antigravity];config = '~/a.json'|line 1: `antigravity` is built in",
        "['a,b'];config = '~/a.json'|is no name for --cli",
        "[acme];config = ~/a.json|line 2, column 10"
      })
  void aMistakeGetsItsLineAndKey(String text, String message) {
    Path file = box.write(ROWS, text.replace(';', '\n'));
    for (String command : List.of("detect", "status", "doctor", "use-local --cli codex")) {
      assertThat(box.run(command).expect(1).err()).contains(file.toString(), message);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[acme", "[acme]\nconfig = '~/other.yaml'"})
  void aRevertNeedsNeitherTheRowNorAFileThatParses(String rowsLater) {
    box.write(ROWS, ACME + "like = 'goose'");
    String before =
        box.read(
            box.write(".acme/settings.json", "{'extensions':{'demo':{'cmd':'a'}}}").toString());
    box.swap("--cli acme,codex").ok();
    box.write(ROWS, rowsLater);
    box.write(".acme/settings.json", box.read(".acme/settings.json") + "\n");

    assertThat(box.run("revert --json --cli acme").ok().rows("results", "cli", "outcome"))
        .containsExactly("acme restored");
    assertThat(box.read(".acme/settings.json")).isEqualTo(before + "\n");
    assertThat(box.run("revert --json").ok().rows("results", "cli")).containsExactly("codex");
  }

  @Test
  void statusNamesTheRevertForARowThatIsGone() {
    box.write(ROWS, ACME);
    box.swap("--cli acme").ok();
    box.write(ROWS, "");
    assertThat(box.run("status --all").err()).contains("mcpswap revert --cli acme");
    box.run("revert --cli acne").expect(2);
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No revert leaves a config that its agent cannot load. AgentsTest asks the real Codex. */
class LoadableTest extends Sandboxed {
  private static final String REMOTE = "[mcp_servers.demo]\nurl = 'http://127.0.0.1:9/mcp'\n";

  @ParameterizedTest
  @ValueSource(strings = {"env = { A = 'typed' }", "cwd = '/typed'", "env_vars = ['typed']"})
  void whatCannotStandBesideTheUrlIsTakenOutAndKept(String setting) {
    box.write(CODEX, REMOTE);
    box.swap("--cli codex").ok();
    box.write(CODEX, box.read(CODEX) + "tool_timeout_sec = 5\n" + setting + "\n");
    String key = setting.replaceFirst(" .*", "");
    assertThat(box.run("revert --dry-run").ok().out()).contains("`" + key + "`", "would be kept");
    String said = box.run("revert").ok().out();
    assertThat(box.at(CODEX, "mcp_servers", "demo"))
        .isEqualTo(value("{'url':'http://127.0.0.1:9/mcp','tool_timeout_sec':5}"));
    assertThat(box.backups())
        .filteredOn(copy -> FileContents.readOrEmpty(copy).contains("typed"))
        .singleElement()
        .satisfies(copy -> assertThat(said).contains("`" + key + "`", copy.toString()));
  }

  @Test
  void aCommentStaysButNotTheTableThatHeldIt() {
    box.write(CODEX, REMOTE);
    box.swap("--cli codex --env K=v").ok();
    box.edit(CODEX, "\"v\"", "\"v\" # mine");
    box.run("revert").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo").members()).containsOnlyKeys("url");
    assertThat(box.read(CODEX)).contains("# mine");
  }

  @Test
  void anEmptyListThatTheAgentSpelledOutGoesToo() {
    box.write(CODEX, REMOTE);
    box.swap("--cli codex").ok();
    box.write(CODEX, box.read(CODEX) + "args = []\n");
    box.run("revert").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo").members()).containsOnlyKeys("url");
  }

  @Test
  void aConfigThatWasRejectedBeforeComesBackExactlyWithAWarning() {
    String text = REMOTE + "cwd = '/'\n";
    box.write(CODEX, text);
    box.swap("--cli codex").ok();
    assertThat(box.run("revert").ok().err()).contains("codex rejects", "`cwd` beside `url`");
    assertThat(box.read(CODEX)).isEqualTo(text);
  }

  @Test
  void aProjectFileThatClashesWithTheRestoredUrlIsNamed() {
    box.write(CODEX, "projects.'" + box.repo + "'.trust_level = 'trusted'\n" + REMOTE);
    box.swap("--cli codex").ok();
    Path project = box.inRepo(".codex/config.toml", "mcp_servers.demo.env.A = '1'");
    assertThat(box.run("revert").ok().err()).contains(project.toString(), "`env` beside `url`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{url = \"u\", env = {}}|`env` beside `url`",
        "{url = \"u\", args = []}|`args` beside `url`",
        "{url = \"u\", bearer_token = \"t\"}|`bearer_token`",
        "{command = \"a\", env = {N = 1}}|`env`",
        "{command = \"a\", args = \"x\"}|`args`",
        "{command = [\"a\"]}|`command`"
      })
  void statusAndDoctorKnowWhatCodexRejects(String neighbour, String reason) {
    box.write(CODEX, "mcp_servers.demo.command = 'cat'\nmcp_servers.other = " + neighbour);
    assertThat(box.run("doctor --cli codex").expect(1).out()).contains("codex rejects", reason);
    assertThat(box.run("status --json --cli codex --server demo").rows("entries", "effective"))
        .containsExactly("false");
  }
}

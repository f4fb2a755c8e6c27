package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which agents a command reaches when none is named. */
class DefaultTargetsTest extends Sandboxed {
  private static final String VSCODE = ".config/Code/User/mcp.json";
  private static final String ZED = ".config/zed/settings.json";

  @BeforeEach
  void makeCheckout() {
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.program("codex", "");
    box.write(Sandbox.CODEX, "");
  }

  private List<String> swapped() {
    return box.swap("--json").ok().rows("results", "cli", "server");
  }

  @Test
  void anEditorIsWrittenToOnlyIfItHasTheServerOrIsNamed() {
    box.write(VSCODE, "{'servers':{'mine':{'command':'npx','args':['demo-mcp']}}}");
    box.write(ZED, "{'context_servers':{'other':{'command':'x','args':[]}}}");
    assertThat(swapped()).containsExactly("codex mine", "vscode mine");
    Run status = box.run("status").ok();
    assertThat(status.out()).contains("No entry in zed;").doesNotContainPattern("(?m)^zed");

    box.swap("--cli zed").ok();
    assertThat(swapped()).containsExactly("codex mine", "vscode mine", "zed mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'command':'npx','args':['another-package']}", "{'settings':{}}"})
  void somethingElseUnderTheServersNameIsNotItsEntry(String entry) {
    box.write(ZED, "{'context_servers':{'demo':" + entry + "}}");
    assertThat(swapped()).containsExactly("codex demo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cursor", "copilot", "cline", "droid"})
  void anAgentWithoutItsProgramIsSwappedIfItsConfigHasTheServer(String cli) {
    box.write(box.configOf(cli), json("{'mcpServers':{'other':{'command':'x'}}}"));
    assertThat(swapped()).containsExactly("codex demo");
    assertThat(box.run("status").ok().out()).doesNotContain(cli);
    box.write(
        box.configOf(cli), json("{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp']}}}"));
    assertThat(swapped()).containsExactly("codex demo", cli + " demo");
    assertThat(box.run("status --json").ok().rows("entries", "cli", "swap"))
        .contains(cli + " active");
  }

  @Test
  void anotherAgentsEntryIsNoSignOfOneThatOnlyReadsIt() throws IOException {
    Files.delete(box.root.resolve("bin/codex"));
    box.write(Sandbox.CODEX, "mcp_servers.demo = { command = 'npx', args = ['demo-mcp'] }");
    box.write(Sandbox.CLAUDE, "{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp']}}}");
    box.write(".grok/config.toml", "");
    assertThat(swapped()).containsExactly("claude demo", "codex demo");
  }

  @Test
  void onARemoteHostVsCodeIsItsServer() {
    box.write(".vscode-server/data/User/settings.json", "{}");
    box.swap("--cli vscode").ok();
    assertThat(box.read(".vscode-server/data/User/mcp.json")).contains("/bin/cat");
    assertThat(box.home.resolve(".config")).doesNotExist();
    assertThat(box.run("status --json").rows("entries", "swap")).containsOnlyOnce("active");
    assertThat(swapped()).hasSize(2);
    box.run("revert --cli vscode").ok();
    assertThat(box.home.resolve(".vscode-server/data/User/mcp.json")).doesNotExist();
  }

  @Test
  void aSwapThatTheAppDroppedIsMadeAgain() {
    box.swap("--cli claude-desktop").ok();
    box.write(box.configOf("claude-desktop"), "{}");
    assertThat(swapped()).containsExactly("codex demo", "claude-desktop demo");
  }

  @Test
  void anEntryInAProjectsFileAloneWaitsForProjectFiles() {
    box.write(VSCODE, "{}");
    box.inRepo(".vscode/mcp.json", "{'servers':{'demo':{'command':'npx','args':['demo-mcp']}}}");
    assertThat(box.swap("").ok().err()).contains("vscode is left alone", "--project-files");
    assertThat(box.read(VSCODE)).isEqualTo("{}");
    assertThat(box.swap("--json --project-files").ok().rows("results", "cli", "scope"))
        .contains("vscode project");
  }

  @Test
  void anEditorsBrokenSettingsFailOnlyWhatNamesIt() {
    box.write(ZED, "{'theme'");
    assertThat(box.swap("").ok().err()).contains("zed is left alone", "line 1");
    assertThat(box.run("status").ok().err()).contains("zed is left out", "line 1");
    box.swap("--cli zed").expect(1);
  }

  @Test
  void withNoTargetAtAllTheWayForwardIsNamed() throws IOException {
    Files.delete(box.root.resolve("bin/codex"));
    box.write(ZED, "{}");
    assertThat(box.swap("").expect(1).err()).contains("--cli codex,zed");
    assertThat(box.run("status").ok().out()).startsWith("No entry in zed;");
  }

  @Test
  void detectListsWhatIsInstalledAndTheRestInOneLine() {
    box.write(Sandbox.GEMINI, "{}");
    box.write(".kiro/steering.md", "");
    assertThat(box.run("detect").ok().out().replaceAll(" +", " ").lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("CLI TARGET CONFIG"),
            line -> assertThat(line).startsWith("codex yes"),
            line -> assertThat(line).startsWith("kiro if it has the server"),
            line -> assertThat(line).startsWith("gemini if it has the server"),
            line -> assertThat(line).isEqualTo("Known from documentation only: kiro."),
            line ->
                assertThat(line).startsWith("Not installed: claude, cursor,").endsWith("warp."));
    assertThat(box.run("detect --json").rows("clis", "cli", "installed", "needsEntry"))
        .hasSize(40)
        .contains("codex true false", "kiro true true", "zed false true");
  }

  @Test
  @Tag("processes")
  void yamlIsLoadedOnlyForAnAgentThatNeedsIt() {
    box.env.put("JAVA_TOOL_OPTIONS", "-verbose:class");
    assertThat(box.start(Sandbox.mcpswap("status")).finish().ok().out())
        .doesNotContainPattern("snakeyaml|splice\\.yaml");
    box.write(".config/goose/config.yaml", "a: 1");
    assertThat(box.start(Sandbox.mcpswap("status --cli goose")).finish().ok().out())
        .contains("snakeyaml");
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.LayerCase;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plugins, and the files of the machine. RealLayersTest checks these rules against the agents. */
class LayersTest extends Sandboxed {
  private static final String SETTINGS = ".claude/settings.json";
  private static final String INDEX = ".claude/plugins/installed_plugins.json";
  private static final String EXTENSION = ".gemini/extensions/ex/gemini-extension.json";

  private List<String> status(String cli) {
    return box.run("status --json --server demo --cli " + cli)
        .ok()
        .rows("entries", "command", "args", "effective");
  }

  private Path claudePlugin(String entry) {
    Path root = box.home.resolve("pl");
    box.write(SETTINGS, "{'enabledPlugins':{'pl@mk':true}}");
    box.write(".claude/plugins/known_marketplaces.json", "{'mk':{}}");
    box.write(INDEX, "{'plugins':{'pl@mk':[{'installPath':'" + root + "'}]}}");
    box.write("pl/.mcp.json", "{'demo':" + entry + "}");
    return root;
  }

  @ParameterizedTest
  @MethodSource("dev.mcpswap.testing.LayerCase#all")
  void whatDecidesIsNamed(LayerCase given) {
    box.trustEveryFolderInGemini();

    box.origin();
    given.arrange(box, "/bin/cat");
    String said = box.swap("--scope user --cli " + given.cli()).ok().err();
    assertThat(said).contains(given.says());
    assertThat(said.contains("will not take effect")).as(said).isEqualTo(!given.runs());
    assertThat(status(given.cli())).containsExactly("/bin/cat [] " + given.runs());
  }

  @Test
  void aClaudePluginsEntryIsFoundByItsPackageAndRunsBesideTheSwap() {
    String checkout = box.server("checkout", "");
    box.inRepo("package.json", "{'name':'published','bin':'cli.js'}");
    box.inRepo(".mcpswap.toml", "command = '" + checkout + "'");
    Path root =
        claudePlugin(
            "{'command':'npx','args':['published','--read-only'],'env':{'A':'${CLAUDE_PLUGIN_ROOT}/a','B':'${B}'}}");
    assertThat(status("claude")).containsExactly("npx ['published','--read-only'] true");

    assertThat(box.run("use-local --cli claude --scope user").ok().err().replaceAll("\\s+", " "))
        .contains("runs as well", "claude plugin disable pl@mk");

    assertThat(box.at(CLAUDE, "mcpServers", "demo", "env"))
        .isEqualTo(value("{'A':'" + root + "/a','B':'${B}'}"));
    assertThat(status("claude"))
        .containsExactly(
            checkout + " ['--read-only'] true", "npx ['published','--read-only'] true");
    box.inRepo(".claude/settings.local.json", "{'enabledPlugins':{'pl@mk':false}}");
    assertThat(status("claude")).containsExactly(checkout + " ['--read-only'] true");
    assertThat(box.run("status --cli claude").out()).doesNotContain("runs as well");
  }

  @Test
  void aPluginThatIsInstalledForAnotherProjectIsNotThere() {
    claudePlugin("{'command':'published'}");
    box.edit(INDEX, "{\"installPath", "{\"projectPath\":\"/elsewhere\",\"installPath");
    assertThat(status("claude")).containsExactly("null [] false");
  }

  @Test
  void aPluginsOptionIsPutInUnlessItIsInTheKeychain() {
    claudePlugin("{'command':'published','env':{'A':'${user_config.a}','B':'${user_config.b}'}}");
    box.write(
        "pl/.claude-plugin/plugin.json",
        "{'userConfig':{'a':{'default':7},'b':{'sensitive':true}}}");
    assertThat(box.swap("--cli claude --scope user").ok().err()).contains("${user_config.b}");
    assertThat(box.at(CLAUDE, "mcpServers", "demo", "env")).isEqualTo(value("{'A':'7'}"));
  }

  @Test
  void aBrokenPluginIsANoteAndStopsNothing() {
    claudePlugin("{");
    box.swap("--cli claude").ok();
    assertThat(
            box.run("status --json --server demo --cli claude")
                .ok()
                .rows("entries", "effective", "notes"))
        .singleElement()
        .asString()
        .contains("true", "not known", "pl/.mcp.json");
  }

  @Test
  void anUnapprovedEntryGivesItsEnvTooAndThatIsSaid() {
    box.inRepo(".mcp.json", "{'mcpServers':{'demo':{'command':'x','env':{'A':'a'}}}}");
    assertThat(box.swap("--cli claude").ok().err().replaceAll("\\s+", " "))
        .contains("env are those of", "until it is approved");
    assertThat(box.at(CLAUDE, "projects", box.repo.toString(), "mcpServers", "demo", "env"))
        .isEqualTo(value("{'A':'a'}"));
  }

  @Test
  void codexReplacesTheEntryOfAPluginsNewestVersion() {
    box.write(CODEX, "plugins.'pl@mk'.enabled = true\n");
    for (String version : List.of("1.9.0", "1.10.0")) {
      box.write(
          ".codex/plugins/cache/mk/pl/" + version + "/.mcp.json",
          "{'mcpServers':{'demo':{'url':'http://h/" + version + "'}}}");
    }
    assertThat(box.run("status --json --server demo --cli codex").rows("entries", "url"))
        .containsExactly("http://h/1.10.0");
    box.swap("--cli codex").ok();
    assertThat(status("codex")).containsExactly("/bin/cat [] true");
  }

  @Test
  void aCopyOfAnExtensionsEntryIsNotTrustedAndSaysWhatItFixed() {
    box.write(
        EXTENSION,
        "{'name':'ex','mcpServers':{'demo':{'command':'x','trust':true,'cwd':'${workspacePath}${/}a'}}}");
    assertThat(box.swap("--cli gemini").ok().err()).contains("${workspacePath}");
    assertThat(box.at(GEMINI, "mcpServers", "demo"))
        .isEqualTo(value("{'command':'/bin/cat','cwd':'" + box.repo + "/a'}"));
  }

  @Test
  void anExtensionsUrlWinsUntilItIsDisabled() {
    box.trustEveryFolderInGemini();

    box.write(EXTENSION, "{'name':'ex','mcpServers':{'demo':{'httpUrl':'http://h'}}}");
    assertThat(box.swap("--cli gemini").ok().err().replaceAll("\\s+", " "))
        .contains("will not take effect", "gemini extensions disable ex");
    box.write(
        ".gemini/extensions/extension-enablement.json",
        "{'ex':{'overrides':['/*','!" + box.repo + "/*']}}");
    assertThat(status("gemini")).containsExactly("/bin/cat [] true");
  }

  @Test
  void aVariableMovesTheSystemSettingsAndTheirDefaults() {
    box.write(box.root + "/etc/qwen-code/settings.json", "{'mcpServers':{'demo':{'command':'a'}}}");
    box.write("moved/system-defaults.json", "{'mcpServers':{'demo':{'command':'b'}}}");
    box.env.put("QWEN_CODE_SYSTEM_SETTINGS_PATH", box.home + "/moved/settings.json");
    assertThat(status("qwen")).containsExactly("b [] true");
  }

  @Test
  void piTrustsByDefaultUnlessItWasToldOtherwise() {
    box.inRepo(".pi/mcp.json", "{'mcpServers':{'demo':{'command':'x'}}}");
    box.write(".pi/agent/settings.json", "{'defaultProjectTrust':'always'}");
    assertThat(status("pi")).containsExactly("x [] true");
    box.write(".pi/agent/trust.json", "{'" + box.root + "':false}");
    assertThat(status("pi")).containsExactly("x [] false");
  }
}

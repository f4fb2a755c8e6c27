package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plugins and extensions, installed and started by the real agents. */
class RealPluginsTest extends WithAgents {
  private static final String ORIGIN = "http://127.0.0.1:8080";

  /** Runs a session against a model, and a remote server, that note each request and refuse it. */
  private static final String SESSION =
      """
      require('http').createServer((request, reply) => {
        console.log('asked for ' + request.url);
        reply.writeHead(400).end('{}');
      }).listen(8080, '127.0.0.1', () =>
        require('child_process').spawn('gemini', ['-p', 'hi'], { stdio: 'ignore' })
          .on('exit', () => process.exit()));
      """;

  private static String entry(String argument, String more) {
    return "{'demo':{'command':'demo-mcp','args':['" + argument + "']" + more + "}}";
  }

  /** The arguments with which {@code status} says that the published server runs. */
  private List<String> reported(String cli) {
    return box.run("status --json --cli " + cli).ok().json().get("entries").items().stream()
        .filter(
            row ->
                row.get("effective").is(true)
                    && row.get("command").string().orElse("").endsWith("demo-mcp"))
        .map(row -> String.join(" ", row.get("args").stringItems()))
        .toList();
  }

  private void assertClaudeRunsCopies(int count) {
    io(() -> Files.deleteIfExists(Path.of(release + ".starts")));
    answered(cli("claude", "mcp", "list"));
    assertThat(reported("claude"))
        .hasSize(count)
        .isEqualTo(box.starts(release).stream().distinct().toList());
  }

  private void installInClaude(String manifest, String scope) {
    box.write(
        "mk/.claude-plugin/marketplace.json",
        "{'name':'mk','owner':{'name':'x'},'plugins':[{'name':'pl','source':'./pl'}]}");
    box.write(
        "mk/pl/.claude-plugin/plugin.json", "{'name':'named','version':'1.0.0'" + manifest + "}");
    cli("claude", "plugin", "marketplace", "add", box.home + "/mk").ok();
    cli("claude", "plugin", "install", "pl@mk", "--scope", scope).ok();
  }

  @Test
  void claudeRunsAPluginsCopyBesideTheSwapUntilItIsSwitchedOff() {
    box.write(
        "mk/pl/.mcp.json", entry("${CLAUDE_PLUGIN_ROOT}", ",'env':{'P':'${CLAUDE_PLUGIN_DATA}'}"));
    installInClaude("", "user");
    assertThat(box.run("use-local --cli claude").ok().err()).contains("pl@mk");
    assertClaudeRunsCopies(1);
    assertThat(box.starts(checkout))
        .containsOnly(box.home + "/mk/pl " + box.home + "/.claude/plugins/data/pl-mk");

    String off = "\"disabledMcpServers\":[\"plugin:named:demo\"],";
    box.edit(CLAUDE, "\"hasTrustDialogAccepted", off + "\"hasTrustDialogAccepted");
    assertClaudeRunsCopies(0);
    box.edit(CLAUDE, "plugin:named:demo", "other");
    assertClaudeRunsCopies(1);
    cli("claude", "plugin", "disable", "pl@mk").ok();
    assertClaudeRunsCopies(0);
    assertThat(starts("claude", checkout)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aManifestsEntryBeatsThatOfTheFile(boolean inline) {
    String declared = entry("${user_config.mode}", "");
    box.write("mk/pl/.mcp.json", entry("file", ""));
    box.write("mk/pl/more.json", "{'mcpServers':" + declared + "}");
    installInClaude(
        ",'userConfig':{'mode':{'type':'string','title':'t','description':'d','default':'usual'}},'mcpServers':"
            + (inline ? declared : "['./more.json']"),
        "local");
    assertClaudeRunsCopies(1);
    box.edit(
        ".claude/settings.json",
        "\"extraKnown",
        "\"pluginConfigs\":{\"pl@mk\":{\"options\":{\"mode\":\"mine\"}}},\"extraKnown");
    assertClaudeRunsCopies(1);
    assertThat(box.starts(release)).containsOnly("mine");
  }

  @Test
  void aFetchedPluginRunsFromItsCopyAndOnlyWhereItMay() {
    box.write("mk/pl/.mcp.json", entry("${CLAUDE_PLUGIN_ROOT}", ""));
    installInClaude("", "local");
    Path clone = box.home.resolve(".claude/plugins/marketplaces/mk");
    io(() -> Files.createDirectories(clone.getParent()));
    io(() -> Files.move(box.home.resolve("mk"), clone));
    box.write(".claude/settings.json", "{}");
    box.write(
        ".claude/plugins/known_marketplaces.json",
        "{'mk':{'source':{'source':'github','repo':'a/b'},'lastUpdated':'2026-01-01T00:00:00Z','installLocation':'"
            + clone
            + "'}}");
    assertClaudeRunsCopies(1);
    assertThat(box.starts(release)).containsOnly(box.home + "/.claude/plugins/cache/mk/pl/1.0.0");

    Path managed = box.write(box.root + "/etc/claude-code/managed-mcp.json", "{'mcpServers':{}}");
    assertClaudeRunsCopies(0);
    io(() -> Files.deleteIfExists(managed));
    box.edit(".claude/plugins/installed_plugins.json", box.repo.toString(), "/elsewhere");
    assertClaudeRunsCopies(0);
  }

  @Test
  void claudeRunsTheSameLaunchOnlyOnce() {
    box.write("mk/pl/.mcp.json", entry("own", "").replace("demo-mcp", release));
    installInClaude("", "user");
    add("claude", "demo");
    assertThat(cli("claude", "mcp", "list").out()).contains("demo:").doesNotContain("plugin:");
    assertThat(reported("claude")).containsExactly("own");
  }

  @Test
  void codexRunsTheSwapInsteadOfAPluginsCopy() {
    box.write(
        "mk/.agents/plugins/marketplace.json",
        "{'name':'mk','plugins':[{'name':'pl','source':{'source':'local','path':'./pl'}}]}");
    box.write("mk/pl/.codex-plugin/plugin.json", "{'name':'pl','version':'1.10.0'}");
    box.write(
        "mk/pl/.mcp.json", "{'mcpServers':" + entry("own", ",'cwd':'.','env':{'P':'p'}") + "}");
    cli("codex", "plugin", "marketplace", "add", box.home + "/mk").ok();
    cli("codex", "plugin", "add", "pl@mk").ok();
    box.write(".codex/plugins/cache/mk/pl/1.9.0/.mcp.json", entry("old", ""));
    assertThat(starts("codex", release)).isTrue();
    assertThat(reported("codex")).containsExactly("own").containsAll(box.starts(release));

    box.run("use-local --cli codex").ok();
    assertThat(starts("codex", release)).isFalse();
    assertThat(box.starts(checkout)).containsOnly("own p");
    assertThat(box.read(checkout + ".env"))
        .contains("PWD=" + box.home + "/.codex/plugins/cache/mk/pl/1.10.0");

    box.run("revert").ok();
    box.write(CODEX, box.read(CODEX) + "\nmcp_servers.demo.enabled = false\n");
    assertThat(starts("codex", release)).isFalse();
    assertThat(reported("codex")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"gemini,ex", "qwen,.qwen/extensions/ex"})
  void aSwapStartsFromAnExtension(String cli, String folder) {
    box.write(
        folder + "/" + cli + "-extension.json",
        "{'name':'ex','version':'1.0.0','mcpServers':"
            + entry("${extensionPath}${/}a", ",'env':{'P':'p'}")
            + "}");
    if (cli.equals("gemini")) {
      cli(cli, "extensions", "link", box.home + "/ex", "--consent").ok();
    }
    assertThat(starts(cli, release)).isTrue();
    assertThat(reported(cli)).hasSize(1).containsAll(box.starts(release));

    box.run("use-local --cli " + cli).ok();
    assertThat(starts(cli, release)).isFalse();
    assertThat(box.starts(checkout)).containsOnly(box.home.resolve(folder) + "/a p");
  }

  /** {@code gemini mcp list} neither merges an extension nor heeds that it is disabled. */
  @Test
  void inASessionAnExtensionsUrlWinsUntilItIsDisabled() {
    box.env.putAll(Map.of("GEMINI_API_KEY", "x", "GOOGLE_GEMINI_BASE_URL", ORIGIN));
    box.write(GEMINI, "{'security':{'auth':{'selectedType':'gemini-api-key'}}}");
    box.write(
        ".gemini/extensions/ex/gemini-extension.json",
        "{'name':'ex','version':'1.0.0','mcpServers':{'demo':{'httpUrl':'"
            + ORIGIN
            + "/published'}}}");
    box.run("use-local --no-preflight --cli gemini").ok();
    assertThat(cli("node", "-e", SESSION).out()).contains("asked for /published");
    assertThat(effective("gemini")).isFalse();

    cli("gemini", "extensions", "disable", "ex", "--scope", "workspace").ok();
    assertThat(cli("node", "-e", SESSION).out()).contains("/models/").doesNotContain("/published");
    assertThat(box.starts(checkout)).isNotEmpty();
    assertThat(effective("gemini")).isTrue();
  }
}

package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.host.Host;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Swaps, reverts and launches, with each real agent. */
class AgentsTest extends WithAgents {
  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode", "copilot", "qwen", "grok", "pi"})
  void theCliStartsTheCheckoutAndItsOwnWritesSurviveTheRevert(String cli) {
    add(cli, "demo");
    box.run("use-local --cli " + cli).ok();

    assertThat(starts(cli, checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly("own ");
    revertAfterItsOwnWrite(cli);
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode", "copilot", "qwen", "grok", "pi"})
  void aLinkedConfigIsRevertedWhateverTheCliDoesToTheLink(String cli) throws IOException {
    add(cli, "demo");
    Path config =
        InstalledAgent.locate(
                BuiltInAgents.registry().named(cli).orElseThrow(), new Host(box.env, box.cwd))
            .config();
    Path dotfile = Files.move(config, box.root.resolve("dotfile"));
    box.link(config.toString(), dotfile);
    box.run("use-local --cli " + cli).ok();
    add(cli, "second");
    box.run("revert").ok();
    assertThat(box.read(config.toString())).contains("second").doesNotContain(checkout);
    assertThat(dotfile).content().contains(release).doesNotContain(checkout);
    // copilot lists names alone.
    Run listed = cli.equals("copilot") ? cli(cli, "mcp", "get", "demo") : cli(cli, "mcp", "list");
    assertThat(listed.ok().all()).contains(release).doesNotContain(checkout);
    assertThat(cli(cli, "mcp", "list").ok().all()).contains("demo", "second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"env = { A = '1' }", "cwd = '/'", "env_vars = ['A']", "args = []"})
  void codexLoadsWhatARevertLeavesAndNotWhatItTookOut(String setting) {
    String remote = "[mcp_servers.demo]\nurl = 'http://127.0.0.1:1/mcp'\n";
    box.write(CODEX, remote);
    box.run("use-local --cli codex").ok();
    box.write(CODEX, box.read(CODEX) + setting + "\n");
    box.run("revert").ok();
    assertThat(cli("codex", "mcp", "get", "demo").ok().out()).contains("http://127.0.0.1:1/mcp");
    box.write(CODEX, remote + setting);
    assertThat(cli("codex", "mcp", "get", "demo").expect(1).err()).contains("is not supported");
    box.run("doctor --cli codex").expect(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "claude|true|{repo}/.mcp.json|ENTRY||",
        "claude|false|{repo}/.mcp.json|ENTRY|{repo}/.claude/settings.local.json|{'enabledMcpjsonServers':['demo']}",
        "claude|false|.claude/settings.json|{'allowedMcpServers':[{'serverCommand':['old']}]}||",
        "codex|false|.codex/config.toml|mcp_servers.demo = { command = 'x', enabled = false }||",
        "gemini|false|{repo}/.gemini/settings.json|ENTRY||",
        "gemini|false|.gemini/settings.json|{'mcp':{'excluded':['demo']}}||",
        "gemini|false|.gemini/settings.json|{'a':1,}||",
        "gemini|false|.gemini/mcp-server-enablement.json|{'demo':{'enabled':false}}||",
        "opencode|false|.config/opencode/opencode.json|{'mcp':{'demo':{'enabled':false}}}|.config/opencode/opencode.jsonc|{}",
        "opencode|false|{repo}/opencode.json|{'mcp':{'demo':{'type':'local','command':['demo-mcp']}}}||",
        "copilot|true|{repo}/.mcp.json|ENTRY||",
        "copilot|false|{repo}/.mcp.json|ENTRY|.copilot/config.json|{'trustedFolders':['{repo}']}",
        "copilot|false|.copilot/settings.json|{'disabledMcpServers':['demo']}||",
        "qwen|false|{repo}/.qwen/settings.json|ENTRY||",
        "grok|true|{repo}/.mcp.json|ENTRY|.grok/trusted_folders.toml|folders.'{repo}' = { trusted ="
            + " true }",
        "grok|false|{repo}/.grok/config.toml|mcp_servers.demo.command = 'demo-mcp'||",
        "grok|false|.grok/config.toml|disabled_mcp_servers = ['demo']||",
        "pi|true|{repo}/.pi/mcp.json|ENTRY||",
        "pi|false|{repo}/.pi/mcp.json|ENTRY|.pi/agent/trust.json|{'{repo}':true}",
        "pi|false|{repo}/.pi/mcp.json|{'mcpServers':{'demo':{'enabled':false}}}|.pi/agent/trust.json|{'{repo}':true}"
      })
  void statusAgreesWithTheCli(
      String cli, boolean runs, String file, String text, String secondFile, String secondText) {
    UnaryOperator<String> fill =
        s ->
            s.replace("{repo}", box.repo.toString())
                .replace("ENTRY", "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    box.write(fill.apply(file), fill.apply(text));
    if (secondFile != null) {
      box.write(fill.apply(secondFile), fill.apply(secondText));
    }
    box.run("use-local --scope user --cli " + cli).ok();

    assertThat(effective(cli)).isEqualTo(runs);
    assertThat(starts(cli, checkout)).isEqualTo(runs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"codex", "opencode", "grok", "pi"})
  void anEscapedValueArrivesAsItWasGiven(String cli) {
    box.run("use-local --cli " + cli + " --env P=!a$HOME{env:HOME} -- /b${HOME}{env:HOME}").ok();
    assertThat(starts(cli, checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly("/b${HOME}{env:HOME} !a$HOME{env:HOME}");
  }

  @Test
  void codexPassesOnWhatThePreflightDoes() {
    Stream.of("LOGNAME", "USER", "TZ", "TERM", "OTHER", "MY_TOKEN")
        .forEach(name -> box.env.put(name, "x"));
    box.env.putAll(Map.of("LC_ALL", "C", "SHELL", "/bin/sh"));
    Supplier<List<String>> received =
        () ->
            box.read(checkout + ".env")
                .lines()
                .map(line -> line.replaceFirst("=.*", ""))
                .filter(box.env::containsKey)
                .sorted()
                .toList();
    box.run("use-local --cli codex").ok();
    List<String> inPreflight = received.get();
    assertThat(starts("codex", checkout)).isTrue();
    assertThat(received.get()).isEqualTo(inPreflight);
  }

  @Test
  void theSwapThatIsRefusedWouldIndeedStopCodex() {
    String trust = "projects.'" + box.repo + "'.trust_level = 'trusted'\n";
    box.write(CODEX, trust);
    box.inRepo(".codex/config.toml", "mcp_servers.demo.url = 'http://127.0.0.1:1'");
    box.run("use-local --cli codex").expect(1);
    cli("codex", "mcp", "get", "demo").ok();
    box.write(CODEX, trust + "mcp_servers.demo.command = 'x'");
    assertThat(cli("codex", "mcp", "get", "demo").exit()).isNotZero();
  }

  @Test
  void claudesProjectEntryMakesGrokAskForTrust() {
    assertThat(box.run("use-local --cli claude,grok").ok().err())
        .contains("grok: ", "until the folder is trusted");
    assertThat(starts("grok", checkout)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"user", "project"})
  void grokRunsClaudesEntryWhenItHasNone(String scope) {
    box.write(".grok/trusted_folders.toml", "folders.'" + box.repo + "' = { trusted = true }");
    box.run("use-local --cli claude --scope " + scope).ok();
    assertThat(box.run("status --json --cli grok").rows("entries", "command", "effective"))
        .containsExactly(checkout + " true");
    assertThat(starts("grok", checkout)).isTrue();
  }

  @Test
  void neitherClaudeNorMcpswapLosesAWriteToTheOther() {
    add("claude", "demo");
    String loop =
        "for i in $(seq 12); do claude mcp add --scope user added$i -- true || exit 1; done";
    int rounds = 0;
    try (Running claude = box.start(offline("sh", "-c", loop))) {
      for (; claude.process.isAlive(); rounds++) {
        box.run("use-local --cli claude --scope user --no-preflight").ok();
        LockSupport.parkNanos(20_000_000);
        assertThat(box.run("revert --json").ok().rows("results", "outcome"))
            .containsExactly("restored");
        LockSupport.parkNanos(20_000_000);
      }
      claude.finish().ok();
    }
    assertThat(rounds).isGreaterThan(12);
    assertThat(box.at(CLAUDE, "mcpServers").members()).hasSize(13);
    assertThat(box.at(CLAUDE, "mcpServers", "demo", "command").string()).contains(release);
  }

  @Test
  void codexDropsTheServerWhoseDiscoveryThePreflightRefuses() {
    String flawed =
        box.server(
            "flawed",
            "DISCOVER='\"result\":"
                + json(
                    "{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}},'resultType':'complete'}")
                + "'\nread() { command read \"$@\" && echo \"$line\" >>\"$0.seen\"; }");
    box.run("use-local --cli codex --command " + flawed).expect(1);
    box.run("use-local --no-preflight --cli codex --command " + flawed).ok();
    box.write(Path.of(flawed + ".seen"), "");
    assertThat(starts("codex", flawed)).isTrue();
    assertThat(box.read(flawed + ".seen")).contains("server/discover").doesNotContain("tools/list");
  }
}

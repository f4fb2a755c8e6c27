package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorTest extends Sandboxed {
  /** The checks that did not pass. */
  private List<String> findings(String options) {
    Map<String, String> before = box.tree();
    Run run = box.run("doctor --json " + options);
    List<String> rows = run.rows("checks", "level", "id", "cli");
    assertThat(run.exit()).isEqualTo(rows.stream().anyMatch(row -> row.startsWith("fail")) ? 1 : 0);
    assertThat(run.rows("checks", "level", "fix")).doesNotContain("fail ", "warn ");
    assertThat(box.tree()).isEqualTo(before);
    return rows.stream().filter(row -> !row.startsWith("ok")).toList();
  }

  @Test
  void allIsWellOnlyOnceAServerHasAnswered() {
    String server = box.server("toy", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'toy'");
    assertThat(box.run("doctor --server demo --cli codex,pi").ok().out())
        .doesNotContain("All is well")
        .endsWith("add --connect for that.\n")
        .hasLineCount(3);
    assertThat(box.starts(server)).isEmpty();
    assertThat(box.run("doctor --server demo --cli codex,pi --connect").ok().out())
        .isEqualTo(
            """
            ok:      demo  codex: the server answers: toy 1.2, 1 tool
            All is well. Checked: 1 entry in the configs of 2 agents, of which 1 answered.
            Not checked: what the tools do when they are called.
            """);
    assertThat(box.run("doctor --connect --cli pi").ok().out()).doesNotContain("All is well");
  }

  @Test
  void whatIsUnknownOrUnreadableIsNeverWell() {
    box.server("toy", "");
    box.write(".cursor/mcp.json", "{'mcpServers':{'demo':{'command':'toy'}}}");
    assertThat(box.run("doctor --connect --cli cursor").ok().out())
        .contains("answers", "marked as unknown")
        .doesNotContain("All is well");

    box.program("codex", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'toy'");
    box.write(".config/zed/settings.json", "{");
    assertThat(findings("--connect --server demo"))
        .containsExactly("warn config zed", "unknown layers cursor");
  }

  @Test
  void aNameThatMatchesNothingIsAnErrorWithTheNearestNames() {
    box.write(
        CODEX,
        """
        [mcp_servers]
        github.command = 'cat'
        notes.command = 'cat'
        zz.command = 'cat'
        nodes.command = 'cat'
        """);
    assertThat(box.run("doctor --cli codex --server Note").expect(1).out())
        .contains("the nearest names are notes, nodes, zz");
    assertThat(box.run("status --cli codex --server githbu").ok().out())
        .contains("the nearest names are github");
  }

  @Test
  void outsideAProjectEveryServerOfEveryAgentGetsARow() {
    box.server("toy", "");
    box.program("dead", "echo 'Error: no database' >&2; echo '    at main' >&2; exit 3");
    box.write(CODEX, "[mcp_servers]\nnotes.command = 'toy'\ndb.command = 'dead'");
    box.write(
        CLAUDE,
        "{'mcpServers':{'notes':{'command':'toy'},'db':{'command':'dead'}},'projects':{'"
            + box.repo
            + "':{'mcpServers':{'own':{'command':'toy'}}},'/gone':{'mcpServers':{'lost':{'command':'toy'}}}}}");
    box.cwd = box.home;
    assertThat(box.run("doctor").ok().out().lines().filter(line -> line.startsWith("ok:")))
        .hasSize(3);
    assertThat(box.run("doctor --connect").expect(1).out().lines().toList())
        .startsWith(
            "fail:    db     claude, codex: the server exited with status 3 before it answered"
                + " initialize: Error: no database",
            "         fix: see to what the server reports; the entry is in "
                + box.home.resolve(CLAUDE)
                + ", "
                + box.home.resolve(CODEX),
            "ok:      notes  claude, codex: the server answers: toy 1.2, 1 tool",
            "ok:      own (for " + box.repo + ")  claude: the server answers: toy 1.2, 1 tool");
  }

  @Test
  void aRepositorysOwnEntryIsNotStartedUntilItIsTrusted() {
    String server = box.server("toy", "");
    box.write(GEMINI, "{}");
    box.inRepo(".gemini/settings.json", "{'mcpServers':{'demo':{'command':'toy'}}}");
    box.inRepo(".mcp.json", "{'mcpServers':{'demo':{'command':'toy'}}}");
    assertThat(box.run("doctor --connect --cli gemini,claude").out())
        .contains("until the folder is trusted", "until it is approved");
    assertThat(box.starts(server)).isEmpty();
  }

  @Test
  void itWorksWithEverythingBroken() {
    box.write(CLAUDE, "{");
    box.write(GEMINI, "\uFEFF{}");
    box.write(".qwen/settings.json", "{'a':[1,]}");
    box.write(".copilot/mcp-config.json", "{}");
    box.write(".pi/agent/mcp.json", "{} // c");
    box.write(STATE + "/state.json", "?");
    box.inRepo("package.json", "{");
    assertThat(findings("--cli claude,gemini,qwen,copilot,pi"))
        .containsExactly(
            "fail state null",
            "unknown leftovers null",
            "fail config claude",
            "fail config-rejected gemini",
            "fail config-rejected qwen",
            "fail config-rejected copilot",
            "fail config-rejected pi");
    box.write(".pi/agent/npm/node_modules/pi-mcp-adapter/package.json", "{}");
    assertThat(findings("--cli pi")).doesNotContain("fail config-rejected pi");
  }

  @Test
  void swapsAreListedWithWhatBecameOfThem() throws IOException {
    box.write(CODEX, "a = 1\n");
    box.swap("--cli codex,pi,qwen").ok();
    long longAgo = Instant.now().minus(Duration.ofDays(3)).getEpochSecond();
    box.write(
        STATE + "/state.json",
        box.read(STATE + "/state.json").replaceAll("(\"since\": )\\d+", "$1" + longAgo));
    Files.delete(box.backups().get(0));
    box.edit(".pi/agent/mcp.json", "/bin/cat", "/bin/ls");
    box.write(".qwen/settings.json", "{}");

    assertThat(findings(""))
        .contains(
            "warn missing-backup codex",
            "warn outstanding codex",
            "fail conflict pi",
            "warn not-applied qwen",
            "warn disagreement null");
    assertThat(box.run("doctor").out())
        .contains("swapped 3 days ago")
        .contains("fix: mcpswap revert --cli pi --server demo --scope user --force");
  }

  @Test
  void entriesThatCannotRunAreFound() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'no-such-program'");
    box.write(
        ".qwen/settings.json", "{'mcpServers':{'demo':{'command':'node','args':['/gone/i.js']}}}");
    box.write(".pi/agent/mcp.json", "{'mcpServers':{'demo':{'command':'cat','enabled':false}}}");
    box.swap("--cli gemini").ok();
    box.inRepo(".gemini/settings.json", "{'mcpServers':{'demo':{'command':'cat'}}}");
    assertThat(findings("--server demo --cli codex,qwen,pi,gemini"))
        .contains(
            "fail command codex", "fail checkout qwen", "warn disabled pi", "fail shadowed gemini");
  }

  @Test
  void aPathThatItsLauncherCompletesIsNotGone() {
    box.program("node", "");
    box.inRepo("index.js", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'node'\nargs = ['" + box.repo + "/index']");
    assertThat(findings("--server demo --cli codex")).isEmpty();
  }

  @Test
  void aStaleBuildAndAVanishedCheckoutAreFound() {
    box.program("npm", "");
    box.program("node", "");
    box.inRepo("package.json", "{'name':'demo','bin':'dist/i.js','scripts':{'build':'tsc'}}");
    Path source = box.inRepo("src/i.ts", "");
    Path built = box.inRepo("dist/i.js", "");
    box.run("use-local --cli codex --no-build --no-preflight").ok();
    assertThat(findings("--cli codex")).containsExactly("unknown stale-build codex");
    box.run("use-local --cli codex --no-preflight").ok();
    assertThat(findings("--cli codex")).isEmpty();

    assertThat(source.toFile().setLastModified(built.toFile().lastModified() + 5000)).isTrue();
    assertThat(findings("--cli codex")).as("a file that was only touched").isEmpty();

    box.inRepo("src/prompt.txt", "edited");
    assertThat(findings("--cli codex")).contains("warn stale-build codex");

    ScratchFolder.deleteTree(box.repo);
    box.cwd = box.home;
    assertThat(findings("--cli codex")).contains("fail checkout codex");
  }

  @Test
  void anotherNameForThisRepositoryIsFound() {
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.write(CODEX, "[mcp_servers.mine]\ncommand = 'npx'\nargs = ['demo-mcp']");
    assertThat(findings("--cli codex --server demo"))
        .containsExactly("fail server null", "warn other-name codex");
    assertThat(box.run("doctor --cli codex").out()).containsPattern("ok: +mine ");
  }

  @Test
  void leftoversAndKeysAreReportedWithCare() {
    box.write(STATE + "/backups/lost.bak", "");
    box.write(".cache/mcpswap/checkouts/a-pr1-0123456789ab/f", "");
    box.write(CODEX + ".bak.mcp-swap-20260101", "");
    box.env.put("OPENAI_API_KEY", "FAKE");
    assertThat(findings("--cli codex"))
        .containsExactly(
            "warn untracked-backup null",
            "warn unused-checkout null",
            "warn api-key codex",
            "warn old-backup codex");
    assertThat(box.run("doctor --cli codex").out())
        .contains("may be the only copy")
        .doesNotContain("FAKE", "safe");
  }

  @Test
  void anOldPiNeedsItsAdapter() {
    box.program("pi", "echo 0.74.2");
    assertThat(findings("--cli pi")).containsExactly("warn adapter pi");
    assertThat(box.run("detect").out()).contains("pi-mcp-adapter");
    box.program("pi", "echo 1.10.0");
    assertThat(findings("--cli pi")).isEmpty();
  }

  @Test
  void connectingReportsStartUpStdoutAndProtocol() {
    box.server("slow", "sleep 0.3; echo booting; other() { exit 1; }");
    box.server(
        "modern",
        "INITIALIZE='\"error\":{\"code\":-32022,\"message\":\"no\"}';"
            + " DISCOVER='\"result\":{\"supportedVersions\":[\"2026-07-28\"]}'");
    box.program("dead", "echo 'last words' >&2");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'slow'\nstartup_timeout_sec = 0.1");
    box.write(".qwen/settings.json", "{'mcpServers':{'demo':{'command':'modern'}}}");
    box.write(".pi/agent/mcp.json", "{'mcpServers':{'demo':{'command':'dead'}}}");
    String options = "--connect --server demo --cli codex,qwen,pi";

    assertThat(findings(options))
        .contains(
            "fail startup codex",
            "warn stdout codex",
            "warn protocol codex",
            "fail protocol qwen",
            "fail connect pi");
    assertThat(box.run("doctor --verbose " + options).out())
        .contains(
            "toy 1.2, 1 tool",
            "speaks 2025-06-18",
            "shuts out gemini, grok, opencode, pi, qwen",
            "last words");
  }

  @Test
  void whatWorksOrIsSwitchedOffIsNoFault() {
    box.server("toy", "");
    box.program("node", "exec toy");
    box.write(
        CODEX,
        """
        [mcp_servers]
        shell = { command = 'sh', args = ['-c', 'node ~/s.js'] }
        odd = { command = 'node', args = ['/not/there.js'] }
        off = { command = 'node', args = ['/gone.js'], enabled = false }
        password = { command = 'toy', env = { DB_PASSWORD = '$ECRET_FAKE9' } }
        """);
    assertThat(box.run("doctor --connect").ok().out())
        .contains("All is well", "switched off")
        .doesNotContain("FAKE");
  }

  @Test
  void aBadEntryIsFoundWhereverItStandsAndFromAProjectThatOnlyUsesIt() {
    Path app = box.write("app/package.json", "{'name':'app'}").getParent();
    box.write("app/.mcp.json", "{'mcpServers':{'db':{'command':'nope'}}}");
    box.write(
        CLAUDE,
        "{'mcpServers':{'text':'node x','fine':{'command':'cat'}},'projects':{'"
            + app
            + "':{'enabledMcpjsonServers':['db']}}}");
    box.inRepo(".mcp.json", "{'servers':{'key':{'command':'cat'}}}");
    assertThat(box.run("doctor --cli claude").expect(1).out())
        .contains(
            "mcpServers.text", "nope was not found", "does not read servers.key", "ok:      fine");
    box.inRepo(".mcp.json", "{'mcpServers':{'typo':{'cmd':'cat'}}}");
    assertThat(box.run("doctor --cli claude").out()).contains("neither a command nor a URL");
    box.cwd = app;
    assertThat(box.run("doctor --cli claude").expect(1).out()).contains("nope was not found");
  }
}

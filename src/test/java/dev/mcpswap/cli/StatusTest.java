package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules here are checked against the real agents in the tests tagged "real". */
class StatusTest extends Sandboxed {
  private static final String ENTRY = "{'mcpServers':{'demo':{'command':'other'}}}";
  private static final String TOML_ENTRY = "[mcp_servers.demo]\ncommand = 'other'";

  private Value own(String cli) {
    return box.run("status --json --server demo --scope user --cli " + cli)
        .ok()
        .json()
        .get("entries")
        .items()
        .get(0);
  }

  private void assertRuns(String cli) {
    assertThat(own(cli).get("effective")).as(Json.compact(own(cli))).isEqualTo(Value.of(true));
  }

  private void assertBlocked(String cli, String note) {
    assertThat(own(cli).get("effective")).isEqualTo(Value.of(false));
    assertThat(String.join("\n", own(cli).get("notes").stringItems())).contains(note);
  }

  @ParameterizedTest
  @CsvSource({
    "uvx demo,unpinned",
    "uvx demo==1.0,pinned",
    "uvx demo@1.0,pinned",
    "uvx demo>=1,unpinned",
    "npx -y @a/demo@latest,unpinned",
    "npx -y @a/demo@1.2.3,pinned",
    "npx demo@1,unpinned",
    "docker run demo:1.2,pinned",
    "docker run demo:python3-latest,unpinned",
    "docker run h:5000/demo,unpinned",
    "uvx --from git+https://h/a@refs/pull/7/head demo,pr",
    "npx -y git+https://h/a#pull/7/head,pr",
    "uvx --from git+https://h/a@0123abc demo,pinned",
    "uv run --project /src/demo demo,local",
    "uvx --from /src/demo demo,local",
    "node /src/demo/dist/i.js,local",
    "/src/demo/target/debug/demo,local",
    "npx files /src,unpinned",
    "npx mcp-remote https://h,remote",
    "/usr/bin/demo,other",
    "node /usr/lib/node_modules/demo/i.js,other"
  })
  void sourcesAreToldApart(String line, String source) {
    box.write(
        OPENCODE,
        "{'mcp':{'demo':{'type':'local','command':"
            + Json.compact(Value.strings(List.of(line.split(" "))))
            + "}}}");
    assertThat(own("opencode").get("source").string()).contains(source);
  }

  @Test
  void theTableIsAlignedAndOneBrokenConfigHidesNoOther() {
    box.trustEveryFolderInGemini();

    box.write(GEMINI, "{'mcpServers':{'demo':{'command':'a','url':'http://h/?k=v'}}}");
    box.write(CLAUDE, "{");
    box.swap("--cli codex").ok();

    Run run = box.run("status --server demo --cli claude,codex,gemini,pi").expect(1);

    assertThat(run.out())
        .startsWith(
            """
            SERVER  SOURCE  SWAP    EFFECTIVE  AGENTS
            demo    local   active  yes        codex
              /bin/cat
            demo    remote  -       yes        gemini
              http://h/?k=***
            demo    none    -       -          pi
            """)
        .contains("http://h/?k=***");
    assertThat(run.err()).contains(".claude.json: line 1, column 2");
  }

  @Test
  void outsideARepositoryEverySwapIsShown() {
    box.swap("--cli codex").ok();
    box.swap("--cli claude --server other").ok();
    box.cwd = box.home;
    assertThat(box.run("status --json").ok().rows("entries", "cli", "server", "effective"))
        .containsExactly("codex demo true", "claude other true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "claude|.mcp.json|{repo}/.claude/settings.local.json|{'enabledMcpjsonServers':['demo']}",
        "codex|.codex/config.toml|.codex/config.toml|projects.'{repo}'.trust_level = 'trusted'",
        "copilot|.github/mcp.json|.copilot/config.json|{'trustedFolders':['{root}']}",
        "pi|.pi/mcp.json|.pi/agent/trust.json|{'{root}':true}"
      })
  void aProjectFileShadowsOnceItIsTrusted(
      String cli, String projectFile, String trustFile, String trust) {
    UnaryOperator<String> fill =
        text -> text.replace("{repo}", box.repo.toString()).replace("{root}", box.root.toString());
    box.inRepo(projectFile, projectFile.endsWith("toml") ? TOML_ENTRY : ENTRY);
    box.swap("--scope user --cli " + cli).ok();
    assertRuns(cli);

    box.write(
        fill.apply(trustFile),
        fill.apply(trust) + "\n" + FileContents.readOrEmpty(box.home.resolve(trustFile)));

    assertBlocked(cli, ".demo in " + box.repo.resolve(projectFile));
    assertThat(box.swap("--scope user --cli " + cli).ok().err())
        .contains("will not take effect: shadowed by");
  }

  @ParameterizedTest
  @CsvSource({
    "gemini,.gemini/settings.json,shadowed",
    "cursor,.cursor/mcp.json,shadowed",
    "qwen,.mcp.json,nothing runs",
    "grok,.grok/config.toml,nothing runs"
  })
  void someProjectFilesShadowWithoutTrust(String cli, String projectFile, String note) {
    box.trustEveryFolderInGemini();

    box.swap("--cli " + cli).ok();
    assertRuns(cli);
    box.inRepo(projectFile, projectFile.endsWith("toml") ? TOML_ENTRY : ENTRY);
    assertBlocked(cli, note);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "claude|.claude/settings.json|{'deniedMcpServers':[{'serverName':'demo'}]}|deniedMcpServers",
        "claude|.claude/settings.json|{'allowedMcpServers':[{'serverName':'demo'},{'serverCommand':['old']}]}|allowedMcpServers",
        "claude|.claude.json|{'projects':{'{repo}':{'disabledMcpServers':['demo']}}}|disabledMcpServers",
        "gemini|.gemini/settings.json|{'mcp':{'excluded':['demo']}}|mcp.excluded",
        "gemini|.gemini/settings.json|{'mcp':{'allowed':['other']}}|mcp.allowed",
        "gemini|.gemini/mcp-server-enablement.json|{'demo':{'enabled':false}}|demo.enabled",
        "gemini|.gemini/settings.json|{'a':1,}|trailing comma",
        "qwen|.qwen/settings.json|{'mcp':{'excluded':['de*']}}|mcp.excluded",
        "copilot|.copilot/settings.json|{'disabledMcpServers':['demo']}|disabledMcpServers",
        "copilot|.copilot/mcp-config.json|{'mcpServers':{'demo':{'command':'a','disabled':true}}}|demo.disabled",
        "grok|.grok/config.toml|disabled_mcp_servers = ['demo']|disabled_mcp_servers",
        "codex|.codex/config.toml|mcp_servers.demo.enabled = false|demo.enabled",
        "codex|.codex/config.toml|mcp_servers.x = { command = 'a', url = 'u' }|url beside",
        "pi|.pi/agent/mcp.json|{'mcpServers':{'demo':{'command':'a','env':{'N':1}}}}|not a string"
      })
  void whatTurnsAServerOffIsNamed(String cli, String file, String text, String note) {
    box.write(file, text.replace("{repo}", box.repo.toString()));
    assertThat(box.swap("--scope user --cli " + cli).ok().err()).contains("will not take effect");
    assertBlocked(cli, note.replace("url beside", "`url` beside"));
  }

  @Test
  void opencodeMergesItsLayers() {
    box.write(
        ".config/opencode/config.json",
        "{'mcp':{'demo':{'type':'remote','url':'u','timeout':1,'environment':{'A':'a'}}}}");
    box.write(OPENCODE, "{}");
    box.swap("--cli opencode").ok();
    assertRuns("opencode");
    assertThat(own("opencode").get("notes").stringItems().get(0))
        .contains("timeout, environment.A from", "config.json");

    box.env.put("OPENCODE_CONFIG_CONTENT", json("{'mcp':{'demo':{'command':['x']}}}"));
    assertBlocked("opencode", "shadowed by mcp.demo in $OPENCODE_CONFIG_CONTENT");
  }

  @Test
  void aSwapThatWouldStopCodexFromLoadingIsRefused() {
    String config = "projects.'" + box.repo + "'.trust_level = 'trusted'\n";
    box.write(CODEX, config);
    box.inRepo(".codex/config.toml", "[mcp_servers.demo]\nurl = 'http://h'");
    assertThat(box.swap("--cli codex").expect(1).err())
        .contains("refused", "`url` beside `command`", box.repo + "/.codex/config.toml");
    assertThat(box.read(CODEX)).isEqualTo(config);
  }

  @Test
  void anEntryFromAnotherLayerIsWhatIsReported() {
    box.write(CLAUDE, ENTRY);
    assertThat(
            box.run("status --json --server demo --cli grok")
                .rows("entries", "config", "command", "effective"))
        .containsExactly(box.home.resolve(CLAUDE) + " other true");
  }

  @Test
  void anUntrustedFolderBlocksAndWhatIsNotKnownIsANote() {
    box.swap("--cli gemini,cursor").ok();
    assertBlocked("gemini", "until the folder is trusted");
    assertThat(own("cursor").get("notes").stringItems())
        .singleElement()
        .asString()
        .startsWith("not known");
    box.write(".gemini/trustedFolders.json", "{'" + box.home + "':'TRUST_PARENT'}");
    assertRuns("gemini");
    assertThat(own("gemini").get("notes").items()).isEmpty();
  }

  @Test
  void aSwapForClaudeCanKeepGrokFromRunningItsOwnEntry() {
    box.write(".grok/config.toml", TOML_ENTRY);
    assertRuns("grok");
    box.swap("--cli claude").ok();
    assertBlocked("grok", "because it also reads " + box.home.resolve(CLAUDE));
  }

  @Test
  void aSwapForClaudeEndsQwensApprovalOfTheSameFile() {
    box.inRepo(".mcp.json", ENTRY);
    Path approval =
        box.write(".qwen/mcpApprovals.json", "{'" + box.repo + "':{'demo':{'status':'approved'}}}");
    assertThat(approval.toFile().setLastModified(System.currentTimeMillis() - 60_000)).isTrue();
    String status = "status --json --server demo --cli qwen";
    assertThat(box.run(status).rows("entries", "effective")).containsExactly("true");
    box.swap("--cli claude --project-files").ok();
    assertThat(box.run(status).rows("entries", "effective")).containsExactly("false");
    assertThat(approval.toFile().setLastModified(System.currentTimeMillis())).isTrue();
    assertThat(box.run(status).rows("entries", "effective")).containsExactly("true");
  }

  @Test
  void aSwapShowsItsFolderBranchAndAgeAndWhetherItIsAnotherCheckoutOrGone() {
    box.program("node", "");
    box.inRepo("package.json", "{'name':'demo','bin':'i.js'}");
    box.inRepo("i.js", "");
    box.publish("refs/heads/main");
    box.git(box.repo, "worktree add -q -b fix/it ../linked");
    Path linked = box.root.resolve("linked");
    box.cwd = linked;
    String swap = "use-local --no-build --no-preflight --cli claude,codex";
    assertThat(box.run(swap).ok().out()).contains("applies to the whole repository " + box.repo);
    assertThat(box.run("status --cli claude,codex").out())
        .contains(
            "demo was swapped to " + linked + " (now on branch fix/it) less than a minute ago.",
            "applies to the whole repository")
        .doesNotContain("another checkout");

    box.cwd = box.repo;
    assertThat(box.run("status --cli claude,codex").out())
        .contains("codex: it runs another checkout, " + linked);
    assertThat(linked.resolve("i.js").toFile().delete()).isTrue();
    assertThat(box.run("status --cli codex").out())
        .containsPattern("active +broken")
        .contains(linked + "/i.js, which is gone");
  }
}

package dev.mcpswap.launch.start;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.DotEnv;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each agent brings to a launch. SessionsTest holds the same against the real ones. */
class LaunchTest extends Sandboxed {
  private static final String CURSOR = ".cursor/mcp.json";

  /** Swaps to a server that logs {@code shown} as its arguments, and returns that. */
  private String received(String cli, String shown) {
    String server = box.server("toy", "set -- \"" + shown + "\"");
    box.inRepo(".mcpswap.toml", "command = 'toy'");
    box.run("use-local --server demo --cli " + cli).ok();
    return box.starts(server).get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "gemini|.gemini/.env|file shell file",
        "gemini|../demo-mcp/.env|file shell file",
        "gemini|../.env|file shell file",
        "qwen|.qwen/.env|file shell file",
        "qwen|.qwen/settings.json|file shell file",
        "claude|.claude/settings.json|file file file",
        "claude|../demo-mcp/.claude/settings.local.json|file file ${A}",
        "claude|.env|` shell ${A}`",
        "codex|.codex/.env|file file "
      })
  void anAgentsOwnFilesReachTheServerAndTheEntry(String cli, String file, String expected) {
    String servers = "'mcpServers':{'demo':{'command':'a','env':{'C':'${A}'}}}";
    box.env.put("B", "shell");
    box.write(CODEX, "mcp_servers.demo = { command = 'a', env_vars = ['A', 'B'] }");
    for (String config : new String[] {CLAUDE, GEMINI, ".qwen/settings.json"}) {
      box.write(config, "{" + servers + "}");
    }
    box.write(
        file,
        file.endsWith(".env")
            ? "A=file\nB=file"
            : "{'env':{'A':'file','B':'file'}," + servers + "}");
    assertThat(received(cli, "$A $B $C").stripTrailing()).isEqualTo(expected);
  }

  @Test
  void geminiReadsOnlyTheNearestFileEvenIfThatIsAFolder() {
    box.write(".gemini/.env", "A=far");
    box.inRepo(".env/pyvenv.cfg", "");
    assertThat(received("gemini", "[$A]")).isEqualTo("[]");
  }

  @Test
  void theTwoDialectsOfDotEnvDifferInCommentsAndVariables() {
    String text = "# X=1\r\nexport A = a#b #c\r\nB='${A}\n#'\nC=\"${A}\\n$K\" # d\nnonsense\nD=\n";
    assertThat(DotEnv.plain(text))
        .isEqualTo(Map.of("A", "a", "B", "${A}\n#", "C", "${A}\n$K", "D", ""));
    assertThat(DotEnv.substituting(text, Map.of("K", "k")))
        .isEqualTo(Map.of("A", "a#b", "B", "${A}\n#", "C", "a#b\nk", "D", ""));
  }

  @Test
  void whatAnAgentLoadsIsScrubbed() {
    box.write(".qwen/.env", "PLAIN=Zq81xFAKE77");
    String server = box.server("toy", "echo \"got $PLAIN\" >&2; exit 1");
    assertThat(box.run("use-local --cli qwen --command " + server).expect(1).all())
        .contains("got ***");
  }

  @Test
  void aPullRequestsNoticeNamesTheLoadedKeysThatItGets() {
    box.inRepo(".mcpswap.toml", "command = ['sh', '{repo}/server.sh']");
    box.inRepo("server.sh", Sandbox.serverLoop());
    box.publish("refs/pull/7/head");
    box.write(".gemini/.env", "REGION=x\nMY_TOKEN=y");
    assertThat(box.run("use-local --cli gemini --pr 7").ok().err())
        .contains("these env keys: REGION\n");
  }

  @ParameterizedTest
  @CsvSource({
    "gemini,DATABASE_URL,x,false",
    "gemini,PROXY,http://u:p@h,false",
    "gemini,PROXY,http://h,true",
    "gemini,GIT_CONFIG_KEY_0,x,true",
    "codex,SSL_CERT_FILE,x,true",
    "codex,NODE_EXTRA_CA_CERTS,x,true",
    "cursor,LANG,C,false",
    "cursor,LOGNAME,x,true"
  })
  void eachAgentPassesOnItsOwnChoice(String cli, String name, String value, boolean passed) {
    box.env.put(name, value);
    assertThat(received(cli, "[$" + name + "]")).isEqualTo(passed ? "[" + value + "]" : "[]");
  }

  @Test
  void aVariableThatGeminiIgnoresInAnEntryIsNamed() {
    String server = box.server("toy", "[ -n \"$PYTHONPATH\" ] || exit 1");
    Run run = box.run("use-local --json --cli gemini,qwen --env PYTHONPATH=/x --command " + server);
    assertThat(run.expect(1).rows("results", "cli", "outcome"))
        .containsExactly("gemini failed", "qwen added");
    assertThat(run.out()).contains("gemini ignores PYTHONPATH in an entry");
  }

  @ParameterizedTest
  @CsvSource({"cursor,.cursor/mcp.json", "agy,.gemini/config/mcp_config.json"})
  void theEntrysFolderIsUsed(String cli, String config) {
    box.write(config, "{'mcpServers':{'demo':{'command':'a','cwd':'" + box.home + "'}}}");
    assertThat(received(cli, "$PWD")).isEqualTo(box.home.toString());
  }

  @Test
  void cursorSplitsACommandWithoutArgumentsAndExpandsIt() {
    box.env.put("A", "a");
    box.write(
        CURSOR,
        "{'mcpServers':{'demo':{'command':'npx -y demo-mcp \\'b c\\' ${A} ${U:-d} ${env:U}"
            + " ~/x'}}}");
    assertThat(received("cursor", "$#: $*")).isEqualTo("5: b c a d ${env:U} " + box.home + "/x");
  }

  @Test
  void aProgramWithASpaceIsQuotedForCursor() {
    String server = box.server("my toy", "");
    box.run("use-local --cli cursor --command", server).ok();
    assertThat(box.at(CURSOR, "mcpServers", "demo", "command").string())
        .contains('"' + server + '"');
    assertThat(box.run("status --json --cli cursor").rows("entries", "command", "swap"))
        .containsExactly(server + " active");
  }

  @Test
  void aNumberInAnyEntryCostsCursorEveryServer() {
    box.write(CURSOR, "{'mcpServers':{'other':{'command':'a','env':{'PORT':1}}}}");
    assertThat(box.swap("--cli cursor").ok().err())
        .contains("will not take effect: cursor rejects", "mcpServers.other");
  }

  @Test
  void cursorsListOfDisabledServersIsRead() {
    String slug = box.repo.toString().substring(1).replaceAll("[-/_.]+", "-");
    box.write(".cursor/projects/" + slug + "/mcp-disabled.json", "['demo']");
    assertThat(box.swap("--cli cursor").ok().err())
        .containsPattern("disabled by \\S+/mcp-disabled.json");
    assertThat(box.swap("--cli cursor --server other").ok().err()).doesNotContain("disabled");
  }

  @Test
  void aLimitMayComeFromTheAgentsSettings() {
    box.write(".claude/settings.json", "{'env':{'MCP_TIMEOUT':90000}}");
    box.run("use-local --cli claude,cursor --command " + box.server("toy", "")).ok();
    assertThat(
            box.run("doctor --connect --json --cli claude,cursor").rows("checks", "cli", "message"))
        .anyMatch(row -> row.matches("claude demo .* within the limit of 90 s"))
        .anyMatch(row -> row.matches("cursor demo .* within the limit of 60 s"));
  }
}

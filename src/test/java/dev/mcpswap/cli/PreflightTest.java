package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The preflight, against real processes. */
@AnyJdk
class PreflightTest extends Sandboxed {
  private Run useLocal(String options, String prelude) {
    return box.run("use-local " + options + " --command", box.server("toy", prelude));
  }

  private String refused(String options, String prelude) {
    Map<String, String> before = box.tree();
    Run run = useLocal("--cli codex " + options, prelude).expect(1);
    assertThat(box.tree()).isEqualTo(before);
    return run.err();
  }

  @Test
  void allPagesOfToolsAreCounted() {
    String prelude =
        "tool() { printf '{\"name\":\"%s\",\"inputSchema\":{\"type\":\"object\"}}' $1; }\n"
            + "TOOLS='\"result\":{\"tools\":['$(tool a),$(tool b)'],\"nextCursor\":\"2\"}';"
            + " PAGE2='\"result\":{\"tools\":['$(tool c)']}'\n"
            + "echo '{\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\"}'\n"
            + "echo '{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"roots/list\"}'";
    assertThat(useLocal("--cli codex", prelude).ok().err())
        .containsPattern("toy 1.2, 3 tools, started in [\\d.]+ s")
        .doesNotContain("warning");
  }

  @Test
  void aServerWithoutToolsIsNotAskedForThem() {
    String prelude =
        "INITIALIZE='\"result\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{}}';"
            + " TOOLS=broken";
    assertThat(useLocal("--cli codex", prelude).ok().err())
        .contains("0 tools", "has no serverInfo");
    assertThat(useLocal("--cli codex", prelude.replace("2025", "1999")).ok().err())
        .contains("no known protocol revision");
  }

  @Test
  void pagesThatNeverEndAreRefused() {
    assertThat(refused("", "TOOLS='\"result\":{\"tools\":[],\"nextCursor\":\"2\"}'; PAGE2=$TOOLS"))
        .contains("do not end");
  }

  @Test
  void aServerOfTheNewRevisionAlonePassesWithAWarning() {
    String prelude =
        "INITIALIZE='\"error\":{\"code\":-32022,\"message\":\"no\"}'\n"
            + "DISCOVER='\"result\":{\"resultType\":\"complete\",\"ttlMs\":0,\"cacheScope\":\"private\","
            + "\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":{\"tools\":{}}}'";
    assertThat(useLocal("--cli codex", prelude).ok().err())
        .contains("1 tool,", "speaks 2026-07-28 only", "gemini");
  }

  @Test
  void eachDistinctLaunchIsProbedOnceFromAnotherFolder() {
    box.env.put("EXTRA", "1");
    useLocal("--cli claude,cursor,pi,qwen,codex", "set -- \"$PWD\"").ok();
    assertThat(box.starts(box.root + "/bin/toy"))
        .hasSize(2)
        .allSatisfy(cwd -> assertThat(cwd).startsWith(box.root + "/tmp/"));
    assertThat(box.root.resolve("tmp")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "gemini,.gemini/settings.json,$TOK ${NO:-d} pa$sword,t d pa",
    "claude,.claude.json,$TOK ${TOK} ${NO},$TOK t ${NO}",
    "qwen,.qwen/settings.json,$TOK ${TOK} $NO,t t $NO",
    "cursor,.cursor/mcp.json,${env:TOK} $TOK,t $TOK",
    "pi,.pi/agent/mcp.json,$TOK $$TOK,t $TOK",
    "pi,.pi/agent/mcp.json,!echo ran,ran"
  })
  void theEntrysEnvIsExpandedAsItsCliWould(String cli, String file, String written, String seen) {
    box.env.put("TOK", "t");
    box.write(file, "{'mcpServers':{'demo':{'command':'a','env':{'T':'" + written + "'}}}}");
    useLocal("--cli " + cli, "set -- \"$T\"").ok();
    assertThat(box.starts(box.root + "/bin/toy")).containsExactly(seen);
    assertThat(box.read(file)).contains(written);
  }

  @Test
  void aVariableThatOneCliWouldNotPassFailsOnlyThatCli() {
    box.env.put("DEMO_URL", "x");
    String prelude = "[ -n \"$DEMO_URL\" ] || { echo 'DEMO_URL is not set' >&2; exit 3; }";

    Run run = useLocal("--cli codex,pi --json", prelude).expect(1);

    assertThat(run.rows("results", "cli", "outcome")).containsExactly("codex failed", "pi added");
    assertThat(run.err()).contains("exited with status 3", "add --env DEMO_URL");
    useLocal("--cli codex --env DEMO_URL", prelude).ok();
    box.write(CODEX, "[mcp_servers.other]\ncommand = 'a'\nenv_vars = ['DEMO_URL']");
    useLocal("--cli codex --server other", prelude).ok();
  }

  @Test
  void aLineOnStdoutIsAWarningAndJunkBeforeAFrameAFailure() {
    assertThat(refused("", "printf 'booting\\033[0m'"))
        .contains("\"booting\\u001b[0m\"")
        .doesNotContain("\033");
    assertThat(useLocal("--cli codex", "echo booting").ok().err())
        .contains("warning", "\"booting\"");
  }

  @Test
  void aFailureIsToldInTheServersOwnWords() {
    assertThat(refused("", "read l; echo '{\"id\":1,\"result\":null}'; read l"))
        .contains("{\"id\":1,\"result\":null}");
    assertThat(refused("", "INITIALIZE='\"error\":{\"code\":1,\"message\":\"no database\"}'"))
        .contains("no database");
    assertThat(refused("", "printf 'bad \\377 bytes\\n' >&2; exit 1")).contains("bad \uFFFD bytes");
    assertThat(refused("", "seq 300000 >&2; exit 1")).contains("300000").hasLineCount(31);
    assertThat(refused("", "exec >&-; sleep 600")).contains("closed its output");
    assertThat(refused("", "head -c 68000000 /dev/zero; sleep 600")).contains("over 64 MiB");
    assertThat(box.run("use-local --cli codex --command no-such-program").expect(1).err())
        .contains("no-such-program was not found");
  }

  @Test
  void aSilentServerIsWaitedOutOnceAndEnded() {
    box.env.put("EXTRA", "1");
    assertThat(
            refused(
                "--cli pi --timeout 0.5",
                "echo >>\"$0.starts\"; echo $$ >\"$0.pid\"; exec sleep 600"))
        .contains("within 0.5 s");
    assertThat(box.starts(box.root + "/bin/toy")).hasSize(1);
    assertThat(box.isRunning(box.root.resolve("bin/toy.pid"))).isFalse();
  }

  @Test
  void aServerThatWillNotEndIsEndedWithItsChildren() {
    box.program(
        "toy",
        "trap '' TERM; sleep 600 & echo $! >\"$0.pid\"; echo $$ >\"$0.own\"\n"
            + Sandbox.serverLoop()
            + "wait");
    box.run("use-local --cli codex --command toy").ok();
    assertThat(box.isRunning(box.root.resolve("bin/toy.pid"))).isFalse();
    assertThat(box.isRunning(box.root.resolve("bin/toy.own"))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"env -i sleep", "setsid sleep"})
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void whatAServerLeftBehindIsEndedToo(String orphan) {
    assertThat(refused("", orphan + " 600 & echo $! >\"$0.pid\"; echo gone >&2; exit 4"))
        .contains("status 4", "gone");
    assertThat(box.isRunning(box.root.resolve("bin/toy.pid"))).isFalse();
  }

  @Test
  @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
  void aDaemonThatRewritesItsTitleIsEndedAndItsTwinIsNot() {
    Path daemon =
        box.program(
            "daemon",
            """
            exec perl -MPOSIX -e 'fork and exit; setsid; fork and exit; chdir "/";
              POSIX::close($_) for 0..255; $0 = "helper";
              open F, ">", "$ARGV[0].new"; print F $$; close F; rename "$ARGV[0].new", $ARGV[0];
              sleep 60' "$1"
            """);
    Path helper = box.root.resolve("helper");
    Path twin = box.root.resolve("twin");
    box.exec(daemon.toString(), twin.toString()).ok();
    Sandbox.await("the twin", () -> Files.exists(twin));

    useLocal("--cli codex", "daemon " + helper + "; until [ -e " + helper + " ]; do :; done").ok();

    assertThat(box.isRunning(twin)).isTrue();
    box.exec("sh", "-c", "kill $(cat " + twin + ")").ok();
    assertThat(box.isRunning(helper)).isFalse();
  }

  @Test
  void aServerThatAsksAndNeverReadsIsCutOff() {
    String flood = "exec yes '{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\"}'";
    assertThat(refused("--timeout 20", flood)).contains("does not read the replies");
  }

  @Test
  void aReplyThatCannotBeReadIsNotWaitedOut() {
    String deep = "[".repeat(600) + "]".repeat(600);
    assertThat(refused("--timeout 20", "TOOLS='\"result\":{\"tools\":" + deep + "}'"))
        .contains("reply cannot be read", "nested more than 500 levels deep")
        .doesNotContain("fix the file");
    assertThat(refused("--timeout 20", "INITIALIZE='\"result\":{\"a\":NaN}'"))
        .contains("reply cannot be read", "not valid JSON");
    String logs = "echo '{level: 1}'; echo 'sent {\"jsonrpc\":\"2.0\",\"id\":1,\"result\":...'";
    assertThat(useLocal("--cli codex", logs).ok().err()).contains("warning");
  }

  @Test
  void aStartSlowerThanTheClisLimitNamesTheSetting() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'\nstartup_timeout_sec = 0.2\n");
    assertThat(useLocal("--cli codex", "sleep 0.4").ok().err())
        .contains("waits only 0.2 s", "startup_timeout_sec");
  }

  @Test
  void anEntryWhoseEnvChangedDuringThePreflightIsNotWritten() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'\n");
    Run run = useLocal("--cli codex", "echo \"env = { A = 'b' }\" >>~/" + CODEX).expect(1);
    assertThat(run.err()).contains("changed in the meantime");
    assertThat(box.at(CODEX, "mcp_servers", "demo"))
        .isEqualTo(value("{'command':'a','env':{'A':'b'}}"));
  }

  @Test
  void aTerminalSeesProgress() {
    box.capabilities = new Terminal.Capabilities(false, false, true, false, 80);
    assertThat(useLocal("--cli codex", "sleep 0.6").ok().err()).contains("waiting for demo (");
  }
}

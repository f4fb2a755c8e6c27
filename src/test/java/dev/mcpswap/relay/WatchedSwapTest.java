package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@AnyJdk
class WatchedSwapTest extends Watched {
  @Test
  void statusShowsTheRealLaunchAndRevertIsExact() {
    String original = box.read(GEMINI);
    Run swap = mcpswap("use-local --watch --verbose --cli gemini,codex,claude").ok();
    assertThat(swap.out()).contains("must restart, or reconnect the server, once");
    assertThat(swap.err())
        .contains(
            "The server answers: toy 1.2",
            "codex: it lists tools only once",
            "claude: once it has loaded")
        .doesNotContain("gemini: it lists", "gemini: whether");
    assertThat(box.run("status --cli gemini").ok().out())
        .contains("local, watched", "  /bin/sh " + box.repo + "/made/server --own\n")
        .doesNotContain("relay");
    assertThat(box.run("status --cli gemini --json").rows("entries", "command", "watched"))
        .containsExactly("/bin/sh true");
    answer("two");
    assertThat(box.run("doctor --cli gemini --connect").out()).contains("answers: toy");
    assertThat(builds()).as("doctor changes nothing").isEqualTo(1);
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(original);
  }

  @Test
  void thePreflightSeesThroughTheRelay() {
    swap("");
    source("echo 'no such module' >&2; exit 4");
    assertThat(box.run("use-local --watch --cli gemini").expect(1).err())
        .contains("exited with status 4", "no such module");
  }

  @Test
  void aSwapWithoutTheFlagTakesTheRelayOutEvenAfterItWasForgotten() {
    swap("");
    box.run("revert --forget").ok();
    TestAgent agent = connect();
    answer("two");
    assertThat(agent.call("read")).as("no longer watched").isEqualTo("one");
    box.run("use-local --cli gemini --no-preflight").ok();
    assertThat(entry().get("args").stringItems())
        .containsExactly(box.repo + "/made/server", "--own");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'command':'WRAPPER','args':['run','--','npx','demo-mcp','a b']",
        "'command':'/bin/sh','args':['-c','X=a; exec WRAPPER run -- npx demo-mcp $X b']"
      })
  void itWorksInsideAWrapperWithNoJavaAndNoToolsOnPath(String launch) {
    Path wrapper = box.program("op", "shift 2; WRAPPED=yes \"$@\"");
    box.write(
        GEMINI,
        "{'mcpServers':{'demo':{"
            + launch.replace("WRAPPER", wrapper.toString())
            + ",'env':{'JAVA_TOOL_OPTIONS':'-Xbogus'}}}}");
    swap("");
    assertThat(box.run("status --cli gemini").out())
        .contains(wrapper + " run -- /bin/sh")
        .doesNotContain("relay");
    try (TestAgent agent = new TestAgent(entry(), "/nonexistent").reading().opened()) {
      answer("two");
      assertThat(agent.call("read")).isEqualTo("two");
      assertThat(agent.call("args")).isEqualTo("a b  yes");
      assertThat(agent.hangUp()).isZero();
    }
  }

  @Test
  void aNewSwapMovesRunningAgentsFromPullRequestToPullRequestAndBack() {
    answer("pr42");
    box.publish("refs/pull/42/head");
    answer("pr43");
    box.publish("refs/pull/43/head");
    answer("mine");
    swap("--pr 42");
    TestAgent agent = connect();
    assertThat(agent.call("read")).isEqualTo("pr42");
    assertThat(swap("--pr 43").out())
        .contains("get this at their next call")
        .doesNotContain("reconnect");
    assertThat(agent.call("read")).isEqualTo("pr43");
    swap("-- --other");
    assertThat(List.of(agent.call("read"), agent.call("args")))
        .containsExactly("mine", "--other " + TOKEN + " ");
  }

  @Test
  void runningAgentsAlsoFollowALaunchWhoseOwnWordsLookLikePatterns() {
    box.inRepo(
        ".mcpswap.toml",
        """
        server = 'demo'
        build = ['compile']
        command = ['/usr/bin/env', 'PATTERN=[a-z]*', '/bin/sh', '{repo}/made/server']
        """);
    answer("pr42");
    box.publish("refs/pull/42/head");
    answer("mine");
    swap("");
    TestAgent agent = connect();
    assertThat(agent.call("read")).isEqualTo("mine");
    assertThat(swap("--pr 42").out()).contains("get this at their next call");
    assertThat(agent.call("read")).isEqualTo("pr42");
  }

  @Test
  void aRevertLeavesTheRunningServerOfAPullRequestAlone() {
    box.publish("refs/pull/42/head");
    swap("--pr 42");
    TestAgent agent = connect();
    box.run("revert").ok();
    assertThat(agent.call("read")).isEqualTo("one");
  }

  @Test
  void argumentsThatWereEditedByHandAreUsed() {
    swap("");
    box.edit(GEMINI, "\"--own\"", "\"--read-only\", \"--own\"");
    TestAgent agent = connect();
    answer("two");
    assertThat(List.of(agent.call("read"), agent.call("args")))
        .containsExactly("two", "--read-only --own " + TOKEN + " ");
  }

  @Test
  void aSwapWithAnotherEnvAsksForAReconnect() {
    TestAgent agent = swapAndConnect();
    assertThat(swap("--env WRAPPED=given").out()).contains("reconnect");
    assertThat(agent.call("read")).startsWith("error:").contains("reconnect the server");
    assertThat(connect().call("args")).endsWith(" given");
  }

  @Test
  void aPullRequestsRebuildGetsNoSecretAndTheStateHoldsNoneOfTheShells() {
    box.env.put("BW_SESSION", "from-the-shell");
    compiler("env >'" + box.root + "/build.env'");
    box.publish("refs/pull/42/head");
    swap("--pr 42");
    TestAgent agent = connect();
    box.edit(box.cachedCheckouts().get(0) + "/source.sh", "ANSWER=one", "ANSWER=edited");
    assertThat(agent.call("read")).isEqualTo("edited");
    assertThat(box.read(box.root + "/build.env"))
        .contains("JAVA_HOME")
        .doesNotContain(TOKEN, "from-the-shell");
    assertThat(box.read(Sandbox.STATE + "/state.json")).doesNotContain("from-the-shell");
  }

  @Test
  void aGivenCommandIsRestartedAndNothingIsBuilt() {
    box.inRepo(".gitignore", "*.starts\n");
    swap("--command /bin/sh -- " + box.repo + "/source.sh");
    TestAgent agent = connect();
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
    assertThat(builds()).isZero();
  }

  @Test
  void whatCannotBeWatchedIsRefused() {

    assertThat(box.run("use-local --watch --pr 1 --follow").expect(2).err())
        .contains("--watch and --follow");
    assertThat(box.run("use-local --watch --cli gemini --env a.b=c").expect(1).err())
        .contains("cannot pass on the variable a.b");
    assertThat(mcpswap("relay").expect(2).err()).contains("only the entries");
    assertThat(box.run("--help").out()).doesNotContain("relay");
  }
}

package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.AnyJdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds that hang, calls that take long, and servers that do not like to be restarted. */
@AnyJdk
class NeverAStallTest extends Watched {
  private static final String HANGS =
      "if grep -q HANG source.sh; then touch ../copied; sleep 600; touch dirty; fi";

  @Test
  void anEditCancelsABuildThatHangsAgainAndAgain() {
    compiler(HANGS);
    TestAgent agent = swapAndConnect();
    for (int attempt = 0; attempt < 2; attempt++) {
      source("# HANG " + attempt);
      awaitHeldBuild();
      ScratchFolder.deleteTree(box.root.resolve("copied"));
    }
    Path hanging = box.write(box.root.resolve("hanging.pid"), box.read(box.root + "/build.pid"));
    answer("two");

    assertThat(agent.call("read")).isEqualTo("two");
    assertThat(box.isRunning(hanging)).isFalse();
  }

  @Test
  void aBranchSwitchOrANewSwapEndsTheOldBuild() {
    compiler(HANGS);
    box.publish("refs/heads/main");
    box.git(box.repo, "switch -q -c other");
    source("# HANG");
    box.publish("refs/heads/other");
    box.git(box.repo, "switch -q -");
    TestAgent agent = swapAndConnect();

    box.git(box.repo, "switch -q other");
    awaitHeldBuild();
    box.git(box.repo, "switch -q -");
    await("the end of the build", () -> builds() == 3);
    assertThat(agent.call("read")).isEqualTo("one");
    assertThat(box.git(box.repo, "status --porcelain")).isEmpty();

    ScratchFolder.deleteTree(box.root.resolve("copied"));
    box.git(box.repo, "switch -q other");
    awaitHeldBuild();
    swap("--ref origin/main");
    assertThat(agent.call("read")).isEqualTo("one");
  }

  @Test
  void aSecondAgentGetsTheLastAnswersWhileABuildRunsAndNoHalfBuiltServer() {
    TestAgent first = swapAndConnect();
    box.program(
        "compile",
        "echo 'touch "
            + box.root
            + "/half-built' >made/server; touch ../copied; until [ -e ../go ]; do sleep 0.02; done;"
            + " cp source.sh made/server");
    answer("two");
    int held = first.request("tools/call", "'name':'read'");
    awaitHeldBuild();

    TestAgent second = connect();
    assertThat(second.messages().get(0).get("result").get("serverInfo").get("name"))
        .isEqualTo(Value.of("toy"));
    for (TestAgent agent : List.of(first, second)) {
      assertThat(agent.ask("tools/list", "").get("result").get("tools").items()).hasSize(1);
    }
    letBuildsEnd();
    assertThat(List.of(TestAgent.textOf(first.replyTo(held)), second.call("read")))
        .containsOnly("two");
    assertThat(box.root.resolve("half-built")).doesNotExist();
  }

  @Test
  void noBuildBeginsWhileAnotherAgentsServerLoads() {
    compiler("[ ! -e ../loading ] || touch ../overlap");
    swap("");
    TestAgent slow = connect();
    TestAgent other = connect();
    source(
        "if mkdir '"
            + box.root
            + "/loading' && [ ! -e '"
            + box.root
            + "/once' ]; then touch '"
            + box.root
            + "/once'; sleep 1.5; fi; rmdir '"
            + box.root
            + "/loading'");
    await("the start", () -> Files.exists(box.root.resolve("once")));
    answer("three");

    assertThat(List.of(other.call("read"), slow.call("read"))).containsOnly("three");
    assertThat(box.root.resolve("overlap")).doesNotExist();
  }

  @Test
  void aRunningCallFinishesOnTheOldServerWhileNewOnesGoToTheNew() {
    cases =
        "*slow*) until [ -e '" + box.root + "/finish' ]; do sleep 0.02; done; say \"$ANSWER\" ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    int slow = agent.request("tools/call", "'name':'slow'");
    awaitSeen("slow");
    Path old = box.write(box.root.resolve("old.pid"), box.read(box.root + "/server.pid"));
    answer("two");

    assertThat(agent.call("read")).isEqualTo("two");
    box.write(box.root.resolve("finish"), "");
    assertThat(TestAgent.textOf(agent.replyTo(slow))).isEqualTo("one");
    await("the end of the old server", () -> !box.isRunning(old));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"trap \"$CLEAN\" EXIT", "trap \"$CLEAN; exit\" TERM; trap 'sleep 60 & wait' EXIT"})
  void aServerWithALockIsWaitedForAndMayCleanUp(String trap) {
    cases =
        "*slow*) until [ -e '" + box.root + "/finish' ]; do sleep 0.02; done; say \"$ANSWER\" ;;";
    String locking =
        "mkdir LOCK || { touch LOCK.met; exit 1; }; CLEAN='sleep 0.8; rmdir LOCK'; "
                .replace("LOCK", box.root + "/lock")
            + trap;
    source(locking + "; ANSWER=one");
    TestAgent agent = swapAndConnect();
    int slow = agent.request("tools/call", "'name':'slow'");
    awaitSeen("slow");
    source(locking + "; ANSWER=two");
    int next = agent.request("tools/call", "'name':'read'");
    await("the second copy", () -> Files.exists(box.root.resolve("lock.met")));
    box.write(box.root.resolve("finish"), "");

    assertThat(Stream.of(slow, next).map(agent::replyTo).map(TestAgent::textOf))
        .containsExactly("one", "two");
    source(locking + "; ANSWER=three");
    assertThat(agent.call("read")).isEqualTo("three");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node --watch --env-file=.env s.js --watch|node --env-file=.env s.js --watch",
        "npx tsx watch src/s.ts|npx tsx src/s.ts",
        "bun --hot s.ts|bun s.ts",
        "deno run -A --watch s.ts|deno run -A s.ts",
        "server watch --watch|server watch --watch"
      })
  void aRunnersOwnWatcherIsSwitchedOff(String written, String started) {
    assertThat(String.join(" ", OwnWatcher.removedFrom(List.of(written.split(" ")))))
        .isEqualTo(started);
  }

  @Test
  void brokenCodeIsReportedWhileAnOldCallRuns() {
    cases = "*slow*) sleep 600 ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    agent.request("tools/call", "'name':'slow'");
    awaitSeen("slow");
    source("echo SyntaxError >&2; exit 1");
    assertThat(agent.call("read")).contains("SyntaxError");
  }

  @Test
  void thePreflightLetsAServerCleanUp() {
    source(
        "mkdir LOCK || exit 1; trap 'sleep 0.8 && rmdir LOCK' EXIT; ANSWER=one"
            .replace("LOCK", box.root + "/lock"));
    box.run("use-local --watch --cli gemini").ok();
    assertThat(connect().call("read")).isEqualTo("one");
  }

  @Test
  void aServerMayCleanUpAlthoughTheOneBeforeItNeededASignal() {
    source("trap 'exec sleep 60' EXIT; ANSWER=one");
    TestAgent agent = swapAndConnect();
    source(
        "trap 'sleep 0.3; touch ROOT/cleaned' EXIT; ANSWER=two"
            .replace("ROOT", box.root.toString()));
    assertThat(agent.call("read")).isEqualTo("two");

    holdBuilds();
    answer("three");
    int next = agent.request("tools/call", "'name':'read'");
    await("its cleanup", () -> Files.exists(box.root.resolve("cleaned")));
    letBuildsEnd();
    assertThat(TestAgent.textOf(agent.replyTo(next))).isEqualTo("three");
  }
}

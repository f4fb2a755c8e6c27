package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@AnyJdk
class LogsTest extends Watched {
  private List<Path> files() {
    return FileContents.list(box.home.resolve(Sandbox.STATE + "/logs"));
  }

  @Test
  void callsStderrAndBuildsAreShownWithSecretsMasked() {
    assertThat(box.run("logs").ok().out()).contains("Nothing has been recorded");
    TestAgent agent = swapAndConnect();
    agent.ask(
        "tools/call",
        "'name':'args','arguments':{'apiKey':'opaque','q':'" + "long ".repeat(50) + "'}");
    source("printf 'hello \\033[31m\\n' >&2");
    agent.call("crash");
    agent.hangUp();

    assertThat(box.run("logs").ok().out())
        .containsPattern(
            "gemini demo call +args \\{\"apiKey\":\"\\*\\*\\*\",\"q\":\"long [a-z ]+\\.\\.\\."
                + " \\(.*s\\) -> --own \\*\\*\\*")
        .containsSubsequence(
            "change source.sh",
            "build  building: compile",
            "stderr hello \\u001b[31m",
            "restarted the server")
        .contains("stderr dying with ***", "error: mcpswap: the server exited with status 3");
    assertThat(box.run("logs --json").rows("records", "kind", "outcome", "request").toString())
        .contains("call result {", "long ".repeat(50));
    for (Path file : files()) {
      assertThat(io(() -> PosixFilePermissions.toString(Files.getPosixFilePermissions(file))))
          .isEqualTo("rw-------");
      assertThat(FileContents.readOrEmpty(file)).doesNotContain(TOKEN, "opaque");
    }
    for (String other :
        List.of("--cli codex", "--server other", "--repo " + box.home, "--scope project")) {
      assertThat(box.run("logs --json " + other).rows("records", "kind")).as(other).isEmpty();
    }
    box.cwd = box.home;
    assertThat(box.run("logs").out()).contains("dying with");
  }

  @Test
  void whatTheServerReadForItselfIsNotStoredAndItsAnswersStayWhole() {
    String body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQFAKEFAKEFAKE00";
    box.write(
        box.root.resolve("key.pem"),
        "-----BEGIN PRIVATE KEY-----\n%s\n%s\nFAKEend==\n-----END PRIVATE KEY-----\n"
            .formatted(body, body));
    box.inRepo(
        ".env",
        "DB_PASSWORD='FAKE from-env'\nDB_NAME=customers\nPASSWORD=sunshine\nSMTP=hunter2x\n");
    source(
        """
        . %s/.env; echo "login with $DB_PASSWORD" >&2; cat %s/key.pem >&2; echo ready >&2
        ANSWER="3 customers, $DB_PASSWORD, $PASSWORD $SMTP $(tr '\\n' ' ' <%2$s/key.pem)"
        """
            .formatted(box.repo, box.root));
    TestAgent agent = swapAndConnect();
    assertThat(agent.call("read")).contains("FAKE from-env", body);
    agent.hangUp();
    assertThat(box.run("logs --json").ok().out())
        .contains("login with ***", "ready", "3 customers, ***, *** ***");
    assertThat(files()).noneMatch(file -> FileContents.readOrEmpty(file).contains("FAKE"));
  }

  @Test
  void aRevertDeletesItsLogsAndTheRelayThatStillRunsWritesNoMore() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'");
    swap("--cli codex");
    TestAgent agent = connect();
    await("the log", () -> box.run("logs --verbose").out().contains("tools/list"));
    box.run("revert --cli codex").ok();
    box.run("revert --dry-run").ok();
    assertThat(files()).isNotEmpty();
    box.run("revert").ok();
    assertThat(files()).isEmpty();
    assertThat(agent.call("read")).isEqualTo("one");
    agent.hangUp();
    assertThat(files()).isEmpty();
  }

  @Test
  void followGoesOnWithWhatIsNew() {
    TestAgent agent = swapAndConnect();
    try (Running logs = box.start(Sandbox.mcpswap("logs --follow --json"))) {
      await("the past", () -> logs.outSoFar().contains("tools/list"));
      agent.call("later");
      await("the call", () -> logs.outSoFar().contains("later"));
      assertThat(
              logs.outSoFar().lines().filter(line -> line.contains("tools/list")).map(Json::parse))
          .hasSize(1);
    }
  }

  @Test
  void oldLogsAndThoseOverTheLimitGoAndHalfALineIsPassedOver() {
    String logs = Sandbox.STATE + "/logs/";
    Path old = box.write(logs + "old.jsonl", "");
    assertThat(
            old.toFile()
                .setLastModified(System.currentTimeMillis() - Duration.ofDays(8).toMillis()))
        .isTrue();
    for (int i = 0; i < 12; i++) {
      box.write(logs + i + ".jsonl", "{'time':" + " ".repeat(4_000_000) + "\n");
    }
    swapAndConnect().hangUp();
    assertThat(old).doesNotExist();
    assertThat(files().stream().mapToLong(file -> file.toFile().length()).sum())
        .isLessThan(32 << 20);
    assertThat(box.run("logs --verbose").ok().out()).contains("tools/list");
  }

  @Test
  void aLogThatCannotBeWrittenStopsNoCall() {
    swap("");
    box.write(Sandbox.STATE + "/logs", "a file is in the way");
    assertThat(connect().call("read")).isEqualTo("one");
  }

  @Test
  void aBuildStandsOnceForTwoAgentsAndHandshakesAreLeftOut() {
    box.write(".qwen/settings.json", box.read(Sandbox.GEMINI));
    swap("--cli qwen");
    TestAgent agent = connect();
    try (TestAgent other =
        new TestAgent(box.at(".qwen/settings.json", "mcpServers", "demo"), "/usr/bin:/bin")
            .reading()
            .opened()) {
      answer("two");
      assertThat(List.of(agent.call("read"), other.call("read"))).containsOnly("two");
      other.ask("tools/list", "");
      other.hangUp();
    }
    agent.hangUp();

    assertThat(box.run("logs").ok().out())
        .containsOnlyOnce("change source.sh")
        .containsOnlyOnce(" build ")
        .containsOnlyOnce("restarted")
        .containsOnlyOnce("tools/list")
        .containsPattern("building: compile \\(")
        .doesNotContain("initialize");
    assertThat(box.run("logs --verbose").ok().out()).contains("initialize", "ended");
    assertThat(box.run("logs -n 2").ok().out()).hasLineCount(2).endsWith("disconnected\n");
    assertThat(box.run("logs -n 3 --json").rows("records", "kind")).hasSize(3);
  }

  @Test
  void aFailingBuildAndACrashAreToldUntilTheServerStartsAgain() {
    box.trustEveryFolderInGemini();
    TestAgent agent = swapAndConnect();
    source("BROKEN on line 1");
    agent.call("read");
    assertThat(box.run("doctor --cli gemini").expect(1).out())
        .contains("the build failed", "BROKEN on line 1");
    assertThat(box.run("status --cli gemini").ok().out())
        .contains("broken", "fault: gemini: the build failed", "BROKEN on line 1");

    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
    box.run("doctor --cli gemini").ok();
    agent.call("crash");
    await("the crash", () -> box.run("doctor --cli gemini").exit() == 1);
    agent.hangUp();
    assertThat(box.run("status --cli gemini").out())
        .contains("exited with status 3: dying with ***");

    swap("");
    box.run("doctor --cli gemini").ok();
    box.run("revert").ok();
    assertThat(files()).isEmpty();
  }
}

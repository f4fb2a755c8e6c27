package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.HttpToy;
import dev.mcpswap.testing.Run;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code use-local --url --watch}: the user restarts the server, and the agent stays connected. */
@AnyJdk
class WatchedUrlTest extends Relayed {
  private HttpToy toy = new HttpToy("127.0.0.1", 0, own -> own.keepsSessions = true);
  private final int port = toy.port();

  @AfterEach
  void stop() {
    toy.close();
  }

  private Run swap(String... more) {
    return box.run("use-local --watch --cli gemini --url " + toy.url(), more);
  }

  private void startAgainWith(String tool) {
    toy =
        new HttpToy(
            "127.0.0.1",
            port,
            own -> {
              own.keepsSessions = true;
              own.tool = tool;
            });
  }

  @Test
  void aRestartCostsOneHandshakeForAllThatWaitAndIsAnnounced() {
    String before = box.read(GEMINI);
    assertThat(swap().ok().all()).contains("they stay connected when you restart the server");
    TestAgent agent = connect();
    agent.ask("logging/setLevel", "'level':'debug'");
    toy.announce("notifications/message");
    agent.awaitMethod("notifications/message");

    toy.close();
    await("the relay to lose its stream", () -> agent.call("ask").contains("cannot connect"));
    List<Integer> calls =
        Stream.generate(() -> agent.request("tools/call", "'name':'newer'")).limit(5).toList();
    startAgainWith("newer");

    assertThat(calls).allMatch(id -> TestAgent.textOf(agent.replyTo(id)).equals("newer"));
    agent.awaitMethod(Watched.LIST_CHANGED);
    assertThat(toy.count("\"initialize\"")).isEqualTo(1);
    assertThat(toy.count("\"name\":\"test\"")).isEqualTo(1);
    await("the log level", () -> toy.count("setLevel") == 1);
    toy.announce("notifications/later");
    agent.awaitMethod("notifications/later");

    assertThat(agent.hangUp()).isZero();
    assertThat(toy.count("DELETE")).isEqualTo(1);
    assertThat(box.run("logs").out())
        .containsSubsequence("relaying to " + toy.url(), "cannot connect", "opened a new session")
        .contains("-> newer");
    assertThat(
            box.run("status --json --cli gemini")
                .ok()
                .rows("entries", "source", "url", "watched", "effective"))
        .containsExactly("remote " + toy.url() + " true true");
    assertThat(box.run("doctor --connect --cli gemini").ok().out()).contains("toy 1, 1 tool");
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(before);
  }

  @Test
  void aRestartIsAnnouncedWithoutACall() {
    swap().ok();
    TestAgent agent = connect();
    toy.announce("notifications/message");
    toy.close();
    startAgainWith("newer");
    agent.awaitMethod(Watched.LIST_CHANGED);
  }

  @Test
  void anAgentThatStartsBeforeTheServerGetsItsToolsLater() {
    swap().ok();
    toy.close();
    TestAgent agent = connect();
    assertThat(agent.messages()).allMatch(message -> message.get("result").isPresent());
    startAgainWith("late");
    agent.awaitMethod(Watched.LIST_CHANGED);
    assertThat(agent.call("late")).isEqualTo("late");
  }

  @Test
  void aServerWithoutSessionsIsAskedForItsLists() {
    toy.keepsSessions = false;
    swap().ok();
    TestAgent agent = connect();
    toy.tool = "reloaded";
    agent.awaitMethod(Watched.LIST_CHANGED);
    assertThat(agent.call("hang-up")).contains("may have run");
    assertThat(toy.count("hang-up")).isEqualTo(1);
  }

  @Test
  void headersAreOnNoCommandLineAndStayWithTheirOrigin() {
    toy.token = "Bearer open-sesame";
    assertThat(swap().expect(1).err()).contains("does not sign in with OAuth", "--header");
    box.run("use-local --cli gemini --url " + toy.url(), "--header", "X-Team: blue-team").ok();
    Run swapped = swap("--header", "Authorization: Bearer open-sesame").ok();
    assertThat(swapped.err()).doesNotContain("not sent");
    TestAgent agent = connect();
    assertThat(agent.call("ask")).isEqualTo("ask");
    assertThat(toy.requests.get(toy.requests.size() - 1)).contains("blue-team");
    agent.hangUp();
    assertThat(
            List.of(
                Json.compact(entry().get("args")),
                swapped.all(),
                swap("--dry-run", "--header", "A: more-sesame").ok().all(),
                box.run("logs --json").all(),
                box.run("status --json --verbose").all()))
        .noneMatch(text -> text.contains("sesame") || text.contains("blue-team"));

    box.run("use-local --no-watch --cli gemini --url " + toy.url()).ok();
    assertThat(entry().get("headers").members()).containsOnlyKeys("Authorization", "X-Team");
    assertThat(entry().get("env").members()).isEmpty();
    swap().ok();
    try (HttpToy other = new HttpToy()) {
      box.run("use-local --cli gemini --url " + other.url()).ok();
      assertThat(connect().call("ask")).isEqualTo("ask");
      assertThat(other.count("sesame")).isZero();
      assertThat(box.read(GEMINI)).doesNotContain("sesame");
    }
  }

  @Test
  void itServesAnAgentThatTakesNoUrl() {
    String use = "use-local --cli claude-desktop --url " + toy.url();
    assertThat(box.run(use).expect(1).err()).contains("add --watch");
    box.run(use + " --watch").ok();
    try (TestAgent agent =
        new TestAgent(
            box.at(box.configOf("claude-desktop").toString(), "mcpServers", "demo"),
            "/usr/bin:/bin")) {
      assertThat(agent.reading().opened().call("ask")).isEqualTo("ask");
    }
  }

  @Test
  void aRefusedHandshakeIsMadeUpForAndSoIsOneThatWasNotNeededBefore() {
    toy.keepsSessions = false;
    swap().ok();
    toy.path = "/not-yet";
    TestAgent agent = connect();
    toy.path = "/mcp";
    assertThat(agent.call("ask")).isEqualTo("ask");
    toy.keepsSessions = true;
    assertThat(agent.call("ask")).isEqualTo("ask");
  }
}

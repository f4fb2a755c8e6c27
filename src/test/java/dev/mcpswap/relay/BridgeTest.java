package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.process.ListeningPort;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.HttpToy;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A checkout whose server speaks only HTTP. */
@AnyJdk
class BridgeTest extends Relayed {
  private static final String USE = "use-local --cli gemini";

  @BeforeEach
  void makeCheckout() {
    box.git(box.repo, "init -q");
    box.inRepo(".gitignore", "made\n");
    box.inRepo("server.js", "new StreamableHTTPServerTransport()");
    settings("");
    source("${PORT:-0} one");
  }

  /** Leaves only the server's start to show its transport. */
  private void hideTheSources() {
    box.inRepo("server.js", "");
  }

  private void settings(String more) {
    box.inRepo(
        ".mcpswap.toml",
        "server = 'demo'\nbuild = ['cp', 'source', 'made']\ncommand = ['/bin/sh', '{repo}/made']\n"
            + more);
  }

  /**
   * Takes the toy's arguments. Each start leaves a line with its process and what it was offered.
   */
  private void source(String arguments) {
    Path draft =
        box.write(
            box.root.resolve("draft"),
            "echo \"$$ $PWD $HOST $MCPSWAP_HEADERS\" >>'"
                + box.root
                + "/starts'\nexec "
                + HttpToy.command()
                + " "
                + arguments);
    io(() -> Files.move(draft, box.repo.resolve("source"), StandardCopyOption.ATOMIC_MOVE));
  }

  private List<String> starts() {
    return box.read(box.root + "/starts").lines().toList();
  }

  private long running() {
    return starts().stream()
        .filter(
            line -> box.isRunning(box.write(box.root.resolve("pid"), line.replaceFirst(" .*", ""))))
        .count();
  }

  @Test
  void twoAgentsGetEachEditAndTheServerEndsWithThem() {
    assertThat(box.run(USE + " --watch").ok().err())
        .contains("toy 1, 1 tool", "It speaks HTTP")
        .doesNotContain("stdout");
    TestAgent one = connect();
    TestAgent two = connect();
    assertThat(List.of(one.call("one"), two.call("one"))).containsOnly("one");
    assertThat(starts().get(starts().size() - 1)).endsWith(" " + box.repo + " 127.0.0.1 ");

    source("${PORT:-0} two");
    assertThat(List.of(one.call("two"), two.call("two"))).containsOnly("two");
    one.awaitMethod(Watched.LIST_CHANGED);
    assertThat(one.lines()).allMatch(line -> line.startsWith("{"));

    source("no-port two");
    assertThat(one.call("two")).contains("exited with status 1", "no-port");
    source("0 three /v2/mcp");
    settings("url = 'http://127.0.0.1:{port}/v2/mcp'");
    assertThat(List.of(one.call("three"), two.call("three"))).containsOnly("three");

    one.hangUp();
    assertThat(running()).isEqualTo(1);
    two.process.destroyForcibly();
    await("the end of the server", () -> running() == 0);
    assertThat(box.run("logs -n 200").out()).contains("listening on port");
  }

  @Test
  void aPlainSwapIsBridgedAndNotWatched() {
    String before = box.read(GEMINI);
    source("0 one /api/mcp");
    box.run(USE).ok();
    TestAgent agent = connect();
    source("0 two /api/mcp");
    assertThat(agent.call("one")).isEqualTo("one");
    assertThat(agent.call("hang-up")).contains("may have run");
    assertThat(agent.hangUp()).isZero();
    assertThat(running()).isZero();
    assertThat(
            box.run("status --json --cli gemini")
                .ok()
                .rows("entries", "source", "command", "watched", "effective"))
        .containsExactly("local /bin/sh false true");

    box.run(USE + " --no-preflight").ok();
    assertThat(connect().call("two")).isEqualTo("two");
    assertThat(box.run("doctor --connect --cli gemini").ok().out()).contains("toy 1, 1 tool");
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(before);
  }

  @Test
  void toolsCallDiffAndPullRequestsWorkToo() {
    box.publish("refs/heads/main");
    source("${PORT:-0} two");
    assertThat(box.run("call two").ok().out()).isEqualTo("two\n");
    box.publish("refs/pull/7/head");
    assertThat(box.run("diff --json --base origin/main").ok().rows("tools", "name", "change"))
        .containsExactlyInAnyOrder("one removed", "two added");
    source("${PORT:-0} three");
    box.run(USE + " --pr 7").ok();
    assertThat(connect().call("two")).isEqualTo("two");
  }

  @Test
  void thePortReachesArgumentsAndVariablesAndAHeaderOnlyTheRequests() {
    source("$1 one /$AT");
    settings(
"""
args = ['{port}']
env = { AT = 'x', TOY_TOKEN = 'Bearer open-sesame' }
url = 'http://localhost:{port}/x'\
""");
    assertThat(box.run(USE).expect(1).err()).contains("needs sign-in", "--header");
    box.run(USE + " --header", "Authorization: Bearer open-sesame").ok();
    assertThat(connect().call("one")).isEqualTo("one");
    assertThat(box.run("call one").ok().out()).isEqualTo("one\n");
    assertThat(starts()).noneMatch(line -> line.contains("sesame"));

    source("$ON one");
    settings("env = { ON = '{port}' }");
    box.run("revert").ok();
    assertThat(box.run("tools").ok().out()).contains("one()");
  }

  @Test
  void anotherProgramOnThePortIsNeverTakenForTheServer() {
    try (HttpToy other = new HttpToy()) {
      hideTheSources();
      source("${PORT:-" + other.port() + "} one");
      assertThat(box.run("call one").ok().out()).isEqualTo("one\n");

      String cause =
          "wants port "
              + other.port()
              + ", which process "
              + ProcessHandle.current().pid()
              + " (java) holds";
      source(other.port() + " one");
      assertThat(box.run(USE).expect(1).err()).contains(cause, "{port}");
      settings("url = 'http://127.0.0.1:" + other.port() + "/mcp'");
      assertThat(box.run("tools").expect(1).err()).contains(cause);

      // As Express 5 does, which hands the error to the callback that announces the port.
      settings("url = 'http://127.0.0.1:{port}'");
      box.inRepo("source", "echo listening on port " + other.port() + "; exec sleep 600");
      assertThat(box.run("tools").expect(1).err()).contains(cause);
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void aSecondAgentIsToldWhoHasAFixedPortAndGetsItLater() {
    int port = ListeningPort.free();
    source(port + " one");
    box.run(USE + " --watch").ok();
    TestAgent first = connect();
    assertThat(first.call("one")).isEqualTo("one");
    source(port + " two");
    assertThat(first.call("two")).isEqualTo("two");
    TestAgent second = connect();
    assertThat(second.call("two")).contains("wants port " + port, "another agent");
    assertThat(box.run(USE).ok().err()).contains("could not be tried").doesNotContain("will fail");
    first.hangUp();
    assertThat(second.call("two")).isEqualTo("two");
  }

  @Test
  void aServerThatSpeaksStdioUnlessItIsOfferedAPortStaysOnStdio() {
    box.inRepo("stdio.js", "new StdioServerTransport()");
    box.inRepo(
        "source",
        "[ -z \"$PORT\" ] || exec "
            + HttpToy.command()
            + " $PORT http\nsleep 0.6\n"
            + Sandbox.serverLoop());
    box.run(USE).ok();
    assertThat(entry().get("command")).isEqualTo(Value.of("/bin/sh"));
  }

  @Test
  void theSourcesAreEnoughForADryRunAndTheStartHasTheLastWord() {
    assertThat(box.run(USE + " --dry-run").ok().out()).contains("relay", "http://127.0.0.1:{port}");
    box.inRepo("source", Sandbox.serverLoop());
    assertThat(box.run(USE + " --header A:b").expect(1).err()).contains("leave out --header");
    box.run(USE).ok();
    assertThat(entry().get("command")).isEqualTo(Value.of("/bin/sh"));
  }

  @Test
  void aStartShowsWhatAnEntryHidAndItsScriptStaysAroundTheBridge() {
    box.write(
        GEMINI, "{'mcpServers':{'demo':{'command':'sh','args':['-c','cd /tmp && npx demo-mcp']}}}");
    box.run(USE).ok();
    assertThat(entry().get("args").stringItems().get(1))
        .startsWith("cd /tmp && ")
        .contains(" relay ");
    assertThat(connect().call("one")).isEqualTo("one");
    assertThat(box.run("status --json --cli gemini").ok().out()).doesNotContain("{port}");
  }

  @Test
  void doctorNamesAnEntryThatStartsAnHttpServerAsIfItSpokeStdio() {
    // It exits for want of a port, which spares the test the wait on stdio.
    box.inRepo("source", "exec " + HttpToy.command() + " ${PORT?} one");
    box.write(
        GEMINI, "{'mcpServers':{'demo':{'command':'/bin/sh','args':['" + box.repo + "/source']}}}");
    assertThat(box.run("doctor --connect --cli gemini").expect(1).out())
        .contains("listens for HTTP, and does not answer on stdio");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://example.invalid:{port}/mcp",
        "http://127.0.0.1:1@example.invalid/",
        "/mcp"
      })
  void theSettingsCannotNameAnotherMachine(String url) {
    settings("url = '" + url + "'");
    assertThat(box.run("tools").expect(1).err()).contains("`url` must name this machine");
  }

  @Test
  void aPortThatTheServerOpensForItsOwnUseIsPassedOver() {
    settings("env = { TOY_SIDE_PORT = '1' }\nurl = 'http://127.0.0.1:{port}'");
    assertThat(box.run("call one").ok().out()).isEqualTo("one\n");
  }

  @Test
  void aSlowServerOnStdioIsNotTakenForOneThatRunsBehindIt() {
    hideTheSources();
    box.inRepo("source", HttpToy.command() + " 0 behind >&2 &\nsleep 3\n" + Sandbox.serverLoop());
    assertThat(box.run("tools").ok().out()).contains("read()").doesNotContain("behind");
  }

  @Test
  void aPullRequestIsSaidToGetTheHeadersOfAnEarlierSwap() {
    box.publish("refs/pull/7/head");
    box.run(USE + " --no-preflight --header", "Authorization: Bearer open-sesame").ok();
    for (String command : List.of(USE + " --dry-run", "tools")) {
      assertThat(box.run(command + " --pr 7").ok().err())
          .contains("these headers: Authorization")
          .doesNotContain("sesame");
    }
  }

  @Test
  void aPortThatTheUserSetsStaysAndAPlainBridgeSaysWhoHasIt() {
    int port = ListeningPort.free();
    box.run(USE + " --env PORT=" + port).ok();
    TestAgent piped = start();
    int id = piped.request("initialize", "");
    piped.hangUp();
    assertThat(piped.replyTo(id).get("result").isPresent()).isTrue();

    assertThat(connect().call("one")).isEqualTo("one");
    assertThat(TestAgent.textOf(start().ask("initialize", ""))).contains("wants port " + port);
  }
}

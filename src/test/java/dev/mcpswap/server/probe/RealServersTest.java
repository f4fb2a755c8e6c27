package dev.mcpswap.server.probe;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.ListeningPort;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference server and the 2.x SDK, over both transports. */
class RealServersTest extends Equipped {
  private static final String EVERYTHING = "mcp-server-everything";

  private Running listening(int port, String... command) {
    box.env.put("PORT", String.valueOf(port));
    Running server = box.start(List.of(command));
    await("the server", () -> server.errSoFar().contains("listening") || !server.process.isAlive());
    assertThat(server.process.isAlive()).as(server.errSoFar()).isTrue();
    return server;
  }

  private String modernServer() throws IOException {
    Files.createSymbolicLink(box.root.resolve("node_modules"), tools("npm/node_modules"));
    return Files.copy(
            Path.of("src/test/resources/dev/mcpswap/real/modern.mjs"),
            box.root.resolve("modern.mjs"))
        .toString();
  }

  @Test
  void theReferenceServerOffersTheSameOverBothTransports() {
    int port = ListeningPort.free();
    try (Running unused = listening(port, EVERYTHING, "streamableHttp")) {
      box.write(
          CLAUDE,
          "{'mcpServers':{'demo':{'type':'http','url':'http://localhost:" + port + "/mcp'}}}");
      assertThat(box.run("doctor --connect --verbose --server demo --cli claude").ok().out())
          .contains("everything", "speaks 2025-11-25");
      assertThat(box.run("diff --exit-code --cli claude --command " + EVERYTHING).ok().out())
          .contains("No difference");
      assertThat(
              box.run("diff --json --cli claude --command", box.server("toy", ""))
                  .ok()
                  .rows("tools", "name", "change"))
          .contains("echo removed", "read added");
    }
    assertThat(box.run("use-local --cli claude --command " + EVERYTHING).ok().err())
        .containsPattern("everything .*, \\d\\d tools");
    assertThat(box.run("tools --json --command " + EVERYTHING).ok().rows("tools", "name"))
        .contains("get-roots-list", "trigger-sampling-request", "trigger-elicitation-request");
    assertThat(box.run("call trigger-elicitation-request --command " + EVERYTHING).ok().err())
        .contains("elicitation/create", "declined");
  }

  @Test
  void aSessionOutlivesTwoRestartsOfTheReferenceServer() {
    int port = ListeningPort.free();
    try (Exchange server = new Exchange(Client.PLAIN, new KnownSecrets())) {
      server.open(new Endpoint.Url("http://localhost:" + port + "/mcp", Map.of()));
      Connection connection =
          new Connection(server, Deadline.after(Duration.ofMinutes(2)), new KnownSecrets());
      for (int start = 0; start < 3; start++) {
        try (Running unused = listening(port, EVERYTHING, "streamableHttp")) {
          if (start == 0) {
            connection.open();
          }
          assertThat(connection.list("tools/list", "tools")).isNotEmpty();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"serve,0,speaks 2025-11-25 and 2026-07-28", "reject,1,speaks 2026-07-28 only"})
  void theRevisionsOfANewServerAreFound(String legacy, int exit, String speaks) throws IOException {
    String script = modernServer();
    int port = ListeningPort.free();
    try (Running unused = listening(port, "node", script, legacy, String.valueOf(port))) {
      for (String entry :
          List.of(
              "{'command':'node','args':['" + script + "','" + legacy + "']}",
              "{'url':'http://127.0.0.1:" + port + "/mcp'}")) {
        box.write(".pi/agent/mcp.json", "{'mcpServers':{'demo':" + entry + "}}");
        assertThat(box.run("doctor --connect --verbose --server demo --cli pi").expect(exit).out())
            .contains("modern 2, 1 tool", speaks);
      }
    }
  }

  private TestAgent agentOfWatched(int port) {
    box.exec(
            Launcher.path(),
            "use-local",
            "--watch",
            "--cli",
            "gemini",
            "--server",
            "demo",
            "--url",
            "http://localhost:" + port + "/mcp")
        .ok();
    return new TestAgent(box.at(GEMINI, "mcpServers", "demo"), "/nonexistent").reading();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "yes"})
  void anAgentFollowsARestartOfTheOlderSdk(String stateless) throws IOException {
    modernServer();
    String script =
        Files.copy(
                Path.of("src/test/resources/dev/mcpswap/real/sdk-http.mjs"),
                box.root.resolve("sdk.mjs"))
            .toString();
    box.env.put("STATELESS", stateless);
    int port = ListeningPort.free();
    try (Running first = listening(port, "node", script);
        TestAgent agent = agentOfWatched(port)) {
      assertThat(agent.opened().call("ask")).isEqualTo("answer-old");
      first.process.destroyForcibly().onExit().join();
      box.edit(script, "answer-old", "answer-new");
      box.edit(script, "Asks.", "Asks anew.");
      try (Running unused = listening(port, "node", script)) {
        assertThat(agent.call("ask")).isEqualTo("answer-new");
        agent.awaitMethod("notifications/tools/list_changed");
      }
    }
  }

  @Test
  void anAgentOfTheNewerGenerationFollowsARestartAndSendsTheMarkedInputs() throws IOException {
    String script = modernServer();
    int port = ListeningPort.free();
    try (Running first = listening(port, "node", script, "reject", "" + port);
        TestAgent agent = agentOfWatched(port)) {
      agent.ask("server/discover", TestAgent.MODERN);
      agent.request(
          "subscriptions/listen", "'notifications':{'toolsListChanged':true}," + TestAgent.MODERN);
      agent.ask("tools/list", TestAgent.MODERN);
      first.process.destroyForcibly().onExit().join();
      box.edit(script, "import { McpServer,", "import { fromJsonSchema, McpServer,");
      box.edit(
          script,
          "description: \"Greets.\"",
          "inputSchema: fromJsonSchema({ type: 'object', properties: { to: { type: 'string',"
              + " 'x-mcp-header': 'To' } } })");
      try (Running unused = listening(port, "node", script, "reject", "" + port)) {
        assertThat(
                agent
                    .ask(
                        "tools/call",
                        "'name':'hello','arguments':{'to':'wörld'}," + TestAgent.MODERN)
                    .get("result")
                    .members())
            .containsKey("content")
            .doesNotContainKey("isError");
        agent.awaitMethod("notifications/tools/list_changed");
      }
    }
  }

  /**
   * The official cases for a client that need neither a sign-in nor a user. Each ends with its
   * server's URL.
   */
  @ParameterizedTest
  @CsvSource({
    "initialize,tools",
    "tools_call,call add_numbers a=2 b=3",
    "sse-retry,call test_reconnection"
  })
  void theProbePassesTheConformanceSuite(String scenario, String command) {
    Run run =
        box.start(
                offline(
                    "conformance",
                    "client",
                    "--scenario",
                    scenario,
                    "--command",
                    Launcher.path() + " " + command + " --url"))
            .finish();
    assertThat(run.ok().all()).contains("OVERALL: PASSED");
  }
}

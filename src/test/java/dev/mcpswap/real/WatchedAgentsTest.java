package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.core.Value;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The edit loop, with the real agents and a scripted model, and with the reference server. */
class WatchedAgentsTest extends WithAgents {

  /** It speaks both protocol generations, so each agent takes the one that it prefers. */
  private static final String SERVER =
      """
      import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      serveStdio(() => {
        const server = new McpServer({ name: "demo", version: "1" });
        const text = "answer-old";
        server.registerTool("ask", { description: "Asks." }, async () => ({ content: [{ type: "text", text }] }));
        return server;
      });
      """;

  /** A checkout whose build copies {@code source}, so that no edit arrives without one. */
  private Path checkout(String source) {
    io(() -> Files.createSymbolicLink(box.root.resolve("node_modules"), tools("npm/node_modules")));
    box.inRepo(".gitignore", "built.mjs\n");
    box.inRepo(
        ".mcpswap.toml",
        """
        server = 'demo'
        build = ['cp', 'source.mjs', 'built.mjs']
        command = ['node', '{repo}/built.mjs']
        """);
    return box.inRepo("source.mjs", source);
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode", "qwen", "copilot", "pi", "grok"})
  void theNextCallOfTheSameConversationGetsTheEdit(String cli) {
    editBetweenTwoCalls(cli, checkout(SERVER));
  }

  @ParameterizedTest
  @CsvSource({"claude,false", "codex,true"})
  void soDoesThatOfAServerThatSpeaksOnlyHttp(String cli, boolean stateless) {
    String server =
        io(() -> Files.readString(Path.of("src/test/resources/dev/mcpswap/real/sdk-http.mjs")));
    editBetweenTwoCalls(cli, checkout(server.replace("process.env.STATELESS", "" + stateless)));
  }

  private void editBetweenTwoCalls(String cli, Path source) {
    box.exec(Launcher.path(), "use-local", "--watch", "--scope", "user", "--cli", cli).ok();
    String container =
        BuiltInAgents.registry()
            .named(cli)
            .orElseThrow()
            .config()
            .containers()
            .get(0)
            .keys()
            .get(0);
    Value entry = box.at(box.configOf(cli).toString(), container, "demo");
    Run run =
        cli(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            EditBetweenCalls.class.getName(),
            cli,
            Json.compact(entry),
            source.toString(),
            box.root + "/agent");
    String logs = box.run("logs").out();
    assertThat(run.out().lines().map(line -> line.replaceAll(".*(answer-\\w+).*", "$1")))
        .as("%s%n%s", run.err(), logs)
        .containsExactly("answer-old", "answer-new");
    assertThat(logs)
        .containsSubsequence(cli + " demo call   ask", "answer-old", "restarted the server");
    await(
        "the end of the server",
        () -> !box.exec("ps", "-eo", "args").out().contains(box.repo + "/built.mjs"));
  }

  @Test
  void theReferenceServerKeepsItsSubscriptionsAndAsksForRootsAcrossARestart() {
    Path source = checkout("import '@modelcontextprotocol/server-everything/dist/index.js';");
    box.exec(Launcher.path(), "use-local", "--watch", "--cli", "gemini").ok();
    try (TestAgent agent =
        new TestAgent(box.at(GEMINI, "mcpServers", "demo"), "/nonexistent").reading().opened()) {
      agent.awaitMethod("roots/list");
      Value uri =
          agent.ask("resources/list", "").get("result").get("resources").items().get(0).get("uri");
      agent.ask("resources/subscribe", "'uri':" + Json.compact(uri));

      box.write(
          source,
          "process.env.EDITED = 'yes'; await"
              + " import('@modelcontextprotocol/server-everything/dist/index.js');");
      assertThat(agent.call("get-env")).contains("\"EDITED\": \"yes\"");
      agent.awaitMessage(
          message ->
              message.get("id").string().isPresent()
                  && message.get("method").equals(Value.of("roots/list")));
      agent.call("toggle-subscriber-updates");
      assertThat(agent.awaitMethod("notifications/resources/updated").get("params").get("uri"))
          .isEqualTo(uri);
      agent.ask(
          "tools/call",
          "'name':'trigger-long-running-operation','arguments':{'duration':0.2,'steps':2},'_meta':{'progressToken':7}");
      assertThat(agent.received("notifications/progress")).hasSize(2);
      assertThat(agent.hangUp()).isZero();
    }
  }

  @Test
  void aListenOnTheNewerSdkHearsOfANewTool() {
    Path source =
        checkout(
            SERVER.replace("return server;\n});", "return server;\n}, { legacy: 'reject' });"));
    box.exec(Launcher.path(), "use-local", "--watch", "--cli", "gemini").ok();
    try (TestAgent agent =
        new TestAgent(box.at(GEMINI, "mcpServers", "demo"), "/nonexistent").reading()) {
      agent.ask("server/discover", TestAgent.MODERN);
      int listen =
          agent.request(
              "subscriptions/listen",
              "'notifications':{'toolsListChanged':true}," + TestAgent.MODERN);
      agent.ask("tools/list", TestAgent.MODERN);
      box.edit(source.toString(), "\"ask\"", "\"renamed\"");
      agent.awaitMethod("notifications/tools/list_changed");
      assertThat(TestAgent.textOf(agent.ask("tools/call", "'name':'renamed'," + TestAgent.MODERN)))
          .isEqualTo("answer-old");
      assertThat(agent.received("notifications/subscriptions/acknowledged")).hasSize(1);
      assertThat(agent.messages()).noneMatch(message -> message.get("id").equals(Value.of(listen)));
    }
  }
}

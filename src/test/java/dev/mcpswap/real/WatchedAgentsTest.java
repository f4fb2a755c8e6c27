package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The edit loop, with the real agents and a scripted model, and with the reference server. */
class WatchedAgentsTest extends WithAgents {
  private static final String MODEL = "http://127.0.0.1:8080";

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

  /** How an agent is told to use the model, and how that model calls the tool. */
  private record Drive(String call, String settings, String command) {}

  private Drive drive(String cli) {
    return switch (cli) {
      case "claude" ->
          new Drive(
              "{'name':'mcp__demo__ask'}",
              "ANTHROPIC_BASE_URL=URL ANTHROPIC_API_KEY=k"
                  + " CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 ENABLE_TOOL_SEARCH=false",
              "-p go --permission-mode default --allowedTools mcp__demo");
      case "codex" ->
          new Drive(
              "{'name':'ask','namespace':'mcp__demo'}",
              "MOCK_KEY=k",
              "exec -c model='mock' -c model_provider='mock' -c approval_policy='never' -c"
                  + " model_providers.mock={name='mock',base_url='URL/v1',wire_api='responses',env_key='MOCK_KEY'}"
                  + " -c mcp_servers.demo.default_tools_approval_mode='approve'"
                  // Otherwise its first request does not wait for a server that is still starting.
                  + " -c mcp_servers.demo.required=true go");
      case "gemini" -> {
        box.write(GEMINI, "{'security':{'auth':{'selectedType':'gemini-api-key'}}}");
        yield new Drive(
            "{'name':'mcp_demo_ask'}",
            "GOOGLE_GEMINI_BASE_URL=URL GEMINI_API_KEY=k",
            "-m gemini-2.5-pro --yolo -p go");
      }
      case "opencode" ->
          new Drive(
              "{'name':'demo_ask'}",
              "OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_AUTOUPDATE=1"
                  + " OPENCODE_CONFIG_CONTENT="
                  + "{'model':'mock/mock','provider':{'mock':{'npm':'@ai-sdk/openai-compatible',"
                  + "'options':{'baseURL':'URL/v1','apiKey':'k'},'models':{'mock':{}}}}}",
              "run go --pure");
      case "qwen" ->
          new Drive(
              "{'name':'tool_call','input':{'name':'mcp__demo__ask','arguments':{}}}",
              "OPENAI_BASE_URL=URL/v1 OPENAI_API_KEY=k OPENAI_MODEL=mock",
              "--auth-type openai --yolo -p go");
      case "copilot" ->
          new Drive(
              "{'name':'demo-ask'}",
              "COPILOT_PROVIDER_BASE_URL=URL/v1 COPILOT_PROVIDER_API_KEY=k COPILOT_MODEL=mock"
                  + " COPILOT_OFFLINE=true",
              "--allow-all-tools --no-auto-update --disable-builtin-mcps -p go");
      case "pi" -> {
        box.write(
            ".pi/agent/models.json",
            "{'providers':{'mock':{'baseUrl':'"
                + MODEL
                + "/v1','api':'openai-completions','apiKey':'k','models':[{'id':'mock'}]}}}");
        yield new Drive(
            "{'name':'codemode','input':{'code':'return await tools.mcp__demo__ask({})'}}",
            "",
            "--offline --model mock/mock -p go");
      }
      default -> {
        box.write(
            ".grok/config.toml",
            "[model.mock]\nmodel = 'mock'\nbase_url = '" + MODEL + "/v1'\nenv_key = 'MOCK_KEY'\n");
        yield new Drive(
            "{'name':'use_tool','input':{'tool_name':'demo__ask','tool_input':{}}}",
            "MOCK_KEY=k",
            "-m mock --always-approve -p go");
      }
    };
  }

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
    Drive drive = drive(cli);
    box.exec(Launcher.path(), "use-local", "--watch", "--cli", cli).ok();
    box.env.remove("JAVA_HOME");
    Path model = box.root.resolve("model.mjs");
    io(() -> Files.copy(getClass().getResourceAsStream("scripted-model.mjs"), model));

    List<String> words =
        new ArrayList<>(
            List.of("node", model.toString(), json(drive.call()), source.toString(), "env"));
    Regex.of(" ")
        .splitAsStream((drive.settings() + " " + cli + " " + drive.command()).strip())
        .forEach(
            word ->
                words.add(json(word).replace("=URL", "=" + MODEL).replace("\"URL", '"' + MODEL)));
    Run run = cli(words.toArray(String[]::new));

    String logs = box.run("logs").out();
    assertThat(run.out().lines())
        .as("%s%n%s", run.err(), logs)
        .containsExactly("request 1:", "request 2: answer-old", "request 3: answer-old answer-new");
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

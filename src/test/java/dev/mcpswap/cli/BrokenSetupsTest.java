package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Mistakes that people report: doctor names each at the top, and all is well once its fix is
 * followed.
 */
@AnyJdk
class BrokenSetupsTest extends Sandboxed {
  private static final String DEMO = "{'mcpServers':{'demo':%s}}";
  private static final String WORKS = DEMO.formatted("{'command':'toy'}");
  private static final String IN_TOML = "[mcp_servers.demo]\ncommand = 'toy'\n";

  private String toy;

  @BeforeEach
  void makeServer() {
    toy = box.server("toy", "");
    box.program(
        "node",
        "[ -f \"$1\" ] || { echo \"Error: Cannot find module '$PWD/$1'\" >&2; exit 1; }; exec sh"
            + " \"$@\"");
    box.write("src/server.js", "exec toy");
    box.cwd = box.repo;
  }

  private void diagnoses(String cause, String fix, Runnable mend) {
    List<String> lines = box.run("doctor --connect --timeout 2").out().lines().toList();
    assertThat(lines).hasSizeLessThan(10);
    assertThat(lines.get(0)).contains(cause);
    assertThat(lines.get(1)).contains("fix: ", fix);
    mend.run();
    assertThat(box.run("doctor --connect").ok().out()).contains("All is well");
  }

  private void claudeRuns(String entry) {
    box.write(CLAUDE, DEMO.formatted(entry));
  }

  @ParameterizedTest
  @ValueSource(strings = {".claude/settings.json", ".claude/mcp.json"})
  void anEntryInAFileThatClaudeDoesNotRead(String file) {
    box.write(CLAUDE, "{}");
    box.write(file, WORKS);
    assertThat(box.run("doctor --cli claude --server demo").expect(1).out())
        .contains("does not read")
        .doesNotContain("nearest");
    diagnoses(
        "does not read mcpServers.demo in " + box.home.resolve(file),
        "move it to mcpServers.demo in " + box.home.resolve(CLAUDE),
        () -> {
          box.write(file, "{}");
          box.write(CLAUDE, WORKS);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"mcpServers", "mcp.servers"})
  void anotherAgentsKeyInCodex(String key) {
    box.write(CODEX, IN_TOML.replace("mcp_servers", key));
    diagnoses(
        "does not read " + key + ".demo",
        "move it to mcp_servers.demo",
        () -> box.write(CODEX, IN_TOML));
  }

  @Test
  void aCommandLineAsOneWord() {
    String script = box.home + "/src/server.js";
    claudeRuns("{'command':'node " + script + "','args':['-r']}");
    diagnoses(
        "taken as one program's name",
        json("write 'node' as `command` and ['" + script + "','-r'] as `args`"),
        () -> claudeRuns("{'command':'node','args':['" + script + "']}"));
  }

  @ParameterizedTest
  @CsvSource({
    "~/src/server.js,does not expand ~,in place of ~",
    "./server.js,Cannot find module,the full path of ./server.js",
    "/absolute/path/to/server.js,which does not exist,the path that it has on this machine"
  })
  void aPathThatLeadsNowhere(String path, String cause, String fix) {
    claudeRuns("{'command':'node','args':['" + path + "']}");
    diagnoses(cause, fix, () -> box.edit(CLAUDE, path, box.home + "/src/server.js"));
  }

  @Test
  void aProgramThatIsNotOnPath() {
    claudeRuns("{'command':'no-such-bun'}");
    diagnoses(
        "no-such-bun was not found",
        "write its full path",
        () -> box.edit(CLAUDE, "no-such-bun", toy));
  }

  @Test
  void aProgramThatIsNotExecutable() {
    assertThat(Path.of(toy).toFile().setExecutable(false, false)).isTrue();
    claudeRuns("{'command':'" + toy + "'}");
    diagnoses("is not executable", "chmod +x " + toy, () -> box.exec("chmod", "+x", toy).ok());
  }

  @Test
  void aVariableThatCodexDoesNotPassOn() {
    box.server("toy", "[ \"$CACHE_DIR\" ] || { echo 'CACHE_DIR is required' >&2; exit 1; }");
    box.write(CODEX, IN_TOML);
    diagnoses(
        "CACHE_DIR is required",
        "put CACHE_DIR under `env`",
        () -> box.write(CODEX, IN_TOML + "env.CACHE_DIR = '/c'"));
    box.env.put("CACHE_DIR", "/c");
    box.write(CODEX, IN_TOML);
    diagnoses(
        "CACHE_DIR is required",
        "list CACHE_DIR under `env_vars`",
        () -> box.write(CODEX, IN_TOML + "env_vars = ['CACHE_DIR']"));
  }

  @Test
  void aReferenceThatIsNotFilledIn() {
    claudeRuns("{'command':'toy','env':{'KEY':'${MY_KEY}'}}");
    diagnoses(
        "MY_KEY, which is not set here", "export MY_KEY", () -> box.env.put("MY_KEY", "opaque"));
    box.write(CODEX, IN_TOML + "env.MY_KEY = '${MY_KEY}'");
    diagnoses(
        "does not expand the reference to MY_KEY",
        "under `env_vars`",
        () -> box.write(CODEX, IN_TOML + "env_vars = ['MY_KEY']"));
  }

  @Test
  void aValueThatIsNoStringInCodex() {
    box.write(CODEX, IN_TOML + "[mcp_servers.demo.env]\nenv_vars = ['A']");
    diagnoses(
        "env_vars under `env` that is not a string",
        box.home.resolve(CODEX).toString(),
        () -> box.write(CODEX, IN_TOML));
  }

  @Test
  void aTrailingCommaInAProjectsFile() {
    claudeRuns("{'command':'toy'}");
    box.inRepo(".mcp.json", "{'mcpServers':{'other':{'command':'toy',}}}");
    diagnoses(".mcp.json: line 1", "correct that file", () -> box.inRepo(".mcp.json", "{}"));
  }

  @Test
  void aMissingPythonModule() {
    box.program(
        "python3",
        "printf 'Traceback (most recent call last):\\n"
            + "  File \"s.py\"\\n"
            + "ModuleNotFoundError: No module named mcp\\n"
            + "' >&2; exit 1");
    claudeRuns("{'command':'python3','args':['-m','demo']}");
    diagnoses(
        "No module named mcp",
        "the interpreter of the environment",
        () -> box.edit(CLAUDE, "python3", toy));
  }

  @Test
  void aContainerWithoutInput() {
    box.program("docker", "[ \"$2\" = -i ] && exec toy");
    claudeRuns("{'command':'docker','args':['run','--rm','demo']}");
    diagnoses("without -i", "add -i", () -> box.edit(CLAUDE, "--rm", "-i"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "echo Starting|printed \"Starting\" on stdout|log to stderr",
        "exec sleep 60|did not answer initialize|--transport stdio",
        "INITIALIZE='\"result\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"serverInfo\":{\"name\":\"a\"}}'|does"
            + " not declare|among the capabilities",
        "TOOLS='\"result\":{\"tools\":[{\"name\":\"a\",\"inputSchema\":{\"type\":\"object\",\"properties\":{\"b\":{\"$ref\":\"#/$defs/B\"}}}}]}'|`$ref`"
            + " to #/$defs/B|in the server"
      })
  void aFaultOfTheServer(String prelude, String cause, String fix) {
    box.server("toy", prelude);
    claudeRuns("{'command':'toy'}");
    diagnoses(cause, fix, () -> box.server("toy", ""));
  }

  @Test
  void aStartThatTakesLongerThanTheAgentWaits() {
    box.server("toy", "sleep 0.3");
    box.write(CODEX, IN_TOML + "startup_timeout_sec = 0.1");
    diagnoses("waits only 0.1 s", "raise startup_timeout_sec", () -> box.edit(CODEX, "0.1", "30"));
  }

  @Test
  void aFolderThatGeminiDoesNotTrust() {
    box.write(GEMINI, WORKS);
    diagnoses(
        "until the folder is trusted",
        "start the agent in " + box.repo,
        () -> box.write(".gemini/trustedFolders.json", "{'" + box.repo + "':'TRUST_FOLDER'}"));
  }

  @Test
  void aUrlWithoutItsTypeWithTheWrongPathOrWithNobodyThere() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/right",
        exchange -> {
          Value id =
              Json.parseOrAbsent(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                  .get("id");
          Value hello =
              Sandbox.value(
                  "{'jsonrpc':'2.0','result':{'protocolVersion':'2025-06-18','capabilities':{'tools':{}},'serverInfo':{'name':'a'},'tools':[]}}");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(Json.compact(hello.with("id", id)).getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/right";
    Runnable mend = () -> claudeRuns("{'type':'http','url':'" + url + "'}");
    try {
      claudeRuns("{'url':'" + url + "'}");
      diagnoses(json("a URL, but no `'type': 'http'`"), "correct mcpServers.demo", mend);
      box.edit(CLAUDE, "/right", "/wrong");
      diagnoses("HTTP 404", "the URL's path", mend);
    } finally {
      server.stop(0);
    }
    assertThat(box.run("doctor --connect").expect(1).out())
        .contains("cannot connect", "has to be running");
  }
}

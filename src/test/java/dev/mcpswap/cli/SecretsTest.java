package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants a marker wherever a secret can stand, and looks for it in all that is printed. */
@AnyJdk
class SecretsTest extends Sandboxed {
  private static final String ARGS =
      "['--token','FAKE1','--api-key=FAKE2','https://u:FAKE3@h/p?k=FAKE4','-H','X-Thing: FAKE5',"
          + "'A_VAR=FAKE6','ghp_FAKE7aaaaaaaaaaaa','{\\'apiKey\\':\\'FAKE8\\'}','FAKE9a8b7c6d5e4f3a2b1c0d9e8f']";
  private static final String ECHO =
      "env >&2; echo \"$@\" >&2; echo \"$DSN\"; echo \"$DSN\" | cut -d: -f3 >&2";

  private void plant(String server) {
    String entry =
        "{'command':'"
            + server
            + "','args':"
            + ARGS
            + ",'env':{'DSN':'db://u:FAKE10@h','PLAIN':'FAKE11\\nFAKE12'}}";
    String neighbour = "'next':{'url':'http://h','headers':{'X':'FAKE13'}}";
    box.write(
        CLAUDE, "{'oauthToken':'FAKE14','mcpServers':{'demo':" + entry + "," + neighbour + "}}");
    box.write(
        GEMINI,
        "{'mcpServers':{/* FAKE15"
            + " */'demo':{'url':'http://u:FAKE16@127.0.0.1:1/?t=FAKE17','headers':{'X':'FAKE18'},'oauth':{'clientSecret':'FAKE19'}}}}");
    box.write(
        CODEX,
        """
        [mcp_servers.demo] # FAKE20
        command = 'docker'
        args = ['run', '-e', 'K=FAKE21', 'image']
        env = { N = 'FAKE22' }
        """);
    box.write(".qwen/settings.json", "{'mcpServers':{'demo':{'env':{'K': FAKE23}}}}");
    box.write(".grok/config.toml", "token = FAKE24");
    box.write(
        ".pi/agent/mcp.json",
        "{'mcpServers':{'demo':{'command':'sh','args':['-c','MY_TOKEN=FAKE25 x --password"
            + " FAKE26']}}}");
    assertThat(
            box.write(
                    OPENCODE,
                    "{'mcp':{'demo':{'type':'local','command':['x','--secret','FAKE27'],'environment':{'A':'FAKE28'}}}}")
                .toFile()
                .setReadOnly())
        .isTrue();
    box.env.putAll(Map.of("SHELL_TOKEN", "FAKE29", "PASSED", "FAKE30", "OPENAI_API_KEY", "FAKE31"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ECHO,
        ECHO + "; exit 1",
        "INITIALIZE=\"\\\"error\\\":{\\\"code\\\":1,\\\"message\\\":\\\"bad $DSN $2\\\"}\"",
        "printf %s \"$DSN\"",
        "TOOLS=\"\\\"result\\\":{\\\"tools\\\":[{\\\"name\\\":\\\"t$$\\\",\\\"description\\\":\\\"$DSN"
            + " $2\\\"}]}\""
      })
  void noCommandShowsOne(String prelude) {
    String server = box.server("toy", prelude);
    plant(server);
    box.inRepo(".mcpswap.toml", "command = 'toy'");
    String clis = " --cli claude,gemini,codex,qwen,grok,pi,opencode";
    String source = " --env NEW=FAKE32 --env PASSED";
    StringBuilder printed = new StringBuilder();

    for (String format : List.of("", " --json")) {
      for (String line :
          List.of(
              "status",
              "doctor --connect",
              "diff" + source,
              "use-local --dry-run" + source,
              "use-local" + source,
              "use-local --no-preflight" + source,
              "status",
              "doctor",
              "revert --dry-run",
              "revert",
              "use-local --evn=K=FAKE33",
              "use-local K=FAKE34",
              "use-local --server --env=K=FAKE35")) {
        printed.append(box.run(line + clis + format).all());
      }
    }
    box.inRepo(".mcpswap.toml", "command = 'toy'\nbuild = 'env; exit 1'");
    box.env.remove("PASSED");
    printed.append(box.run("use-local" + clis).expect(1).all());

    assertThat(printed.toString().lines().filter(line -> line.contains("FAKE"))).isEmpty();
    assertThat(printed.toString()).contains("--token ***", "SHELL_TOKEN=***", "read-only");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--token-value=FAKE",
        "--secret-access-key-id FAKE",
        "--pwd FAKE",
        "--jwt FAKE",
        "pg://u:p@ss/FAKE@h/db",
        "amqp://u:123/FAKE@h",
        "u:FAKE@tcp(h)/db",
        "https://FAKE@h"
      })
  void lessUsualSpellingsAreMaskedAsWordsAndInText(String line) {
    assertThat(Redactor.maskWords(List.of(line.split(" "))).toString())
        .contains("***")
        .doesNotContain("FAKE");
    assertThat(new KnownSecrets().scrub("started with " + line))
        .contains("***")
        .doesNotContain("FAKE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--headers|X-Api-Key|FAKE1",
        "postgresql://admin@srv:FAKE1@host/db",
        "user/FAKE1@host:1521/x",
        "--config|{\\\"apiKey\\\":\\\"FAKE1\\\"}",
        "-c|curl -H 'X-Thing: FAKE1' host"
      })
  void noCommandShowsOneAmongTheArguments(String words) {
    Value entry =
        Value.table()
            .with("command", box.server("toy", "printf '%s\\n' \"$*\" >&2; exit 1"))
            .with("args", Value.strings(List.of(words.split("\\|"))));
    Value config = Value.table().with("mcpServers", Value.table().with("demo", entry));
    box.write(box.home.resolve(CLAUDE), Json.compact(config));

    for (String line :
        List.of(
            "status", "doctor --connect", "use-local --dry-run --scope user --command /bin/cat")) {
      for (String format : List.of("", " --json")) {
        assertThat(box.run(line + " --cli claude --server demo" + format).all())
            .contains("***")
            .doesNotContain("FAKE");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "srv --token FAKE1",
        "./srv pg://u:FAKE1@h/db",
        "PLAIN=FAKE1 srv",
        "PLAIN=FAKE1 bin/srv",
        "srv -H 'X-Thing: FAKE1'"
      })
  void aWholeCommandLineInPlaceOfAProgramIsNotRepeated(String command) {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'" + box.server("toy", "") + "'}}}");
    String target = " --cli claude --server demo";
    for (String line :
        List.of("use-local", "use-local --json", "use-local --dry-run", "diff", "diff --json")) {
      assertThat(box.run(line + target + " --command", command).all())
          .contains("***")
          .doesNotContain("FAKE");
    }
    assertThat(box.run("use-local" + target + " --command", command).expect(1).all())
        .contains("arguments go after `--`");

    Value entry = Value.table().with("command", command);
    Value config = Value.table().with("mcpServers", Value.table().with("demo", entry));
    box.write(box.home.resolve(CLAUDE), Json.compact(config));
    for (String line : List.of("status", "doctor --connect", "diff --command /bin/cat")) {
      assertThat(box.run(line + target).all()).contains("***").doesNotContain("FAKE");
    }
  }

  @Test
  void oneCookieThatAServerEchoesIsHidden() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        http -> {
          byte[] body =
              json("{'jsonrpc':'2.0','id':null,'error':{'code':1,'message':'FAKE1 has expired'}}")
                  .getBytes(UTF_8);
          http.sendResponseHeaders(400, body.length);
          http.getResponseBody().write(body);
          http.close();
        });
    server.start();
    try {
      box.write(
          CLAUDE,
          "{'mcpServers':{'demo':{'type':'http','url':'http://localhost:"
              + server.getAddress().getPort()
              + "/mcp','headers':{'Cookie':'theme=dark; sid=FAKE1; lang=en'}}}}");
      assertThat(box.run("doctor --connect --cli claude --server demo").all())
          .contains("*** has expired");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aStackTraceKeepsItsPaths() {
    box.env.put("PWD", box.repo.toString());
    String server = box.server("toy", "echo \"at $ROOT/server.js:2\" >&2; exit 1");
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'x','env':{'ROOT':'" + box.repo + "'}}}}");
    assertThat(box.run("use-local --cli claude --server demo --command", server).expect(1).all())
        .contains("at " + box.repo + "/server.js:2");
  }

  @Test
  void diffShowsHowADescriptionChanged() {
    String tools = "TOOLS='\"result\":{\"tools\":[{\"name\":\"t\",\"description\":\"%s\"}]}'";
    String before = box.server("old", tools.replace("%s", "Performs basic arithmetic"));
    String after = box.server("new", tools.replace("%s", "Performs basic algebra"));
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'" + before + "'}}}");
    assertThat(box.run("diff --cli claude --server demo --command", after).ok().out())
        .contains("\"Performs basic arithmetic\" -> \"Performs basic algebra\"");
  }

  @Test
  void aHugeLineIsCutButNotThroughASecret() {
    KnownSecrets secrets = new KnownSecrets();
    String secret = "FAKE".repeat(5000);
    secrets.rememberValues(Map.of("A", secret));
    assertThat(OutputTail.excerpt(secret + "a://b:".repeat(150_000), secrets))
        .startsWith("***a://b:")
        .hasSize(403);
  }

  @Test
  void anOrdinarySettingIsHiddenOnlyBesideItsName() {
    KnownSecrets secrets = new KnownSecrets();
    secrets.rememberValues(Map.of("DEBUG", "true", "MODE", "read", "PIN_TOKEN", "abcd"));
    assertThat(secrets.scrub("readOnlyHint: true, DEBUG=true, abcd"))
        .isEqualTo("readOnlyHint: true, DEBUG=***, ***");
  }

  @Test
  void ordinaryArgumentsStayReadable() {
    List<String> words =
        List.of(
            "uvx",
            "demo==1.0",
            "--no-auth",
            "--read-only",
            "--keyword",
            "x",
            "--path",
            "/srv/a",
            "--port=8080",
            "git+ssh://git@host/a@refs/pull/1/head#subdirectory=s",
            "http://localhost:3000/a@b",
            "mcp-server-sqlite-with-a-long-name");
    assertThat(Redactor.maskWords(words)).isEqualTo(words);
  }
}

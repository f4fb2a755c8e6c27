package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The preflight against a real session, up to its first request to a model. An agent's {@code mcp
 * list} loads fewer variables than that, and says nothing of the tools that it drops.
 */
class SessionsTest extends WithAgents {
  private static final String MODEL = "http://127.0.0.1:8080";
  private static final List<String> SOURCES =
      List.of("shell", "own", "home", "repo", "above", "config", "user", "project", "local");

  /** Each line replaces fields of a sound tool. */
  private static final String TOOLS =
      """
      {}
      {'name':1}
      {'name':'sound_SERVER_'}
      {'description':null}
      {'description':1}
      {'title':1}
      {'_meta':'x'}
      {'inputSchema':null}
      {'inputSchema':{}}
      {'inputSchema':{'type':'array'}}
      {'inputSchema':{'type':'object','required':null}}
      {'inputSchema':{'type':'object','required':true}}
      {'inputSchema':{'type':'object','required':[1]}}
      {'inputSchema':{'type':'object','properties':null}}
      {'inputSchema':{'type':'object','properties':[]}}
      {'inputSchema':{'type':'object','properties':{'a':true}}}
      {'outputSchema':null}
      {'outputSchema':'x'}
      {'outputSchema':{'type':'array'}}
      {'annotations':{'readOnlyHint':null}}
      {'annotations':{'readOnlyHint':'yes'}}
      {'execution':{'taskSupport':'x'}}
      {'icons':[{}]}
      """;

  private static final String SYNTAX =
      """
      # V_comment=1
      export V_single='a $V_shell # b'
      V_double="a ${V_shell} b" # c
      V_bare = ${V_own}/$V_own#b #c
      V_empty=filled
      """;

  @BeforeEach
  void pointAtTheModel() {
    Stream.of("ANTHROPIC", "GOOGLE_GEMINI", "OPENAI", "COPILOT_PROVIDER")
        .forEach(name -> box.env.put(name + "_BASE_URL", MODEL));
    Stream.of(
            "ANTHROPIC_API_KEY",
            "GEMINI_API_KEY",
            "OPENAI_API_KEY",
            "OPENAI_MODEL",
            "COPILOT_MODEL")
        .forEach(name -> box.env.put(name, "none"));
    box.env.put("COPILOT_OFFLINE", "true");
    box.write(GEMINI, "{'security':{'auth':{'selectedType':'gemini-api-key'}}}");
    box.write(
        OPENCODE,
        "{'provider':{'anthropic':{'options':{'baseURL':'" + MODEL + "'},'models':{'m':{}}}}}");
    // Without the long grace, Codex may ask the model before a server has started.
    box.write(
        CODEX,
        """
        model = 'm'
        model_provider = 'p'
        model_providers.p = { name = 'p', base_url = '%s' }
        mcp_optional_startup_grace_ms = 30000
        """
            .formatted(MODEL));
  }

  /** What the agent tells the model; for two that need a login, what they say of their servers. */
  private String session(String cli) {
    return switch (cli) {
      case "grok" -> cli(cli, "mcp", "doctor").out();
      case "pi" -> cli(cli, "mcp", "list", "--json").out();
      case "codex" -> asked("codex exec hi");
      case "gemini" -> asked("gemini --yolo -m gemini-2.5-pro -p hi");
      case "opencode" -> asked("opencode run -m anthropic/m hi");
      case "copilot" -> asked("copilot --no-auto-update -p hi");
      default -> asked(cli + " -p hi");
    };
  }

  private String asked(String command) {
    Path model = io(() -> Path.of(SessionsTest.class.getResource("model.mjs").toURI()));
    Run run =
        cli(
            Stream.concat(Stream.of("node", model.toString()), Stream.of(command.split(" ")))
                .toArray(String[]::new));
    assertThat(run.ok().out()).as(run.err()).isNotBlank();
    return run.out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode", "copilot", "qwen", "grok", "pi"})
  void thePreflightFailsForJustTheToolsThatTheCliLoses(String cli) {
    List<String> changes = TOOLS.lines().toList();
    List<String> refused = new ArrayList<>();
    for (String change : changes) {
      String name = "s" + changes.indexOf(change);
      Value sound =
          value("{'name':'sound_" + name + "_','description':'d','inputSchema':{'type':'object'}}");
      Value other = sound.with("name", "other_" + name + "_");
      for (Map.Entry<String, Value> field :
          value(change.replace("SERVER", name)).members().entrySet()) {
        other = other.with(field.getKey(), field.getValue());
      }
      String tools = Json.compact(Value.array(List.of(sound, other)));
      String server = box.server(name, "TOOLS='\"result\":{\"tools\":" + tools + "}'");
      String swap =
          "use-local --scope user --cli " + cli + " --server " + name + " --command " + server;
      if (box.run(swap).exit() != 0) {
        refused.add(change);
        box.run(swap + " --no-preflight").ok();
      }
    }
    String seen = session(cli);
    assertThat(refused)
        .isNotEmpty()
        .isEqualTo(
            changes.stream()
                .filter(change -> !arrived(cli, seen, "s" + changes.indexOf(change), change))
                .toList());
  }

  private static boolean arrived(String cli, String seen, String server, String change) {
    if (cli.equals("grok")) {
      return seen.matches("(?s).*\\b" + server + " \\(stdio[^✗]*2 tools discovered.*");
    }
    return seen.contains((change.contains("SERVER") ? "sound_" : "other_") + server + "_");
  }

  @ParameterizedTest
  @CsvSource({
    "claude,mcp__demo__,128",
    "codex,mcp__demo__,128",
    "gemini,mcp_demo_,63",
    "qwen,mcp__demo__,63",
    "copilot,demo-,64"
  })
  void theNameThatGetsAWarningIsTheFirstNotToArriveWhole(String cli, String prefix, int longest) {
    String fits = "a".repeat(longest - prefix.length());
    String over = "b".repeat(fits.length() + 1);
    assertThat(swapToToolsNamed(cli, fits, over)).contains(over).doesNotContain(fits);
    assertThat(session(cli)).contains(fits).doesNotContain(over);
  }

  @Test
  void grokSkipsTheNameThatGetsAWarning() {
    assertThat(swapToToolsNamed("grok", "a-b", "a.b"))
        .contains("`a.b` is skipped")
        .doesNotContain("a-b");
    assertThat(session("grok")).contains("1 skipped", "'a.b' is invalid");
  }

  private String swapToToolsNamed(String cli, String... names) {
    String tools =
        Stream.of(names)
            .map(
                name -> "{'name':'" + name + "','description':'d','inputSchema':{'type':'object'}}")
            .collect(Collectors.joining(","));
    box.server("checkout", "TOOLS='" + json("'result':{'tools':[" + tools + "]}") + "'");
    return box.run("use-local --cli " + cli).ok().err();
  }

  @ParameterizedTest
  @CsvSource({
    "claude,repo",
    "codex,repo",
    "gemini,repo",
    "gemini,above",
    "gemini,own",
    "qwen,repo",
    "opencode,repo",
    "copilot,repo",
    "grok,repo",
    "pi,repo"
  })
  void theServerGetsTheSameVariablesAndArguments(String cli, String nearest) {
    Map<String, String> notable =
        Map.of(
            "DATABASE_URL", "x",
            "AZURE_TENANT_ID", "x",
            "V_monkey", "x",
            "V_login", "https://a:b@c",
            "V_jwt", "eyJa.b.c",
            "V_empty", "",
            "GEMINI_CLI_SOME_KEY", "x");
    box.env.putAll(notable);
    List<String> bundles =
        List.of(
            "SSL_CERT_FILE",
            "NODE_EXTRA_CA_CERTS",
            "REQUESTS_CA_BUNDLE",
            "CURL_CA_BUNDLE",
            "PIP_CERT",
            "AWS_CA_BUNDLE");
    bundles.forEach(name -> box.env.put(name, "/etc/ssl/certs/ca-certificates.crt"));
    setEverySource(cli, nearest);
    box.run("use-local --scope user --env PYTHONPATH=/x --cli " + cli).ok();
    String names =
        "(V_\\w+|PYTHONPATH|"
            + String.join("|", notable.keySet())
            + "|"
            + String.join("|", bundles)
            + ")=.*";

    List<String> inPreflight = takeReceived(names);
    session(cli);
    assertThat(takeReceived(names)).isEqualTo(inPreflight).contains("V_shell=shell");
  }

  private List<String> takeReceived(String variables) {
    List<String> received =
        Stream.concat(
                box.starts(checkout).stream().distinct(),
                box.read(checkout + ".env")
                    .lines()
                    .filter(line -> line.matches(variables))
                    .sorted())
            .toList();
    io(() -> Files.deleteIfExists(Path.of(checkout + ".starts")));
    io(() -> Files.deleteIfExists(Path.of(checkout + ".env")));
    return received;
  }

  /** Also gives the agent an entry that asks for a variable of each source. */
  private void setEverySource(String cli, String nearest) {
    variablesOf("shell").forEach(name -> box.env.put(name, "shell"));
    box.write((cli.equals("pi") ? ".pi/agent" : "." + cli) + "/.env", dotEnv("own") + SYNTAX);
    box.write(".env", dotEnv("home"));
    if (!nearest.equals("own")) {
      box.write(box.root.resolve(".env"), dotEnv("above"));
    }
    if (nearest.equals("repo")) {
      box.inRepo(".env", dotEnv("repo"));
    }
    Value entry =
        Value.table()
            .with("command", release)
            .with(
                "args",
                Value.strings(SOURCES.stream().map(source -> "${V_" + source + "}").toList()));
    Value servers = Value.table().with("demo", entry);
    box.inRepo("." + cli + "/settings.json", Json.compact(settings("project")));
    switch (cli) {
      case "claude" -> {
        box.write(
            CLAUDE,
            Json.compact(
                box.at(CLAUDE).mergedWith(settings("config")).with("mcpServers", servers)));
        box.write(".claude/settings.json", Json.compact(settings("user")));
        box.inRepo(".claude/settings.local.json", Json.compact(settings("local")));
      }
      case "gemini" -> box.write(GEMINI, Json.compact(box.at(GEMINI).with("mcpServers", servers)));
      case "qwen" ->
          box.write(
              ".qwen/settings.json", Json.compact(settings("user").with("mcpServers", servers)));
      case "codex" -> {
        List<String> listed = new ArrayList<>(variablesOf("own"));
        listed.addAll(List.of("V_shell", "V_repo", "V_single", "V_double", "V_bare", "V_empty"));
        box.write(
            CODEX,
            box.read(CODEX)
                + "[mcp_servers.demo]\ncommand = 'demo-mcp'\nenv_vars = "
                + Json.compact(Value.strings(listed)));
      }
      default -> {}
    }
  }

  /** One that is the source's alone, and one that it shares with each other source. */
  private static List<String> variablesOf(String source) {
    return SOURCES.stream()
        .map(
            other ->
                Stream.of(source, other)
                    .distinct()
                    .sorted()
                    .collect(Collectors.joining("_", "V_", "")))
        .toList();
  }

  private static String dotEnv(String source) {
    return variablesOf(source).stream()
        .map(name -> name + "=" + source + "\n")
        .collect(Collectors.joining());
  }

  private static Value settings(String source) {
    Value env = Value.table();
    for (String name : variablesOf(source)) {
      env = env.with(name, source);
    }
    return Value.table().with("env", env);
  }
}

package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.io;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import dev.mcpswap.testing.Sandbox;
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
import org.junit.jupiter.params.provider.MethodSource;

/** The command-line agents that get no entry unasked, each run for real. */
class MoreAgentsTest extends WithAgents {
  private static final String MODEL = "http://127.0.0.1:8080";

  /** A server on loopback that runs beside each command, if a test wants one. */
  private List<String> beside = List.of();

  static List<String> agents() {
    return List.of(
        "amp",
        "auggie",
        "cline",
        "crush",
        "droid",
        "goose",
        "kilo",
        "kimi",
        "mcporter",
        "openclaw",
        "qoder");
  }

  @BeforeEach
  void addAgentsToPath() {
    String folders =
        Stream.of(
                "crush/bin",
                "clients/node_modules/.bin",
                "clients/node_modules/@aaif/goose-binary-linux-x64/bin",
                "clients/node_modules/@ampcode/cli-linux-x64",
                "clients/node_modules/@factory/cli-linux-x64/bin",
                "clients/node_modules/@kilocode/cli-linux-x64/bin")
            .map(folder -> tools(folder).toString())
            .collect(Collectors.joining(":"));
    box.env.put("PATH", folders + ":" + box.env.get("PATH"));
    box.env.putAll(
        Map.of(
            "AMP_URL", MODEL,
            "AMP_API_KEY", "x",
            "OPENAI_HOST", MODEL,
            "OPENAI_API_KEY", "x",
            "GOOSE_PROVIDER", "openai",
            "GOOSE_MODEL", "m",
            "GOOSE_DISABLE_KEYRING", "1",
            "GOOSE_PROVIDER_SKIP_BACKOFF", "true"));
  }

  @ParameterizedTest
  @MethodSource("agents")
  void theCliStartsTheCheckoutAndItsOwnWritesSurviveTheRevert(String cli) {
    add(cli, "demo");
    String awkward = "it's a \"b\"; `c` * &";
    box.run("use-local --cli " + cli + " --env", "P=" + awkward, "--", awkward).ok();
    assertThat(starts(cli, checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly(awkward + " " + awkward);

    revertAfterItsOwnWrite(cli);
    assertThat(box.starts(release)).hasSizeGreaterThan(1).containsOnly("own");
  }

  @ParameterizedTest
  @MethodSource("agents")
  void theCliConnectsToANewEntryForAUrl(String cli) {
    box.run("use-local --no-preflight --url http://127.0.0.1:3000/mcp --cli " + cli).ok();
    beside = List.of("node", script("http-server.mjs"), checkout + ".starts");
    assertThat(starts(cli, checkout)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "amp|false|{repo}/.amp/settings.json|{'amp.mcpServers':{'demo':{'command':'demo-mcp'}}}",
        "cline|true|{config}|{'mcpServers':{'demo':{'command':'demo-mcp','transport':{'type':'stdio','command':'demo-mcp'}}}}",
        "cline|false|{config}|{'mcpServers':{},}",
        "crush|true|{repo}/crush.json|{'mcp':{'demo':{'args':['more']}}}",
        "crush|false|{repo}/.crush.json|{'mcp':{'demo':{'type':'stdio','command':'demo-mcp'}}}",
        "crush|false|{config}|{'mcp':{},}",
        "droid|false|{config}|{'mcpServers':{},}",
        "goose|true|{config}|extensions: {demo: {cmd: demo-mcp}}",
        "goose|false|{config}|extensions: {demo: {cmd: demo-mcp, envs: , enabled: true}}",
        "kilo|false|.kilo/kilo.json|{'mcp':{'demo':{'type':'local','command':['demo-mcp']}}}",
        "mcporter|true|{config}|{'mcpServers':{'demo':{'executable':'demo-mcp'}}}",
        "qoder|false|{repo}/.mcp.json|{'mcpServers':{'demo':{'command':'demo-mcp'}}}",
        "kilo|false|{repo}/.kilo/kilo.json|{'mcp':{'demo':{'enabled':false}}}",
        "kimi|true|{repo}/.mcp.json|{'mcpServers':{'demo':{'command':'demo-mcp'}}}",
        "kimi|false|{config}|{'mcpServers':{},}",
        "mcporter|false|{repo}/config/mcporter.json|{'mcpServers':{'demo':{'command':'demo-mcp'}}}",
        "mcporter|false|{config}|{'mcpServers':{'a':{'command':'a','args':['${UNSET}']}}}",
        "openclaw|false|{config}|{mcp:{servers:{a:{command:'true',disabled:true}}}}"
      })
  void statusAgreesWithTheCli(String cli, boolean runs, String file, String text) {
    box.write(
        file.replace("{repo}", box.repo.toString())
            .replace("{config}", box.configOf(cli).toString()),
        text);
    box.run("use-local --cli " + cli).ok();
    assertThat(effective(cli)).isEqualTo(runs);
    assertThat(starts(cli, checkout)).isEqualTo(runs);
  }

  @ParameterizedTest
  @CsvSource({"auggie,.augment/settings.local.json", "droid,.factory/mcp.json"})
  void theRootsFileWinsFromASubfolderToo(String cli, String file) {
    box.inRepo(file, "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    box.cwd = box.inRepo("sub/file", "").getParent();
    box.run("use-local --in . --cli " + cli).ok();
    assertThat(box.run("status --json --in . --cli " + cli).rows("entries", "swap", "effective"))
        .contains("active false");
    assertThat(starts(cli, release)).isTrue();
  }

  @Test
  void gooseGivesTheServerWhatThePreflightDoes() {
    box.write(
        box.configOf("goose"),
        "extensions: {demo: {enabled: true, type: stdio, cmd: demo-mcp, args: [], cwd: /usr, env:"
            + " {NODE_OPTIONS: a, K: v}}}");
    box.run("use-local --cli goose").ok();
    assertThat(box.read(checkout + ".env"))
        .contains("K=v", "PWD=/usr\n")
        .doesNotContain("NODE_OPTIONS");
    assertThat(starts("goose", checkout)).isTrue();
    assertThat(box.read(checkout + ".env"))
        .contains("K=v", "PWD=/usr\n")
        .doesNotContain("NODE_OPTIONS");
  }

  @Test
  void auggiesShellStillExpandsWhatTheEntryHadAndNothingElse() {
    box.write(
        ".augment/settings.json", "{'mcpServers':{'demo':{'command':'demo-mcp ~/data $HOME'}}}");
    box.run("use-local --cli auggie").ok();
    assertThat(starts("auggie", checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly(box.home + "/data " + box.home + " ");

    box.run("use-local --cli auggie -- $HOME $(false)").ok();
    assertThat(starts("auggie", checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly("$HOME $(false) ");
  }

  @Override
  void add(String cli, String name) {
    switch (cli) {
      case "cline" -> cli(cli, "mcp", "add", name, "--yes", "--", release, "own").ok();
      case "droid" -> cli(cli, "mcp", "add", name, release + " own").ok();
      case "mcporter" ->
          cli(cli, "config", "add", name, "--scope", "home", "--command", release, "--arg", "own")
              .ok();
      case "openclaw" ->
          cli(cli, "mcp", "add", name, "--no-probe", "--command", release, "--arg", "own").ok();
      case "qoder" -> cli("qodercli", "mcp", "add", "-s", "user", name, "--", release, "own").ok();
      // These have no command for it, or only one that asks questions.
      case "crush", "goose", "kimi" -> addByHand(cli, name);
      default -> super.add(cli, name);
    }
  }

  private void addByHand(String cli, String name) {
    CLIInfo row = BuiltInAgents.registry().named(cli).orElseThrow();
    Value entry =
        Sandbox.value("{'type':'stdio','args':['own']}")
            .with(row.dialect().shape().commandKey(), release);
    Path config = box.configOf(cli);
    Document edited =
        Document.parse(row.config().format(), FileContents.readOrEmpty(config).getBytes(UTF_8))
            .with(
                row.config().containers().get(0).child(name),
                row.dialect().shape().completed(entry, name));
    box.write(config, new String(edited.bytes(), UTF_8));
  }

  @Override
  boolean starts(String cli, String server) {
    io(() -> Files.deleteIfExists(Path.of(server + ".starts")));
    List<String> command = new ArrayList<>(beside);
    command.addAll(
        List.of(
            "node",
            script("model.mjs"),
            BuiltInAgents.registry().named(cli).orElseThrow().binary()));
    command.addAll(List.of(connectingCommand(cli).split(" ")));
    // An agent that crashed starts nothing either, so it has to have got as far as its config.
    assertThat(cli(command.toArray(String[]::new)).all())
        .containsPattern(
            "\\bdemo\\b|\"messages\"|Total: \\d+ tools|No MCP servers|(?i:invalid|unresolved)");
    return !box.starts(server).isEmpty();
  }

  /** cline leaves a daemon behind. In a namespace of its own, that ends with the command. */
  @Override
  List<String> confined(String... command) {
    List<String> words =
        new ArrayList<>(
            List.of(command).contains("cline")
                ? List.of("unshare", "--pid", "--fork", "--mount-proc")
                : List.of());
    words.addAll(super.confined(command));
    return words;
  }

  /** Some connect only in a session, and need to be told of a model for that. */
  private String connectingCommand(String cli) {
    return switch (cli) {
      case "amp" -> "mcp doctor";
      case "auggie" -> "tools list";
      case "cline" -> {
        cli(cli, "auth", "-p", "openai-compatible", "-k", "x", "-m", "m", "-b", MODEL + "/v1").ok();
        yield "--auto-approve false say\thi";
      }
      case "crush" -> {
        box.write(
            ".local/share/crush/crush.json",
            "{'options':{'disable_provider_auto_update':true,'disable_default_providers':true},'providers':{'m':{'type':'openai-compat','api_key':'x','models':[{'id':'m'}],'base_url':'"
                + MODEL
                + "/v1'}}}");
        yield "run -q hi";
      }
      case "goose" -> "run --no-session -t hi";
      case "kimi" -> {
        box.write(
            ".kimi-code/config.toml",
            """
            default_model = 'm'
            providers.p = { type = 'openai', base_url = '%s/v1', api_key = 'x' }
            models.m = { provider = 'p', model = 'm', max_context_size = 100000 }
            """
                .formatted(MODEL));
        yield "-p hi";
      }
      case "mcporter" -> "list";
      case "openclaw" -> "mcp probe";
      default -> "mcp list";
    };
  }

  private static String script(String name) {
    return io(() -> Path.of(MoreAgentsTest.class.getResource(name).toURI())).toString();
  }
}

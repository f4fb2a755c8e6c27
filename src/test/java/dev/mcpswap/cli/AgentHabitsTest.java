package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each agent needs of an entry. {@code MoreAgentsTest} has the real ones judge that. */
class AgentHabitsTest extends Sandboxed {
  private static final String AUGGIE = ".augment/settings.json";
  private static final String CLINE = ".cline/data/settings/cline_mcp_settings.json";
  private static final String GOOSE = ".config/goose/config.yaml";
  private static final String ZED = ".config/zed/settings.json";

  private String server;

  @BeforeEach
  void makeCheckout() {
    server = box.server("checkout", "set -- \"$@\" \"$P\" \"$PWD\"");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = '" + server + "'");
  }

  static List<String> agents() {
    return BuiltInAgents.registry().names();
  }

  @ParameterizedTest
  @MethodSource("agents")
  void aNewEntryStartsIsInEffectAndLeavesNothingBehind(String cli) {
    box.trustEveryFolderInGemini();
    // What is known only from a third party is used only where its file exists.
    box.run("detect --json").rows("clis", "cli", "thirdParty", "config").stream()
        .filter(row -> row.startsWith(cli + " true "))
        .forEach(row -> box.write(row.substring(row.indexOf('/')), "{}"));

    Map<String, String> before = box.tree();
    box.run("use-local --cli " + cli + " --env P=hunter2 --", "a b").ok();
    assertThat(box.starts(server)).singleElement().asString().startsWith("a b hunter2 ");
    assertThat(
            box.run("status --json --cli " + cli)
                .ok()
                .rows("entries", "command", "args", "effective"))
        .containsExactly(server + " ['a b'] true");
    assertThat(box.run("revert --dry-run").ok().out()).contains(server).doesNotContain("hunter2");
    box.run("revert").ok();
    assertThat(box.tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'url':'http://h'}", "{'command':'demo-mcp'}"})
  void zedAlwaysGetsArgs(String entry) {
    box.write(ZED, "{'context_servers':{'demo':" + entry + "}}");
    assertThat(box.run("use-local").ok().out())
        .contains("No restart is needed for zed.")
        .doesNotContain("must restart");
    assertThat(box.at(ZED, "context_servers", "demo"))
        .isEqualTo(value("{'command':'" + server + "','args':[]}"));
  }

  @Test
  void zedsOlderShapeIsNotOverwritten() {
    box.write(ZED, "{'context_servers':{'demo':{'command':{'path':'demo-mcp','args':['a']}}}}");
    assertThat(box.run("use-local --cli zed").expect(1).err()).contains("is a map");
  }

  @Test
  void anotherEntryWithoutArgsCostsZedItsSettings() {
    box.write(ZED, "{'context_servers':{'other':{'command':'x'}}}");
    assertThat(box.run("use-local --cli zed").ok().err())
        .contains("will not take effect", "no `args` in context_servers.other");
  }

  @Test
  void aSecretIsMaskedBehindAShellsQuotes() {
    box.write(
        box.home.resolve(AUGGIE),
        "{\"mcpServers\":{\"demo\":{\"command\":\"demo-mcp\",\"args\":[\"'--token'\",\"hunter6\",\"'--password=hunter4"
            + " hunter5'\"]}}}");
    assertThat(box.run("use-local --dry-run --cli auggie").ok().all())
        .contains("--token")
        .doesNotContain("hunter");
  }

  @Test
  void auggieGetsEveryWordQuoted() {
    List<String> words = List.of("a b", "$(touch ran)", "it's", "", "*", "--token=hunter2 x");
    assertThat(
            box.run("use-local --dry-run --cli auggie --", words.toArray(String[]::new)).ok().all())
        .doesNotContain("hunter2");
    box.run("use-local --no-preflight --cli auggie --", words.toArray(String[]::new)).ok();

    Value entry = box.at(AUGGIE, "mcpServers", "demo");
    assertThat(
            box.exec(
                    "sh",
                    "-c",
                    "printf '%s\\n' " + String.join(" ", entry.get("args").stringItems()))
                .out()
                .lines())
        .containsExactlyElementsOf(words);
    assertThat(box.run("use-local --no-preflight --json --cli auggie").rows("results", "outcome"))
        .containsExactly("unchanged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "demo-mcp 'a b' c|a b c",
        "demo-mcp ~/data $HOME|{home}/data {home}",
        "P=1 demo-mcp a|a 1",
        "cd /usr && exec demo-mcp a|a  /usr"
      })
  void aWholeLineInAuggiesCommandKeepsItsMeaning(String line, String started) {
    box.write(
        box.home.resolve(AUGGIE), "{\"mcpServers\":{\"demo\":{\"command\":\"" + line + "\"}}}");
    box.run("use-local --cli auggie").ok();
    assertThat(box.starts(server))
        .singleElement()
        .asString()
        .startsWith(started.replace("{home}", box.home.toString()));
    assertThat(box.read(AUGGIE)).doesNotContain("/bin/sh");
  }

  @Test
  void clinesNestedLaunchIsTheOneSwapped() {
    box.write(
        CLINE,
        "{'mcpServers':{'demo':{'command':'flat','transport':{'type':'stdio','command':'demo-mcp','args':['own'],'cwd':'/usr'}}}}");
    String before = box.read(CLINE);
    box.run("use-local --cli cline --env P=1").ok();
    assertThat(box.starts(server)).containsExactly("own 1 /usr");
    assertThat(box.read(CLINE))
        .isEqualTo(
            before
                .replace("demo-mcp", server)
                .replace("\"/usr\"", "\"/usr\",\"env\":{\"P\":\"1\"}"));

    box.write(box.home.resolve(CLINE), box.read(CLINE) + "\n");
    box.run("revert").ok();
    assertThat(box.read(CLINE)).isEqualTo(before + "\n");
  }

  @Test
  void clinesCredentialsDoNotGoToAnotherUrlFromEitherLevel() {
    box.write(
        CLINE,
        "{'mcpServers':{'demo':{'oauth':{'t':'1'},'transport':{'type':'sse','url':'https://a','headers':{'A':'b'}}}}}");
    Value before = box.at(CLINE);
    box.run("use-local --no-preflight --yes --cli cline --url http://127.0.0.1:1/mcp").ok();
    assertThat(box.at(CLINE, "mcpServers", "demo"))
        .isEqualTo(value("{'transport':{'type':'streamableHttp','url':'http://127.0.0.1:1/mcp'}}"));

    box.write(box.home.resolve(CLINE), box.read(CLINE) + "\n");
    box.run("revert").ok();
    assertThat(box.at(CLINE)).isEqualTo(before);
  }

  @Test
  void gooseGetsWhatItNeedsAndARevertTakesThatBack() {
    String before = "extensions:\n  demo:  # mine\n    cmd: demo-mcp\n    envs: {}\n";
    box.write(GOOSE, before);
    assertThat(box.run("status --cli goose").out()).contains("no `enabled`");
    box.run("use-local --cli goose --env P=1").ok();
    assertThat(box.at(GOOSE, "extensions", "demo"))
        .isEqualTo(
            value(
                "{'enabled':true,'name':'demo','type':'stdio','args':[],'envs':{'P':'1'},'cmd':'"
                    + server
                    + "'}"));

    box.write(GOOSE, box.read(GOOSE) + "    timeout: 9\n");
    box.run("revert").ok();
    assertThat(box.read(GOOSE)).isEqualTo(before + "    timeout: 9\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "extensions:  # none yet\n",
        "extensions:\n  demo:\n    cmd: demo-mcp\n    envs:\n",
        "extensions:\n  demo: {cmd: demo-mcp}  # mine\n"
      })
  void aCommentBesideACreatedYamlMapDoesNotKeepIt(String before) {
    box.write(GOOSE, before);
    box.run("use-local --no-preflight --cli goose --env P=1").ok();
    box.write(GOOSE, box.read(GOOSE) + "later: 1\n");
    box.run("revert").ok();
    assertThat(box.read(GOOSE)).isEqualTo(before + "later: 1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "enabled: true, args: [--port, 8080]|`args` that are not an array of strings",
        "enabled: true, args: [], envs: {PORT: 8080}|a value for PORT that is not a string",
        "enabled: true, args: [], envs: null|a value for `envs` that is not a map",
        "enabled: yes, args: []|a value for `enabled` that is neither true nor false"
      })
  void gooseSkipsAnEntryWithAValueOfTheWrongType(String settings, String flaw) {
    box.write(GOOSE, "extensions:\n  demo: {name: demo, type: stdio, cmd: a, " + settings + "}\n");
    assertThat(box.run("status --cli goose").out()).contains("goose skips", flaw);
  }

  @Test
  void whatGooseSpellsOutWhenItSavesIsNoChange() {
    String before =
        "extensions:\n  demo:\n    enabled: true\n    name: demo\n    cmd: a\n    args: []\n";
    box.write(GOOSE, before);
    Value original = box.at(GOOSE);
    box.run("use-local --no-preflight --cli goose --url http://127.0.0.1:1/mcp").ok();
    box.write(GOOSE, box.read(GOOSE) + "    headers: {}\n");
    box.run("use-local --no-preflight --cli goose --server added").ok();
    box.write(
        GOOSE, box.read(GOOSE) + "    description: \"\"\n    env_keys: []\n    timeout: null\n");

    box.run("revert").ok();
    assertThat(box.at(GOOSE)).isEqualTo(original);
    assertThat(box.lastingBackups()).isEmpty();
  }

  @Test
  void clinesNoteOfAFailedConnectionIsNoConflictButALoginIs() {
    box.write(CLINE, "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    Value before = box.at(CLINE);
    box.run("use-local --no-preflight --yes --cli cline --url http://127.0.0.1:1/mcp").ok();
    box.edit(CLINE, "/mcp\"", "/mcp\",\"oauth\":{\"tokens\":\"t\"}");
    assertThat(box.run("revert").expect(1).err()).contains("conflict");

    box.edit(CLINE, "tokens", "lastError");
    box.run("revert").ok();
    assertThat(box.at(CLINE)).isEqualTo(before);
  }

  @Test
  void aSwapThatCrushWouldMixIntoAProjectsLaunchIsRefused() {
    box.inRepo("crush.json", "{'mcp':{'demo':{'type':'stdio','command':'demo-mcp','args':['a']}}}");
    assertThat(box.run("use-local --cli crush -- b").expect(1).err())
        .contains("would make one command line");
    assertThat(box.configOf("crush")).doesNotExist();
    box.run("use-local --cli crush --project-files").ok();
  }

  @Test
  void claudeDesktopHasToBeQuitAndTakesNoUrl() {
    assertThat(box.run("use-local --cli claude-desktop").ok().err()).contains("quit it completely");
    assertThat(box.run("status --cli claude-desktop").out()).contains("its documentation");
    assertThat(box.run("revert").ok().err()).contains("quit it completely");
    assertThat(
            box.run("use-local --no-preflight --url http://h/mcp --cli claude-desktop")
                .expect(1)
                .err())
        .contains("cannot hold a URL");
  }

  @Test
  void thePreflightStartsWhereTheAgentDoes() {
    box.write(".mcporter/mcporter.json", "{}");
    box.write(".secrets", "P=from-file");
    box.write(
        box.configOf("vscode").toString(),
        "{'servers':{'demo':{'command':'demo-mcp','args':['${env:UNSET}a'],'envFile':'${userHome}/.secrets'}}}");
    box.run("use-local --cli mcporter -- b").ok();
    box.run("use-local --cli vscode").ok();
    assertThat(box.starts(server))
        .containsExactly("b  " + box.home + "/.mcporter", "a from-file " + box.home);
  }

  @ParameterizedTest
  @CsvSource({
    "crush,$(echo a)$V${UNSET}, a1",
    "droid,${V}$V,1$V",
    "mcporter,$env:V,1",
    "mcporter,a${V},a${V}",
    "openclaw,${V}$${V}${v},1${V}${v}",
    "windsurf,${env:V}${V},1${V}"
  })
  void thePreflightExpandsAVariableAsTheAgentDoes(String cli, String written, String received) {
    box.env.putAll(Map.of("V", "1", "v", "2"));
    box.run("use-local --no-preflight --env P=MARK --cli " + cli).ok();
    box.edit(box.configOf(cli).toString(), "MARK", written);
    box.run("doctor --connect --cli " + cli);
    assertThat(box.starts(server)).first().asString().startsWith(received + " ");
  }

  @Test
  void aProjectFileBelongsToTheAgentWhoseFolderItIsIn() {
    assertThat(ProjectFile.at(box.repo.resolve(".warp/.mcp.json"), BuiltInAgents.registry()))
        .map(file -> file.owner().name() + " " + file.folder())
        .contains("warp " + box.repo);
  }
}

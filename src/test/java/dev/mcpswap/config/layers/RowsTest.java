package dev.mcpswap.config.layers;

import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Sandboxed;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What single rows say. MoreAgentsTest holds the agents that can be installed to the same. */
@AnyJdk
class RowsTest extends Sandboxed {
  private static final String OTHER = "{'mcpServers':{'demo':{'command':'demo-mcp'}}}";

  @BeforeEach
  void makeCheckout() {
    box.git(box.repo, "init -q");
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.inRepo(".mcpswap.toml", "command = '" + box.server("checkout", "env >\"$0.env\"") + "'");
  }

  /** Each has the keys that the agent's documentation shows, or that its program wrote. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "qoder|{'mcpServers':{'demo':{LAUNCH,'cwd':'/'}}}",
        "devin|{;  // mine; "
            + " 'mcpServers':{'demo':{LAUNCH},'web':{'url':'https://h','transport':'http'}}}",
        "hermes|model: m;mcp_servers:;  demo:;    command: 'npx';    args: ['-y', 'demo-mcp',"
            + " 'own'];    env:;      K: 'v';    tools:;      include: [a];      prompts: false;",
        "rovodev|{'mcpServers':{'demo':{LAUNCH,'transport':'stdio'}}}",
        "amazonq|{'mcpServers':{'demo':{LAUNCH,'timeout':60000,'disabled':false}}}",
        "amazonq-ide|{'name':'default','mcpServers':{'demo':{LAUNCH}},'tools':['@demo'],'useLegacyMcpJson':true}",
        "vscode-server|{'servers':{'demo':{'type':'stdio',LAUNCH}},'inputs':[]}",
        "vscode-insiders|{'servers':{'demo':{'type':'stdio',LAUNCH}},'inputs':[]}",
        "copilot-jetbrains|{'servers':{;// add yours here;'demo':{LAUNCH}}}",
        "jetbrains-ai|{'mcpServers':{'demo':{LAUNCH}}}",
        "qoder-ide|{'mcpServers':{'demo':{LAUNCH}}}",
        "trae|{'mcpServers':{'demo':{LAUNCH}}}"
      })
  void aPlainSwapFindsItAndARevertLeavesEveryByte(String cli, String config) {
    box.write(
        box.configOf(cli),
        json(config.replace(
                "LAUNCH", "'command':'npx','args':['-y','demo-mcp','own'],'env':{'K':'v'}"))
            .replace(';', '\n'));
    Map<String, String> before = box.tree();
    assertThat(box.run("use-local --json").ok().rows("results", "cli", "outcome"))
        .containsExactly(cli + " replaced");
    assertThat(box.read(box.root + "/bin/checkout.env")).contains("K=v");
    assertThat(box.run("status --json").ok().rows("entries", "cli", "args", "swap", "effective"))
        .containsExactly(cli + " ['own'] active true");
    box.run("revert").ok();
    assertThat(box.tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "rovodev|mcpServers|{'transport':'http','url':'U','headers':{'A':'sesame'}}",
        "copilot-jetbrains|servers|{'url':'U','requestInit':{'headers':{'A':'sesame'}}}",
        "hermes|mcp_servers|{'url':'U','headers':{'A':'sesame'}}"
      })
  void aUrlIsWrittenInItsDialect(String cli, String container, String entry) {
    String use =
        "use-local --no-preflight --url http://localhost:1/mcp --header A:sesame --cli " + cli;
    assertThat(box.run(use + " --dry-run").ok().all()).doesNotContain("sesame");
    box.run(use).ok();
    assertThat(box.at(box.configOf(cli).toString(), container, "demo"))
        .isEqualTo(value(entry.replace("'U'", "'http://localhost:1/mcp'")));
    box.run("use-local --yes --cli " + cli).ok();
    assertThat(box.read(box.configOf(cli).toString())).doesNotContain("sesame", "http");
  }

  /** The agent is started in {@code sub/deep} of the repository, unless the file says otherwise. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "vscode|false|demo-mcp/sub/deep/.mcp.json|",
        "vscode|false|demo-mcp/sub/deep/.mcp.json|{'demo':{'command':'demo-mcp'}}",
        "auggie|false|demo-mcp/.augment/settings.json|",
        "auggie|true|demo-mcp/sub/deep/.augment/settings.json|",
        "auggie|false|etc/augment/settings.json|",
        "droid|false|demo-mcp/sub/.factory/mcp.json|",
        "kilo|false|home/.kilo/kilo.json|{'mcp':{'demo':{'type':'local','command':['demo-mcp']}}}",
        "crush|false|demo-mcp/.crush/crush.json|{'mcp':{'demo':{'type':'stdio','command':'demo-mcp'}}}",
        "warp|true|demo-mcp/.warp/.mcp.json|",
        "warp|true|demo-mcp/sub/deep/.warp/.mcp.json|"
      })
  void statusKnowsWhichEntryWins(String cli, boolean runs, String file, String text) {
    box.write(box.root + "/" + file, text == null ? OTHER : text);
    String where = " --cli " + cli + " --in " + box.inRepo("sub/deep/file", "").getParent();
    box.run("use-local --no-preflight" + where).ok();
    assertThat(box.run("status --json" + where).rows("entries", "swap", "effective"))
        .contains("active " + runs);
  }

  @Test
  void kimiReadsTheSharedFileOnlyAtTheRoot() {
    String use =
        "use-local --no-preflight --cli kimi --in "
            + box.inRepo("sub/.mcp.json", OTHER).getParent();
    assertThat(box.run(use).ok().all()).doesNotContain(".mcp.json");
    box.inRepo(".mcp.json", OTHER);
    assertThat(box.run(use + " -- again").ok().all()).contains("demo-mcp/.mcp.json");
  }

  @Test
  void gooseDropsSomeVariablesAndKnowsTwoNamesForThem() {
    String config =
        "extensions:\n"
            + "  demo: {enabled: true, type: stdio, cmd: demo-mcp, args: [], env: {node_options: a,"
            + " K: v}}\n";
    box.write(box.configOf("goose"), config);
    assertThat(box.run("status --json").rows("entries", "effective")).containsExactly("true");
    box.run("use-local --env MORE=1").ok();
    assertThat(box.read(box.root + "/bin/checkout.env"))
        .contains("K=v", "MORE=1")
        .doesNotContain("node_options");
    assertThat(box.read(box.configOf("goose").toString())).doesNotContain("envs");
    box.run("revert").ok();

    box.write(
        box.configOf("goose"),
"""
extensions:
  demo:
    enabled: true
    type: stdio
    cmd: demo-mcp
    args: []
    envs:
""");
    assertThat(box.run("status --json").rows("entries", "effective")).containsExactly("false");
  }

  @Test
  void mcportersExecutableIsACommand() {
    box.write(
        box.configOf("mcporter"),
        json("{'mcpServers':{'mine':{'executable':'npx','args':['demo-mcp','own']}}}"));
    assertThat(box.run("status --json").rows("entries", "server", "command", "effective"))
        .containsExactly("mine npx true");
    box.run("use-local").ok();
    assertThat(box.starts(box.root + "/bin/checkout")).containsOnly("own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"${workspaceFolder}/.env", ".env"})
  void cursorReadsAnEnvFile(String file) {
    box.inRepo(".env", "FROM_FILE=yes\n");
    box.write(
        ".cursor/mcp.json",
        "{'mcpServers':{'demo':{'command':'demo-mcp','envFile':'" + file + "'}}}");
    box.run("use-local").ok();
    assertThat(box.read(box.root + "/bin/checkout.env")).contains("FROM_FILE=yes");
  }

  @Test
  void hermesFollowsMergeKeys() {
    String config =
"""
base: &npx
  command: npx
  args: [demo-mcp, own]
mcp_servers:
  demo:
    <<: *npx
  off:
    <<: *npx
    enabled: no
""";
    box.write(box.configOf("hermes"), config);
    box.run("use-local --server demo").ok();
    assertThat(box.run("status --json").rows("entries", "server", "args", "effective"))
        .containsExactlyInAnyOrder("demo ['own'] true", "off ['demo-mcp','own'] false");
    box.run("revert").ok();
    assertThat(box.read(box.configOf("hermes").toString())).isEqualTo(config);
  }

  @Test
  void anAgentsOtherFilesAndKeysAreTakenAsItTakesThem() {
    String entry = "{'mcpServers':{'demo':{'command':'released'}}}";
    box.write(".aws/amazonq/default.json", entry);
    box.inRepo(".amazonq/mcp.json", entry);
    assertThat(box.swap("--cli amazonq-ide").all()).contains("shadowed", ".amazonq/mcp.json");

    box.write(".mcporter/mcporter.json", entry.replace("command", "executable"));
    box.swap("--cli mcporter").ok();
    assertThat(box.read(".mcporter/mcporter.json")).doesNotContain("released", "command");
    box.run("use-local --cli mcporter --server demo --no-preflight --url http://127.0.0.1:1/mcp")
        .ok();
    assertThat(box.read(".mcporter/mcporter.json")).doesNotContain("executable");

    box.inRepo(".mcpswap.toml", "command = '" + box.server("toy", "") + "'");
    box.inRepo(".warp/.mcp.json", "{'mcpServers':{'demo':{'command':'" + box.root + "/bin/toy'}}}");
    assertThat(box.run("use-local --cli warp").ok().all()).doesNotContain("wins");
    assertThat(box.run("use-local --cli goose --env NODE_OPTIONS=--trace-warnings").ok().err())
        .contains("goose ignores NODE_OPTIONS");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".vscode-server/bin/x", ".vscode-server/data/User/mcp.json .config/Code/User/x"})
  void aRemoteHostGetsNoDesktopFile(String files) {
    Stream.of(files.split(" ")).forEach(file -> box.write(file, "{}"));
    box.swap("--cli vscode").ok();
    assertThat(box.read(".vscode-server/data/User/mcp.json")).contains("demo");
    assertThat(box.home.resolve(".config/Code/User/mcp.json")).doesNotExist();
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a swap takes from the repository and from other agents, when the entry does not say it all.
 */
class RepositoriesTest extends Sandboxed {
  private static final String USE = "use-local --no-build --no-preflight --cli ";

  @BeforeEach
  void makeProject() {
    box.program("npm", "");
    box.program("node", "");
    project(".", "demo-mcp");
  }

  private void project(String folder, String name) {
    box.inRepo(
        folder + "/package.json",
        "{'name':'" + name + "','bin':{'" + name + "':'index.js','" + name + "-ro':'ro.js'}}");
    box.inRepo(folder + "/index.js", "");
    box.inRepo(folder + "/ro.js", "");
  }

  private void monorepo() {
    box.inRepo("package.json", "{'name':'all','main':'index.js','workspaces':['packages/*']}");
    project("packages/git", "git-mcp");
    project("packages/time", "time-mcp");
  }

  private void register(String file, String name, String line, String env) {
    List<String> words = List.of(line.split(" "));
    Value entry =
        Value.table()
            .with("command", words.get(0))
            .with("args", Value.strings(words.subList(1, words.size())))
            .with("env", value(env));
    Value others = Files.exists(box.home.resolve(file)) ? box.at(file) : Value.table();
    box.write(
        box.home.resolve(file), Json.pretty(others.with(KeyPath.of("mcpServers", name), entry)));
  }

  private String codex(String server) {
    return String.join(" ", box.at(CODEX, "mcp_servers", server, "args").stringItems())
        .replace(box.repo + "/", "");
  }

  private String gemini() {
    return String.join(" ", box.at(GEMINI, "mcpServers", "mine", "args").stringItems())
        .replace(box.repo + "/", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "ENTRYPOINT ['/server/demo-mcp'];CMD ['stdio']||stdio",
        "ENTRYPOINT ['/server/demo-mcp'];CMD ['stdio']|other -x|other -x",
        "ENTRYPOINT ['node','/app/cli.js','--headless'];CMD ['--port','80']|-x|--headless -x",
        "CMD ['demo-mcp','mcp','--transport','sse','--host=0.0.0.0','--verbose']||mcp --verbose",
        "CMD ['demo-mcp','serve','--http','--safe']||serve --safe",
        "CMD ['demo-mcp','old']|demo-mcp serve|serve",
        "CMD node dist/index.js --transport stdio||--transport stdio",
        "ENTRYPOINT ['/app/entrypoint.sh','demo-mcp'];CMD []|-x|-x",
        "ENTRYPOINT ['bash','-c','. venv/bin/activate && $0 $@']||``",
        "ENTRYPOINT ['a'];CMD ['inherited'];FROM x AS unused;CMD ['no'];FROM base||inherited",
        "CMD ['demo-mcp', \\;  # a comment;  'continued']||continued"
      })
  void anImagesDefaultArgumentsApplyButNotItsNetworkTransport(
      String dockerfile, String given, String arguments) {
    box.inRepo("Dockerfile", json("FROM node AS base;" + dockerfile).replace(';', '\n'));
    register(
        GEMINI,
        "mine",
        "docker run -i localhost:5000/acme/demo-mcp:2" + (given == null ? "" : " " + given),
        "{}");
    for (int i = 0; i < 2; i++) {
      box.run(USE + "gemini").ok();
      assertThat(gemini()).isEqualTo(("index.js " + arguments).strip());
    }
  }

  @Test
  void whatOnlyTheImageSetsIsNamedAlsoWhenThePreflightFails() {
    box.inRepo("Dockerfile", "FROM node\nENV STORAGE=/data PATH=/bin MODE=a\nENV OLDER style\n");
    register(GEMINI, "mine", "docker run -e MODE=b demo-mcp", "{}");
    assertThat(box.run("use-local --cli gemini").expect(1).err())
        .contains("only the image sets OLDER, STORAGE;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'registryType':'npm','packageArguments':[{'type':'positional','value':'mcp'},{'type':'positional','valueHint':'dir'},{'type':'named','name':'--key'}]|index.js"
            + " mcp",
        "'registryType':'pypi','runtimeArguments':[{'type':'positional','value':'demo-mcp'},{'type':'positional','value':'mcp'}]|index.js"
            + " mcp",
        "'registryType':'npm'|index.js",
        "'registryType':'oci','runtimeArguments':[{'type':'positional','value':'run'}]|index.js"
            + " stdio"
      })
  void aNewEntryGetsThePublishedArguments(String published, String launch) {
    box.inRepo("server.json", "{'packages':[{" + published + "}]}");
    box.inRepo("Dockerfile", json("FROM x\nCMD ['demo-mcp','stdio']"));
    Run run = box.run(USE + "codex").ok();
    assertThat(codex("demo")).isEqualTo(launch);
    assertThat(run.err().contains("has the arguments from")).isEqualTo(launch.contains(" "));
  }

  @Test
  void aCliWithoutTheEntryGetsWhatTheOthersAgreeOnButNoSecret() {
    String line =
        "op run -- npx -p demo-mcp demo-mcp-ro mcp --api-key FAKE1 --read-only"
            + " --dsn=pg://u:FAKE2@h";
    register(GEMINI, "mine", line, "{'TOKEN':'FAKE3'}");
    register(CLAUDE, "mine", line, "{}");
    Run run = box.run(USE + "codex").ok();
    assertThat(codex("mine")).isEqualTo("ro.js mcp --read-only");
    assertThat(run.err()).contains("without --api-key, --dsn, TOKEN");
    assertThat(box.read(CODEX) + run.all()).doesNotContain("FAKE");
    box.run(USE + "codex --").ok();
    box.run(USE + "codex").ok();
    assertThat(codex("mine")).isEqualTo("ro.js");
  }

  @Test
  void onlyTheAgentsThatHaveAVariableAreSaidToHaveIt() {
    register(GEMINI, "mine", "npx demo-mcp", "{'TOKEN':'FAKE3'}");
    register(CLAUDE, "mine", "npx demo-mcp", "{}");
    assertThat(box.run(USE + "codex").ok().err()).contains("without TOKEN, which gemini has:");
  }

  @Test
  void whereTheOthersDisagreeNothingIsGuessed() {
    register(GEMINI, "one", "npx demo-mcp --read-only", "{}");
    register(CLAUDE, "two", "npx demo-mcp", "{}");
    assertThat(box.run(USE + "codex").expect(1).err()).contains("(--read-only)");
    assertThat(box.run(USE + "codex --yes").ok().err()).contains("disagree");
    assertThat(codex("demo")).isEqualTo("index.js");
  }

  @Test
  void atAMonoreposRootTheRegisteredMemberIsSwappedShownAndReverted() {
    monorepo();
    register(GEMINI, "mine", "npx -y time-mcp -r", "{}");
    String before = box.read(GEMINI);
    box.run(USE + "gemini").ok();
    box.run(USE + "gemini").ok();
    assertThat(gemini()).isEqualTo("packages/time/index.js -r");
    assertThat(box.run("status --json --cli gemini").rows("entries", "server", "swap"))
        .containsExactly("mine active");
    box.run("revert --repo .").ok();
    assertThat(box.read(GEMINI)).isEqualTo(before);
    register(GEMINI, "second", "npx -y git-mcp", "{}");
    assertThat(box.run("status --json --cli gemini").rows("entries", "server"))
        .containsExactly("second", "mine");
    assertThat(box.run(USE + "gemini").expect(1).err()).contains("packages/git, packages/time");
    box.run(USE + "gemini --server mine").ok();
    assertThat(gemini()).isEqualTo("packages/time/index.js -r");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "server.json|{'packages':[{'identifier':'git-mcp'}]}",
        "server.json|{'repository':{'subfolder':'packages/git'}}",
        "packages/git/server.json|{}"
      })
  void withoutAnEntryServerJsonNamesTheMember(String file, String text) {
    monorepo();
    box.inRepo(file, text);
    box.run(USE + "codex").ok();
    assertThat(codex("git")).isEqualTo("packages/git/index.js");
  }

  @Test
  void aMembersPathsMoveWithItsMonorepo() {
    monorepo();
    box.git(box.repo, "init -q");
    box.exec("cp", "-R", box.repo.toString(), box.root + "/old").ok();
    register(GEMINI, "mine", "npm --prefix " + box.root + "/old -w git-mcp run start", "{}");
    box.run(USE + "gemini").ok();
    assertThat(gemini()).isEqualTo("--prefix " + box.repo + " -w git-mcp run start");
  }

  @Test
  void pathsMoveOnToAPullRequestAndBack() {
    box.publish("refs/pull/7/head");
    register(GEMINI, "mine", "node " + box.repo + "/ro.js", "{'NODE_PATH':'" + box.repo + "'}");
    String before = box.read(GEMINI);
    box.run(USE + "gemini --pr 7").ok();
    assertThat(box.read(GEMINI))
        .isEqualTo(before.replace(box.repo.toString(), box.cachedCheckouts().get(0).toString()));
    box.run(USE + "gemini").ok();
    assertThat(box.read(GEMINI)).isEqualTo(before);
  }

  @Test
  void wrappersStayWhenTheArgumentsAreReplaced() {
    box.write(
        GEMINI,
        "{'mcpServers':{'mine':{'command':'op','args':['run','--','sh','-c','npx demo-mcp"
            + " old']}}}");
    box.run(USE + "gemini --", "a b", "&&", "it's").ok();
    box.run(USE + "gemini").ok();
    assertThat(gemini())
        .isEqualTo("run -- sh -c " + box.root + "/bin/node index.js 'a b' '&&' 'it'\\''s'");
  }

  @Test
  void aServerThatNeedsItsOwnFolderIsSwappedWithAWarning() {
    box.server("node", "[ -f .env ] || exit 1");
    box.run("use-local --cli codex").expect(1);
    box.inRepo(".env", "");
    assertThat(box.run("use-local --cli codex").ok().err())
        .contains("starts only if the agent is started in " + box.repo);
  }

  @Test
  void aFailedLaunchIsNotTriedAgainForEachCli() {
    box.env.putAll(Map.of("OTHER", "1", "MY_TOKEN", "1"));
    box.program("node", "pwd >>\"$0.starts\"; exit 1");
    box.run("use-local --cli claude,gemini,codex").expect(1);
    assertThat(box.starts(box.root + "/bin/node")).hasSize(2).endsWith(box.repo.toString());
  }

  @Test
  void aServerThatIgnoresItsInputGetsAHintAboutItsArguments() {
    box.program("node", "exec sleep 600");
    assertThat(box.run("use-local --cli codex --timeout 1").expect(1).err())
        .contains("another transport", "after `--`");
  }

  @Test
  void aRebuildIsNotCalledUnchanged() {
    box.inRepo(".mcpswap.toml", "build = 'true'\ncommand = '" + box.server("toy", "") + "'");
    box.run("use-local --cli codex").ok();
    assertThat(box.run("use-local --cli codex").ok().out())
        .contains("rebuilt; reconnect the server")
        .doesNotContain("unchanged");
    assertThat(box.run("use-local --cli codex --json").rows("results", "outcome", "rebuilt"))
        .containsExactly("unchanged true");
    assertThat(box.run("use-local --cli codex --no-build").ok().out()).contains("unchanged");
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which entry is swapped, and which of its arguments it keeps. */
class FindEntryTest extends Sandboxed {
  private static final String USE = "use-local --no-preflight --no-build --json --cli ";

  @BeforeEach
  void makeProject() {
    box.inRepo(
        "pyproject.toml",
        "[project]\nname = 'demo_mcp'\nscripts = { serve-demo = 'demo_pkg.cli:main' }");
    box.inRepo("server.json", "{'packages':[{'identifier':'docker.io/acme/other-image:1'}]}");
    box.inRepo(".mcpswap.toml", "command = '/bin/cat'");
  }

  private static Value entry(String line) {
    List<String> words = List.of(line.split(" "));
    return Value.table()
        .with("command", words.get(0))
        .with("args", Value.strings(words.subList(1, words.size())));
  }

  private void register(String line) {
    Value servers =
        Value.table()
            .with("files", entry("npx files " + box.repo))
            .with("mine", entry(line.replace("{repo}", box.repo.toString())));
    box.write(GEMINI, Json.pretty(Value.table().with("mcpServers", servers)));
  }

  private List<String> arguments(String server) {
    return box.at(GEMINI, "mcpServers", server, "args").stringItems();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uvx demo-mcp==1.0",
        "uvx --from demo-mcp[all] x",
        "/usr/local/bin/serve-demo",
        "python -m demo_pkg.cli",
        "uv --directory {repo} run main.py",
        "uvx --from git+https://h/a/demo-mcp.git@refs/pull/1/head x",
        "docker run -i ghcr.io/acme/demo-mcp:2",
        "docker run mcp/demo",
        "docker run docker.io/acme/other-image"
      })
  void theEntryThatRunsTheProjectIsSwappedAndKeepsItsArguments(String launcher) {
    register(launcher + " mcp --read-only");
    assertThat(box.run("status --json --cli gemini").rows("entries", "server"))
        .containsExactly("mine");

    for (String outcome : List.of("mine replaced", "mine unchanged")) {
      assertThat(box.run(USE + "gemini").ok().rows("results", "server", "outcome"))
          .containsExactly(outcome);
      assertThat(arguments("mine")).containsExactly("mcp", "--read-only");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{repo}/.venv/bin/other",
        "uv run --directory {repo} other",
        "node {repo}/member/i.js",
        "node {repo}/node_modules/other/i.js"
      })
  void anotherServerThatOnlyLivesInTheCheckoutIsLeftAlone(String line) {
    box.inRepo("member/package.json", "{'name':'member'}");
    register(line);
    assertThat(box.run(USE + "gemini").ok().rows("results", "server")).containsExactly("demo");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'args':['$HOME/../demo-mcp/i.js','-r']",
        "'args':['i.js','-r'],'cwd':'${HOME}/../demo-mcp'"
      })
  void anEntryIsMatchedAsItsCliExpandsIt(String fields) {
    box.inRepo("i.js", "");
    box.write(GEMINI, "{'mcpServers':{'mine':{'command':'node'," + fields + "}}}");
    box.run(USE + "gemini").ok();
    assertThat(arguments("mine")).containsExactly("-r");
  }

  @Test
  void theScriptThatTheEntryRanIsTheOneSwappedIn() throws IOException {
    Files.delete(box.repo.resolve(".mcpswap.toml"));
    box.program("uv", "");
    box.edit(box.repo + "/pyproject.toml", "{ ", "{ demo-mcp = 'a:b', ");
    register("uvx --from demo-mcp serve-demo");
    for (int i = 0; i < 2; i++) {
      box.run(USE + "gemini").ok();
      assertThat(arguments("mine")).endsWith("serve-demo");
    }
  }

  @Test
  void argumentsFromTheSettingsDoNotOutliveThem() {
    register("uvx demo-mcp --read-only");
    box.inRepo(".mcpswap.toml", "command = '/bin/cat'\nargs = []");
    box.run(USE + "gemini --yes").ok();
    box.inRepo(".mcpswap.toml", "command = '/bin/cat'");
    box.run(USE + "gemini").ok();
    assertThat(arguments("mine")).containsExactly("--read-only");
  }

  @Test
  void claudesNewEntryCopiesTheProjectFilesIfThatIsWhatRuns() {
    box.inRepo(
        ".mcp.json",
        "{'mcpServers':{'dev':{'command':'serve-demo','args':['-r'],'env':{'RO':'1'}}}}");
    box.inRepo(".claude/settings.local.json", "{'enableAllProjectMcpServers':true}");
    box.run(USE + "claude").ok();
    assertThat(box.at(CLAUDE, "projects", box.repo.toString(), "mcpServers", "dev"))
        .isEqualTo(value("{'command':'/bin/cat','args':['-r'],'env':{'RO':'1'}}"));
  }

  @Test
  void whatCannotBeCarriedOverIsSaid() {
    register("uv --directory {repo} run serve-demo ./data --read-only");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'npx'\nargs = ['@other/demo']");
    box.write(".pi/agent/mcp.json", "{'mcpServers':{'third':{'command':'serve-demo'}}}");
    box.write(".qwen/settings.json", "{'mcpServers':{'demo':{'url':'http://h/readonly'}}}");
    assertThat(box.run(USE + "gemini,codex,qwen --yes").expect(1).err())
        .contains(
            "gemini: the old launch's working folder",
            "codex: the name demo is taken by @other/demo",
            "qwen: the server was a remote one");
    assertThat(box.read(CODEX)).contains("@other/demo");
    box.run(USE + "codex --server demo").ok();
    assertThat(box.read(CODEX)).contains("/bin/cat");
  }

  @Test
  void withNoneTheNameIsDerivedAndWithSeveralTheUserChooses() {
    register("uvx demo-mcp-extras");
    assertThat(box.run(USE + "gemini").ok().rows("results", "server", "outcome"))
        .containsExactly("demo added");
    box.edit(GEMINI, "-extras", "");
    assertThat(box.run(USE + "gemini").expect(1).err()).contains("(demo, mine)", "--server");
    box.run(USE + "gemini --server mine").ok();
  }

  @Test
  void argumentsThatCannotBeToldApartAreAskedFor() {
    register("sh -c serve-demo;--read-only");
    assertThat(box.run(USE + "gemini,codex").expect(1).err())
        .contains("gemini: ", "after `--`")
        .doesNotContain("codex: ");
    box.run(USE + "gemini -- --safe").ok();
    box.run(USE + "gemini").ok();
    assertThat(arguments("mine")).containsExactly("--safe");
    box.run(USE + "gemini --").ok();
    assertThat(arguments("mine")).isEmpty();
  }

  @Test
  void aWholeCommandCarriesNothingAndLosesNothingForLater() {
    register("uvx demo-mcp --read-only");
    box.swap("--cli gemini -- other").ok();
    assertThat(arguments("mine")).containsExactly("other");
    box.program("uv", "");
    box.run(USE + "gemini --entry serve-demo").ok();
    assertThat(arguments("mine")).endsWith("serve-demo", "--read-only");
  }

  @Test
  void aBridgesArgumentsStayBehind() {
    register("npx mcp-remote https://h/mcp");
    box.run(USE + "gemini --server mine").ok();
    assertThat(arguments("mine")).isEmpty();
  }

  @Test
  void leavingAContainerIsSaidAndItsVariablesComeAlong() {
    register("docker run -e READ_ONLY=1 --env-file f mcp/demo");
    assertThat(box.run(USE + "gemini --yes").ok().err())
        .contains("out of its container", "--env-file no longer applies");
    assertThat(box.at(GEMINI, "mcpServers", "mine", "env")).isEqualTo(value("{'READ_ONLY':'1'}"));
  }

  @Test
  void argumentsComeFromALowerLayerAndStayUnexpanded() {
    box.write(CLAUDE, "{'mcpServers':{'mine':{'command':'uvx','args':['demo-mcp','${HOME}']}}}");
    box.write(
        ".config/opencode/opencode.json",
        "{'mcp':{'low':{'type':'local','command':['serve-demo','{env:A}']}}}");
    box.write(OPENCODE, "{}");
    box.run(USE + "claude,opencode").ok();
    assertThat(
            box.at(CLAUDE, "projects", box.repo.toString(), "mcpServers", "mine", "args")
                .stringItems())
        .containsExactly("${HOME}");
    assertThat(box.read(OPENCODE)).contains("\"low\"", "\"{env:A}\"");
  }
}

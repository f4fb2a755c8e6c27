package dev.mcpswap.launch;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a project or a swap has chosen holds for every command. */
class OneAnswerTest extends Sandboxed {
  private Value args(String config, String container) {
    return box.at(config, container, "demo", "args");
  }

  /** A stand-in for a runner, which is a server whatever it is told to run. */
  private String runner(String name) {
    return box.server(
        name,
        "case \"$1\" in sync|install|ci|run) [ \"$1\" = run ] && [ \"$2\" != build ] || exit 0;;"
            + " esac");
  }

  @Test
  void aPythonEntryOfAProjectWithTwoManifestsStaysPython() {
    String uv = runner("uv");
    box.inRepo("package.json", "{'name': 'demo-mcp', 'bin': 'tool.js'}");
    box.inRepo("pyproject.toml", "[project]\nname = 'demo-mcp'\n");
    box.inRepo("demo_mcp/__main__.py", "");
    box.inRepo("demo_mcp/__init__.py", "");
    box.write(
        CLAUDE, "{'mcpServers': {'demo': {'command': 'python3', 'args': ['-m', 'demo_mcp']}}}");

    box.run("use-local --cli claude --scope user").ok();

    assertThat(box.starts(uv)).containsExactly("run --project " + box.repo + " python -m demo_mcp");
  }

  @Test
  void anEntryPointChoosesItsOwnManifest() {
    String node = runner("node");
    runner("npm");
    box.inRepo("package.json", "{'name': 'demo-mcp', 'bin': {'demo-js': 'tool.js'}}");
    box.inRepo("tool.js", "");
    box.inRepo("pyproject.toml", "[project]\nname = 'demo-mcp'\nscripts = {demo = 'demo:main'}\n");

    box.run("tools --entry demo-js").ok();

    assertThat(box.starts(node)).containsExactly(box.repo + "/tool.js");
  }

  @Test
  void theWorkingTreesSettingsApplyToACommitWithoutAny() {
    box.write(box.repo.resolve("serve.sh"), Sandbox.serverLoop());
    box.publish("refs/heads/old");
    box.inRepo(".mcpswap.toml", "command = ['/bin/sh', '{repo}/serve.sh']\n");
    box.write(CLAUDE, "{}");

    box.run("use-local --cli claude --scope user --ref old").ok();

    assertThat(args(CLAUDE, "mcpServers").stringItems())
        .containsExactly(box.cachedCheckouts().get(0) + "/serve.sh");
  }

  @Test
  void lockFilesDoNotCountWhereNothingIsInstalledByThem() {
    runner("node");
    box.inRepo(
        "package.json", "{'name': 'demo-mcp', 'bin': 'tool.js', 'dependencies': {'a': '1'}}");
    box.inRepo("tool.js", "");
    box.inRepo("yarn.lock", "");
    box.inRepo("pnpm-lock.yaml", "");
    box.run("tools").expect(1);

    box.run("tools --no-build").ok();
    box.inRepo(".mcpswap.toml", "build = 'true'\n");
    box.run("tools").ok();
  }

  @Test
  void aQuestionGetsWhatAHigherLayerAdds() {
    String server = box.server("toy", "set -- \"READ_ONLY=$READ_ONLY\"");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = 'toy'\n");
    box.write(
        CODEX,
        "[projects.'"
            + box.repo
            + "']\ntrust_level = 'trusted'\n[mcp_servers.demo]\ncommand = 'toy'\n");
    box.inRepo(".codex/config.toml", "[mcp_servers.demo.env]\nREAD_ONLY = '1'\n");

    box.run("call --cli codex read");
    box.run("diff --cli codex").ok();
    box.run("use-local --cli codex").ok();

    assertThat(box.starts(server)).hasSize(4).containsOnly("READ_ONLY=1");
    box.run("tools --cli codex --env READ_ONLY=0").ok();
    assertThat(box.starts(server)).endsWith("READ_ONLY=0");
  }

  @Test
  void aQuestionBuildsOnlyAfterAChange() {
    box.inRepo("source.sh", Sandbox.serverLoop());
    box.inRepo(".gitignore", "made*\n");
    box.git(box.repo, "init -q");
    box.inRepo(
        ".mcpswap.toml",
"""
build = 'printf x >>../builds; cp source.sh made'
command = ['/bin/sh', '{repo}/made']
""");
    box.run("use-local --cli codex").ok();

    box.exec("touch", "source.sh").ok();
    box.run("tools").ok();
    box.run("call read");
    assertThat(box.read(box.root + "/builds")).isEqualTo("x");

    box.inRepo("prompt.txt", "new");
    box.run("tools").ok();
    box.run("tools").ok();
    assertThat(box.read(box.root + "/builds")).isEqualTo("xx");

    ScratchFolder.deleteTree(box.repo.resolve("made"));
    box.run("tools").ok();
    assertThat(box.read(box.root + "/builds")).isEqualTo("xxx");
  }

  @Test
  void aSwapToAUrlDoesNotRunTheCheckout() {
    box.program("toy", "exit 1");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = 'toy'\n");
    box.run("use-local --cli codex --no-preflight").ok();
    assertThat(box.run("use-local --cli gemini").expect(1).err())
        .contains("already runs this checkout");

    box.run("use-local --cli codex --no-preflight --url http://localhost:1/mcp").ok();
    assertThat(box.run("use-local --cli gemini").expect(1).err())
        .doesNotContain("already runs this checkout");
  }

  @Test
  void thePreflightAndDoctorFindTheSame() {
    box.inRepo("needed", "");
    box.server(
        "toy",
        "[ -e needed ] || exit 1;"
            + " INITIALIZE='\"result\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{}}'");
    String[] findings = {"starts only if the agent is started in", "so agents may refuse it"};
    box.capabilities = new Terminal.Capabilities(false, false, false, false, 1000);

    assertThat(box.run("use-local --cli codex --command toy").ok().err()).contains(findings);
    assertThat(box.run("doctor --cli codex --server demo --connect").out()).contains(findings);
  }

  @Test
  void statusAndDoctorBothMissAProgramThatIsGone() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'gone'\n");
    for (String command : List.of("status", "doctor")) {
      assertThat(box.run(command + " --cli codex --server demo").out())
          .contains("the command gone was not found");
    }
  }

  @Test
  void aCommitIsNeverProvenByTheWorkingTreesFiles() {
    box.write(box.repo.resolve("serve.sh"), Sandbox.serverLoop());
    box.publish("refs/heads/feat");
    box.inRepo(".mcpswap.toml", "command = ['/bin/sh', 'serve.sh']");
    box.run("use-local --cli claude --scope user --ref feat").ok();
    assertThat(args(CLAUDE, "mcpServers").stringItems())
        .containsExactly(box.cachedCheckouts().get(0) + "/serve.sh");

    box.inRepo(".mcpswap.toml", "command = ['/bin/sh', '-c', '. ./serve.sh']");
    assertThat(box.run("use-local --cli claude --scope user --ref feat").expect(1).err())
        .contains("would not run that commit");
  }

  @Test
  void aFlatModuleRunsInItsOwnCheckout() {
    String uv = runner("uv");
    box.inRepo("pyproject.toml", "[project]\nname = 'demo-mcp'\n[tool.uv]\npackage = true");
    box.inRepo("server.py", "");
    box.run("tools --entry server").ok();
    assertThat(box.starts(uv))
        .singleElement()
        .asString()
        .endsWith("--directory " + box.repo + " python -m server");
  }
}

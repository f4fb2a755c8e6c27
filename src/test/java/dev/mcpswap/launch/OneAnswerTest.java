package dev.mcpswap.launch;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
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
}

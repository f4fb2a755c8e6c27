package dev.mcpswap.checkout.project;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names, entry points and launch lines. Real builds are in the tests tagged "real". */
class ProjectTest extends Sandboxed {
  private String launch(String options) {
    Stream.of("uv", "node", "npm", "cargo", "go", "mvn", "gradle", "java")
        .forEach(tool -> box.program(tool, "exit 9"));
    box.run("use-local --cli codex --server s --no-build --no-preflight " + options).ok();
    Value entry = box.at(CODEX, "mcp_servers", "s");
    return (entry.get("command").string().orElseThrow()
            + " "
            + String.join(" ", entry.get("args").stringItems()))
        .replace(box.root + "/bin/", "")
        .replace(box.repo.toString(), "D")
        .strip();
  }

  private String refusal(String options) {
    return box.run("use-local --cli codex " + options).expect(1).err();
  }

  @ParameterizedTest
  @CsvSource({
    "libtmux-mcp,libtmux",
    "mcp-server-git,git",
    "@acme/server-filesystem,filesystem",
    "@playwright/mcp,playwright",
    "rust-mcp-filesystem,rust-filesystem",
    "serverless_mcp,serverless",
    "mcp,demo"
  })
  void theDefaultNameLosesItsMcpAndServerWords(String name, String expected) {
    box.inRepo("package.json", "{'name':'" + name + "'}");
    assertThat(Project.nearest(box.inRepo("src/x", "").getParent()).defaultServerName())
        .isEqualTo(expected);
  }

  @Test
  void python() {
    box.inRepo("package.json", "{'name':'tooling'}");
    box.inRepo(
        "pyproject.toml",
        "[project]\nname = 'demo'\n[project.scripts]\nlint = 'a:b'\ndemo = 'a:c'\n");
    assertThat(launch("")).isEqualTo("uv run --project D demo");
    assertThat(launch("--entry lint")).isEqualTo("uv run --project D lint");
    assertThat(refusal("--entry x")).contains("--entry takes: lint, demo");
    assertThat(refusal("--no-build")).contains("no [build-system]");
    box.edit(box.repo + "/pyproject.toml", "demo =", "other =");
    box.run("revert").ok();
    assertThat(refusal("")).contains("choose with --entry: lint, other");
  }

  @Test
  void node() {
    box.inRepo(
        "package.json",
        "{'name':'@a/demo','bin':{'cli':'c.js','demo':'./dist/i.js'},'scripts':{'build':'tsc'}}");
    assertThat(launch("")).isEqualTo("node D/dist/i.js");
    assertThat(refusal("--no-build")).contains("has not been built; leave out --no-build");
    box.inRepo("node_modules/tsx/dist/cli.mjs", "");
    assertThat(launch("--entry src/i.ts"))
        .isEqualTo("node D/node_modules/tsx/dist/cli.mjs D/src/i.ts");
    box.inRepo("pnpm-lock.yaml", "");
    box.env.put("PATH", box.root + "/bin");
    assertThat(refusal("")).contains("pnpm is not on PATH");
  }

  @Test
  void rustInAWorkspace() {
    box.inRepo("Cargo.toml", "[workspace]\nmembers = ['a']");
    box.inRepo(
        "a/Cargo.toml", "[package]\nname = 'a'\n[[bin]]\nname = 'srv'\npath = 'src/main.rs'");
    box.inRepo("a/src/main.rs", "");
    assertThat(launch("--repo a")).isEqualTo("D/target/debug/srv");
    box.run("revert").ok();
    assertThat(refusal("")).contains("pick a member with --repo (a)");
    box.inRepo("a/src/bin/tool.rs", "");
    assertThat(refusal("--repo a")).contains("srv, tool");
  }

  @Test
  void goPrefersTheCommandNamedLikeTheModule() {
    box.inRepo("go.mod", "module example.org/demo/v2\n");
    box.inRepo("cmd/a-linter/main.go", "package main\n");
    box.inRepo("cmd/demo/main.go", "package main\n");
    assertThat(launch("")).matches(".*/mcpswap/builds/.*/demo");
    assertThat(launch("--entry a-linter")).endsWith("/a-linter");
  }

  @Test
  void mavenTakesItsOwnArtifactAndTheDeclaredMainClass() {
    box.inRepo(
        "pom.xml",
        "<project><parent><artifactId>base</artifactId></parent><artifactId>own-mcp</artifactId><properties><m>a.Main</m></properties><build><mainClass>${m}</mainClass></build></project>");
    box.inRepo("src/main/java/a/Tool.java", "static void main(String[] a)");
    assertThat(Project.at(box.repo).defaultServerName()).isEqualTo("own");
    assertThat(launch("")).isEqualTo("java -cp D/target/classes a.Main");
    box.inRepo("pom.xml", "<!DOCTYPE p [<!ENTITY e SYSTEM 'other.txt'>]><project>&e;</project>");
    assertThat(refusal("")).contains("pom.xml: line 1", "DOCTYPE");
  }

  @Test
  void gradle() {
    box.inRepo("settings.gradle.kts", "rootProject.name = \"notes\"");
    box.inRepo("build.gradle.kts", "plugins {\n  application\n}");
    assertThat(launch("")).isEqualTo("D/build/install/notes/bin/notes");
  }

  @Test
  void theSettingsFileCoversTheRestAndFlagsBeatIt() {
    Path odd = box.root.resolve("it's a \"dir\"");
    box.server("toy", "");
    box.write(
        odd.resolve(".mcpswap.toml"),
        """
        server = 'named'
        build = 'touch {repo}/a "{repo}/b"'
        command = ['toy', '{repo}/a']
        args = ['file']
        env = { A = '{repo}', B = 'file' }
        """);
    box.write(CODEX, "[mcp_servers.named]\ncommand = 'x'\nargs = ['--read-only']");
    box.cwd = odd;

    assertThat(box.run("use-local --cli codex --env B=flag --yes").ok().err())
        .contains("no longer apply: --read-only");

    assertThat(odd.resolve("b")).exists();
    assertThat(box.at(CODEX, "mcp_servers", "named", "args").stringItems())
        .containsExactly(odd + "/a", "file");
    assertThat(box.at(CODEX, "mcp_servers", "named", "env"))
        .isEqualTo(Value.table().with("A", odd.toString()).with("B", "flag"));
    box.run("use-local --cli codex --server flag -- x").ok();
    assertThat(box.at(CODEX, "mcp_servers", "flag", "args").stringItems())
        .containsExactly(odd + "/a", "x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "comand = \"x\"|unknown key `comand`",
        "args = \"x\"|`args` must be an array",
        "env = { A = 1 }|`env.A` must be a string",
        "server =|line 1, column"
      })
  void aMistakeInTheSettingsIsNamed(String settings, String message) {
    box.inRepo(".mcpswap.toml", settings);
    assertThat(refusal("")).contains(".mcpswap.toml: ", message);
    assertThat(box.run("status --cli codex").ok().err()).contains(message);
  }

  @Test
  void aFailedBuildShowsTheEndOfItsOutputAndWritesNothing() {
    box.inRepo(
        ".mcpswap.toml",
        "command = '/bin/cat'\nbuild = [['true'], ['sh', '-c', 'seq 99; echo no >&2; exit 2']]");
    assertThat(refusal("")).contains("exited with status 2", "  99\n  no").doesNotContain("  1\n");
    box.inRepo(".mcpswap.toml", "command = '/bin/cat'\nbuild = ['sleep', '600']");
    assertThat(refusal("--timeout 0.2")).contains("did not finish in 0.2 s");
    assertThat(box.home.resolve(CODEX)).doesNotExist();
  }
}

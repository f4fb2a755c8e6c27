package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Python as people keep it, with real environments. The only package index is a folder of wheels.
 */
class PythonTest extends Equipped {
  private static final String PYPROJECT =
      """
      [project]
      name = 'demo-mcp'
      version = '1'
      dependencies = ['helper']
      scripts = { demo-mcp = 'demo_mcp.server:main' }
      """;

  @BeforeEach
  void offerOnlyPython() {
    box.link(box.root + "/bin/python3", tools("conda/bin/python3"));
    box.env.put("PATH", box.root + "/bin:/usr/bin:/bin");
    Path wheels = box.root.resolve("wheels");
    box.write(wheels.resolve("helper.py"), "");
    box.write(
        wheels.resolve("helper-1.dist-info/METADATA"),
        "Metadata-Version: 2.1\nName: helper\nVersion: 1\n");
    box.write(
        wheels.resolve("helper-1.dist-info/WHEEL"),
        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
    box.write(wheels.resolve("helper-1.dist-info/RECORD"), "");
    box.exec(
            "sh",
            "-c",
            "cd '"
                + wheels
                + "' && python3 -m zipfile -c helper-1-py3-none-any.whl helper.py"
                + " helper-1.dist-info")
        .ok();
    box.env.remove("UV_NO_INDEX");
    box.env.putAll(
        Map.of(
            "PIP_NO_INDEX",
            "1",
            "PIP_FIND_LINKS",
            wheels.toString(),
            "UV_OFFLINE",
            "1",
            "UV_FIND_LINKS",
            wheels.toString()));
  }

  /** A server that needs its dependency, and gives its edition and its environment as its name. */
  private static String server(String edition) {
    return io(() ->
                Files.readString(Path.of("src/test/resources/dev/mcpswap/real/python/server.py")))
            .replace("EDITION-1", edition)
            .replace("os.getcwd()", "sys.prefix")
            .replace("import os", "import helper")
        + "\nif __name__ == '__main__':\n    main()\n";
  }

  private void installUv() {
    box.link(box.root + "/bin/uv", tools("conda/bin/uv"));
  }

  private void makePackage(Path checkout, String edition) {
    box.write(checkout.resolve("pyproject.toml"), PYPROJECT);
    box.write(checkout.resolve("src/demo_mcp/__init__.py"), "");
    box.write(checkout.resolve("src/demo_mcp/server.py"), server(edition));
    box.write(checkout.resolve("bin/run.py"), "from demo_mcp.server import main\nmain()\n");
  }

  /** One that has the dependency, and the published release. */
  private Path environment(Path prefix) {
    box.exec("python3", "-m", "venv", "--without-pip", prefix.toString()).ok();
    Path library = prefix.resolve("lib/python3.12/site-packages");
    box.write(library.resolve("helper.py"), "");
    box.write(library.resolve("demo_mcp/__init__.py"), "");
    box.write(library.resolve("demo_mcp/server.py"), server("RELEASE"));
    return prefix;
  }

  private String contents(Path prefix) {
    return box.exec("find", prefix.toString(), "-name", "__pycache__", "-prune", "-o", "-print")
        .ok()
        .out();
  }

  /** Gemini would drop a PYTHONPATH, and its preflight starts the server in an empty folder. */
  private void assertRunsTheCheckoutIn(Path prefix) {
    assertThat(box.run("use-local --cli gemini").ok().err())
        .contains("answers: " + prefix + " CHECKOUT");
    assertThat(box.read(GEMINI)).doesNotContain(box.root + "/old");
    assertThat(box.at(GEMINI, "mcpServers").members()).hasSize(1);
  }

  private void register(String... words) {
    Value entry =
        Value.table()
            .with("command", words[0])
            .with("args", Value.strings(List.of(words).subList(1, words.length)));
    box.write(
        box.home.resolve(GEMINI),
        Json.compact(Value.table().with(KeyPath.of("mcpServers", "mine"), entry)));
  }

  @Test
  void theProjectsOwnEnvironmentBeatsUvAndIsLeftAlone() {
    installUv();
    makePackage(box.repo, "CHECKOUT");
    Path own = environment(box.repo.resolve(".venv"));
    String before = contents(own);
    register("uvx", "demo-mcp");
    assertRunsTheCheckoutIn(own);
    assertThat(contents(own)).isEqualTo(before);
    assertThat(box.repo.resolve("uv.lock")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"bin/python -u -m demo_mcp.server", "bin/python OLD/bin/run.py", "bin/demo-mcp"})
  void theEntrysEnvironmentRunsTheCheckoutAndNotItsRelease(String line) {
    makePackage(box.repo, "CHECKOUT");
    makePackage(box.root.resolve("old"), "OLD");
    Path theirs = environment(box.root.resolve("theirs"));
    String before = contents(theirs);
    register((theirs + "/" + line.replace("OLD", box.root + "/old")).split(" "));
    assertRunsTheCheckoutIn(theirs);
    assertThat(contents(theirs)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"VIRTUAL_ENV", "CONDA_PREFIX"})
  void theActiveEnvironmentServesAWatchedSwapToo(String variable) {
    makePackage(box.repo, "CHECKOUT");
    Path active = environment(box.root.resolve("active"));
    box.env.put(variable, active.toString());
    assertRunsTheCheckoutIn(active);

    box.exec(Launcher.path(), "use-local", "--watch", "--cli", "gemini", "--no-preflight").ok();
    box.inRepo("src/demo_mcp/server.py", server("EDITED"));
    try (TestAgent agent =
        new TestAgent(box.at(GEMINI, "mcpServers", "demo"), "/usr/bin:/bin").reading()) {
      assertThat(Json.compact(agent.ask("initialize", ""))).contains(active.toString(), "EDITED");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEnvironmentIsMadeWhereNoneHasTheRequirements(boolean withUv) {
    if (withUv) {
      installUv();
    }
    box.inRepo("requirements.txt", "# Needed.\r\nhelper>=1\r\n");
    box.inRepo("server.py", server("CHECKOUT"));
    box.publish("refs/heads/main");
    box.git(box.root, "clone -q -b main origin.git old");
    Path old = environment(box.root.resolve("old/.venv"));
    Path unrelated = box.root.resolve("unrelated");
    box.exec("python3", "-m", "venv", "--without-pip", unrelated.toString()).ok();
    box.env.put("VIRTUAL_ENV", unrelated.toString());
    String before = contents(unrelated);
    register(old + "/bin/python", box.root + "/old/server.py");
    assertRunsTheCheckoutIn(box.repo.resolve(".venv"));
    assertThat(contents(unrelated)).isEqualTo(before);
  }

  @Test
  void aSingleScriptBringsItsOwnList() {
    box.inRepo(
        "notes.py", "# /// script\n# dependencies = ['helper']\n# ///\n" + server("CHECKOUT"));
    installUv();
    assertThat(box.run("use-local --cli codex").ok().err()).contains("CHECKOUT");
    assertThat(box.at(Sandbox.CODEX, "mcp_servers", "demo", "args").stringItems())
        .containsExactly("run", "--script", box.repo + "/notes.py");

    io(() -> Files.deleteIfExists(box.root.resolve("bin/uv")));
    box.env.put("VIRTUAL_ENV", environment(box.root.resolve("active")).toString());
    assertRunsTheCheckoutIn(box.root.resolve("active"));
  }

  @Test
  void aMistakeInAScriptsOwnListIsPlacedInThatFile() {
    String list = "# /// script\n# dependencies = [helper]\n# ///\n";
    box.inRepo("notes.py", "#!/usr/bin/env python3\n\n" + list + server("CHECKOUT"));
    assertThat(box.run("use-local --cli codex").expect(1).err())
        .contains("notes.py: line 4, column 19");
  }

  @Test
  void poetrysEnvironmentRunsPoetrysScript() {
    box.link(box.root + "/bin/poetry", tools("poetry/bin/poetry"));
    makePackage(box.repo, "CHECKOUT");
    box.inRepo(
        "pyproject.toml",
        "[tool.poetry]\nname = 'demo-mcp'\nversion = '1'\ndescription = ''\nauthors = []\n"
            + "dependencies.helper.path = '"
            + box.root
            + "/wheels/helper-1-py3-none-any.whl'\nscripts.demo-mcp = 'demo_mcp.server:main'\n");
    box.exec("poetry", "env", "use", "python3").ok();
    Path poetrys =
        FileContents.list(box.home.resolve(".cache/pypoetry/virtualenvs")).stream()
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow();
    Path unrelated = box.root.resolve("unrelated");
    box.exec("python3", "-m", "venv", "--without-pip", unrelated.toString()).ok();
    box.env.put("VIRTUAL_ENV", unrelated.toString());
    String before = contents(unrelated);
    assertRunsTheCheckoutIn(poetrys);
    assertThat(contents(unrelated)).isEqualTo(before);
  }

  @Test
  void aScriptWhoseModuleIsOnlyInstalledIsRefused() {
    box.inRepo("pyproject.toml", PYPROJECT);
    box.env.put("VIRTUAL_ENV", environment(box.root.resolve("active")).toString());
    assertThat(box.run("use-local --cli gemini").expect(1).err())
        .contains("would run an installed copy");
  }

  @Test
  void uvDoesNotRunAReleaseThatItLeavesInTheProjectsEnvironment() {
    installUv();
    makePackage(box.repo, "CHECKOUT");
    Path own = environment(box.repo.resolve(".venv"));
    box.exec("uv", "lock").ok();
    register("uvx", "demo-mcp");
    assertRunsTheCheckoutIn(own);
    box.run("revert").ok();
    register("uv", "--directory", box.repo.toString(), "run", "bin/run.py");
    assertThat(box.run("use-local --cli gemini").expect(1).err())
        .contains("holds an installed copy");
  }

  @Test
  void theSdksRunnerImportsFromTheCheckoutToo() {
    makePackage(box.repo, "CHECKOUT");
    makePackage(box.root.resolve("old"), "OLD");
    Path theirs = environment(box.root.resolve("theirs"));
    box.write(theirs.resolve("bin/mcp"), "import runpy, sys\nrunpy.run_path(sys.argv[2])\n");
    register(theirs + "/bin/mcp", "run", box.root + "/old/bin/run.py");
    assertRunsTheCheckoutIn(theirs);
  }

  @Test
  void anEnvironmentWithAnotherCheckoutsLibraryIsNotBorrowed() {
    box.inRepo("requirements.txt", "helper\n-e ./libs/core\n");
    box.inRepo("libs/core/setup.py", "");
    box.inRepo("server.py", server("CHECKOUT"));
    box.env.put("VIRTUAL_ENV", environment(box.root.resolve("active")).toString());
    assertThat(box.run("use-local --cli gemini --dry-run").ok().out())
        .contains(box.repo + "/.venv/bin/python");
  }
}

package dev.mcpswap.checkout.project;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    assertThat(refusal("")).contains("add `--entry lint`, or name another: other");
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
    assertThat(refusal("")).contains("add `--repo " + box.repo + "/a`");
    box.inRepo("a/src/bin/tool.rs", "");
    assertThat(refusal("--repo a")).contains("`--entry srv`, or name another: tool");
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
    box.inRepo("src/main/java/a/Tool.java", "package a; static void main(String[] a)");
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

  @Test
  void aBinaryGetsTheFeaturesThatItRequiresAndItsNameMayBeSpelledOtherwise() {
    box.inRepo(
        "Cargo.toml",
        """
        [package]
        name = 'a_b'
        [[bin]]
        name = 'a-b'
        required-features = ['cli', 'mcp']
        [[bin]]
        name = 'seed'
        """);
    assertThat(steps())
        .singleElement()
        .asString()
        .contains("--bin a-b", "--features=cli --features=mcp");
  }

  @Test
  void goTakesTheOnlyCommandThatIsNamedLikeAServer() {
    box.inRepo("go.mod", "module example.org/demo\n");
    Stream.of("audit", "gen", "server")
        .forEach(name -> box.inRepo("cmd/" + name + "/main.go", "package main\n"));
    assertThat(launch("")).endsWith("/server");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "main.kt|package a.b\\nfun main() {}|a.b.MainKt",
        "x/App.kt|suspend fun main() {}|AppKt",
        "App.kt|@file:JvmName(\"Run\")\\npackage a\\nfun main() {}|a.Run",
        "App.kt|package a\\n"
            + "object Server {\\n"
            + "  @JvmStatic\\n"
            + "  fun main(args: Array<String>) {}\\n"
            + "}|a.Server"
      })
  void aKotlinMainClassIsNamedAsItsCompilerDoes(String file, String source, String main) {
    box.inRepo("pom.xml", "<project><artifactId>own</artifactId></project>");
    box.inRepo("src/main/kotlin/" + file, source.replace("\\n", "\n"));
    assertThat(launch("")).isEqualTo("java -cp D/target/classes " + main);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'main':'gone.js','scripts':{'start':'node src/a.js'}|node D/src/a.js",
        "'main':'src/a.js','scripts':{'start':'node web.js'}|node D/src/a.js",
        "'main':'src/a'|node D/src/a.js",
        "'main':'./lib'|node D/lib/index.js",
        "'main':'gone.js'|node D/server.js",
        "'version':'1'|node D/server.js",
        "'scripts':{'start':'npm run serve','serve':'cross-env A=b node --watch --env-file=.env -r"
            + " dotenv/config src/a --stdio'}|node --env-file=D/.env -r"
            + " D/node_modules/dotenv/config.js D/src/a.js --stdio",
        "'scripts':{'start':'node src/a.js --transport http'}|node D/src/a.js",
        "'scripts':{'start':'node --experimental-strip-types src/a.ts'}|node"
            + " --experimental-strip-types D/src/a.ts",
        "'scripts':{'start':'ts-node src/a.ts'}|node D/node_modules/ts-node/dist/bin.js D/src/a.ts",
        "'bin':'bin/flags'|node --no-warnings D/bin/flags",
        "'bin':'bin/shell'|/usr/bin/sh D/bin/shell"
      })
  void nodesEntryFileIsFoundAndStartedAsNpmWould(String manifest, String expected) {
    box.inRepo("package.json", "{'name':'demo'," + manifest + "}");
    Stream.of(
            "server.js",
            "web.js",
            "src/a.js",
            "src/a.ts",
            "lib/index.js",
            "node_modules/dotenv/config.js",
            "node_modules/ts-node/dist/bin.js")
        .forEach(file -> box.inRepo(file, ""));
    box.inRepo("bin/flags", "#!/usr/bin/env -S node --no-warnings\n");
    box.inRepo("bin/shell", "#!/bin/sh\n");
    assertThat(launch("")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'packageManager':'pnpm@10.0.0'|bun.lock pnpm-lock.yaml|pnpm install --frozen-lockfile"
            + " --config.confirmModulesPurge=false",
        "'packageManager':'npm@10.0.0'|bun.lock yarn.lock|npm install --no-save",
        "'packageManager':'yarn@1.22.0'|package-lock.json|yarn install",
        "'private':true|bun.lock package-lock.json|npm install",
        "'private':true|yarn.lock package-lock.json node_modules/.package-lock.json|npm install"
      })
  void theDeclaredManagerOutranksStrayLockFiles(String manifest, String files, String install) {
    box.inRepo("package.json", "{'name':'demo','main':'a.js'," + manifest + "}");
    Stream.of(files.split(" ")).forEach(file -> box.inRepo(file, ""));
    assertThat(steps().get(0)).startsWith("D: " + install);
    assertThat(steps().get(0).contains("frozen")).isEqualTo(install.contains("frozen"));
  }

  @ParameterizedTest
  @CsvSource({
    "packages/a,D",
    "apps/x/deep,D",
    "examples/a,D/examples/a",
    "packages/old,D/packages/old",
    "packages/a/demo,D/packages/a/demo"
  })
  void aFolderThatTheWorkspaceDoesNotCoverIsAProjectOfItsOwn(String folder, String root) {
    box.inRepo("package.json", "{'workspaces':['./packages/*','{apps,tools}/**','!packages/old']}");
    box.cwd = box.inRepo(folder + "/package.json", "{'name':'a','main':'a.js'}").getParent();
    assertThat(steps().get(0)).startsWith(root + ": npm install");
  }

  @Test
  void anEntryShowsTheLaunchOfARepositoryThatHasNoManifest() {
    box.program("ruby", "");
    box.inRepo("lib/serve.rb", "");
    box.publish("refs/heads/main");
    box.git(box.root, "clone -q -b main origin.git old");
    box.write(
        CODEX,
        "[mcp_servers.mine]\ncommand = 'ruby'\nargs = ['" + box.root + "/old/lib/serve.rb', '-r']");
    box.run("use-local --cli codex --no-preflight").ok();
    assertThat(box.at(CODEX, "mcp_servers").members()).containsOnlyKeys("mine");
    assertThat(box.at(CODEX, "mcp_servers", "mine", "args").stringItems())
        .containsExactly(box.repo + "/lib/serve.rb", "-r");
  }

  @Test
  void aScriptWithACommonNameIsKnownByItsFolder() {
    box.program("uv", "");
    for (Path checkout : List.of(box.repo, box.root.resolve("old"))) {
      box.write(
          checkout.resolve("pyproject.toml"),
          "[project]\nname = 'notes'\nscripts = { mcp-server = 'a:b' }\n[build-system]");
    }
    box.write(
        CODEX,
        "[mcp_servers.mine]\ncommand = 'doppler'\nargs = ['run', '--', 'uv', '--directory', '"
            + box.root
            + "/old', 'run', 'mcp-server']");
    box.run("use-local --cli codex --no-build --no-preflight").ok();
    assertThat(box.at(CODEX, "mcp_servers", "mine", "args").stringItems())
        .containsExactly(
            "run", "--", "uv", "--directory", box.repo.toString(), "run", "mcp-server");
  }

  @Test
  void aPathOfAnotherSystemOrWithAnUnknownVariableBlocksNothing() {
    box.program("node", "");
    box.inRepo("package.json", "{'name':'demo','main':'index.js'}");
    box.inRepo("index.js", "");
    box.inRepo(
        ".codex/config.toml",
        """
        [mcp_servers]
        a = { command = 'node', args = ['C:\\tools\\index.js'] }
        b = { command = 'node', args = ['${TOOLS}/index.js'] }
        c = { command = 'node', args = ['%APPDATA%\\x\\index.js'] }
        d = { command = 'node', args = ['./${input:folder}/index.js'] }
        """);

    assertThat(
            box.run("use-local --cli codex --no-build --no-preflight --json")
                .ok()
                .rows("results", "server", "outcome"))
        .containsExactly("demo added");
  }

  @Test
  void aRefusalsAdviceIsFilledInAndWorks() {
    box.write(box.repo.resolve("server.sh"), Sandbox.serverLoop());
    String advice = refusal("").replaceFirst("(?s).*add `(.*)`.*", "$1");
    assertThat(advice).isEqualTo("--command sh -- " + box.repo + "/server.sh");
    box.run("use-local --cli codex " + advice).ok();
  }

  private List<String> steps() {
    return Project.at(box.cwd)
        .recipe(null, BuildChoice.DEFAULT, new Host(box.env, box.cwd))
        .steps()
        .stream()
        .map(
            step ->
                (step.folder() + ": " + String.join(" ", step.words()))
                    .replace(box.repo.toString(), "D"))
        .toList();
  }

  @Test
  void aManifestWithNothingToPackGetsOnlyItsDependencies() {
    box.program("uv", "");
    box.inRepo(
        "pyproject.toml",
        """
        [project]
        name = 'notes'
        dependencies = ['mcp>=1']
        [build-system]
        build-backend = 'hatchling.build'
        """);
    box.inRepo(
        "tools/notes.py",
        "from mcp.server import Server\nServer('a')\nif __name__ == '__main__': pass");
    box.inRepo(
        "tests/server.py",
        "from mcp.server import Server\nServer('a')\nif __name__ == '__main__': pass");
    assertThat(steps()).last().isEqualTo("D: uv pip install --python D/.venv/bin/python mcp>=1");
    assertThat(launch("")).isEqualTo("D/.venv/bin/python D/tools/notes.py");
  }

  @Test
  void anEntryThatOnlyHasTheServersNameLendsItsRestriction() {
    box.program("node", "");
    box.inRepo("package.json", "{'name':'demo','main':'index.js'}");
    box.inRepo("index.js", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = '/opt/installed'\nargs = ['--read-only']");
    box.run("use-local --cli qwen --no-build --no-preflight").ok();
    assertThat(box.at(".qwen/settings.json", "mcpServers", "demo", "args").stringItems())
        .endsWith("--read-only");
  }

  @ParameterizedTest
  @ValueSource(strings = {"template", "name", "home", "repository", "requirements"})
  void anotherServersEntryIsNotTakenForANamelessProjects(String shared) {
    Path top = shared.equals("home") ? box.home : box.repo;
    Path weather = box.write(top.resolve("weather/backend/server.py"), "# mcp").getParent();
    Path bank = box.write(top.resolve("bank/backend/server.py"), "# mcp").getParent();
    String options = "";
    box.cwd = weather;
    switch (shared) {
      case "template" ->
          Stream.of(weather, bank)
              .forEach(
                  each -> {
                    box.git(each, "init -q");
                    box.git(each, "remote add origin " + each + ".git");
                    box.git(each, "remote add upstream /template.git");
                  });
      case "home" -> {
        box.write("requirements.txt", "");
        box.cwd = weather.getParent();
        options = " --command python3 -- backend/server.py";
      }
      case "repository" -> {
        box.git(top, "init -q");
        Stream.of(weather, bank).forEach(each -> box.write(each.resolve("server.py"), ""));
        box.cwd = top;
        options = " --command python3 -- weather/backend/server.py";
      }
      case "requirements" -> box.inRepo("requirements.txt", "");
      default -> {}
    }
    box.write(
        CODEX, "[mcp_servers.bank]\ncommand = 'python3'\nargs = ['" + bank + "/server.py']\n");
    assertThat(
            box.run("use-local --cli codex --no-build --no-preflight --json" + options)
                .ok()
                .rows("results", "outcome"))
        .containsExactly("added");
    assertThat(box.read(CODEX)).contains(bank + "/server.py", weather + "/server.py");
  }

  @Test
  void aNodeProjectStaysOneBesideAPythonHelper() {
    box.inRepo("package.json", "{'name':'demo'}");
    Stream.of("index.js", "main.py", "requirements.txt", "scripts/requirements.txt")
        .forEach(file -> box.inRepo(file, ""));
    box.cwd = box.repo.resolve("scripts");
    assertThat(launch("")).isEqualTo("node D/index.js");
  }

  @Test
  void theEntrysOwnArgumentsAndVariablesBeatTheStartScriptsWhoseBuildStillRuns() {
    box.inRepo(
        "package.json",
        "{'name':'demo','scripts':{'prepare':'husky','start':'tsc && MODE=dev A=b node i.js"
            + " stdio'}}");
    box.inRepo("i.js", "");
    box.write(
        CODEX, "[mcp_servers.s]\ncommand = 'npx'\nargs = ['demo', 'stdio']\nenv.MODE = 'prod'");
    assertThat(launch("")).isEqualTo("node D/i.js stdio");
    assertThat(box.at(CODEX, "mcp_servers", "s", "env"))
        .isEqualTo(Sandbox.value("{'MODE':'prod','A':'b'}"));
    assertThat(steps()).last().isEqualTo("D: npm exec --no -c tsc");
  }

  @ParameterizedTest
  @CsvSource({
    "start,next start -p 3000,next/dist/bin/next,--hostname",
    "dev,wrangler dev,wrangler/bin/wrangler.js,--ip"
  })
  void aFrameworkThatServesThePackageIsStartedOnLoopback(
      String name, String script, String program, String option) {
    Launcher.path();
    box.program("node", "");
    box.program("npm", "");
    box.inRepo(
        "package.json",
        "{'name':'demo','main':'index.js','scripts':{'" + name + "':'" + script + "'}}");
    box.inRepo("node_modules/" + program, "");
    box.inRepo(".next/BUILD_ID", "");
    box.run("use-local --no-preflight --cli gemini").ok();
    assertThat(box.at(GEMINI, "mcpServers", "demo", "args").stringItems())
        .containsSubsequence(
            "relay",
            box.repo + "/node_modules/" + program,
            option,
            "127.0.0.1",
            "--port",
            "{port}");

    box.inRepo("index.js", "");
    box.run("revert").ok();
    box.run("use-local --no-preflight --cli gemini").ok();
    assertThat(box.read(GEMINI).contains("index.js")).isEqualTo(name.equals("dev"));
  }
}

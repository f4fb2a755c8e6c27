package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Launcher;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With real package managers and compilers, a watched server never answers with old code. */
class WatchedToolchainsTest extends Equipped {

  private TestAgent agent;

  @AfterEach
  void hangUp() {
    if (agent != null) {
      agent.close();
    }
  }

  private void create(String fixture) {
    box.exec("cp", "-R", fixture(fixture) + "/.", ".").ok();
    box.inRepo(".gitignore", "node_modules\ndist\ntarget\n");
    box.origin();
  }

  private static Path fixture(String name) {
    return Path.of("src/test/resources/dev/mcpswap/real", name).toAbsolutePath();
  }

  private void swapAndConnect() {
    box.start(offline(Launcher.path(), "use-local", "--watch", "--cli", "gemini", "--server", "s"))
        .finish()
        .ok();
    agent =
        new TestAgent(box.at(GEMINI, "mcpServers", "s"), box.env.get("PATH")).reading().opened();
  }

  /** The fixtures answer every request with their edition. */
  private String answer() {
    return agent.ask("tools/call", "'name':'any'").toString();
  }

  private void assertFollowsEditsOf(String file) {
    swapAndConnect();
    assertThat(answer()).contains("EDITION-1");
    box.edit(file, "EDITION-1", "EDITION-22");
    assertThat(answer()).contains("EDITION-22");
  }

  private void nodeLibrary(String folder) {
    box.write(
        folder + "/package.json",
        "{'name':'lib','version':'1.0.0','main':'out.js','scripts':{'build':'cp in.js out.js'}}");
    box.write(folder + "/in.js", "module.exports = `EDITION-1`");
  }

  @ParameterizedTest
  @CsvSource({"npm,file", "pnpm,file", "pnpm,link", "yarn,file", "bun,file"})
  void aNodePackageOutside(String manager, String kind) {
    create("node");
    nodeLibrary(box.root + "/lib");
    box.edit(box.repo + "/server.js", "\"EDITION-1\"", "require('lib')");
    box.edit(
        box.repo + "/package.json",
        "\"files\"",
        "\"dependencies\": {\"lib\": \"" + kind + ":../lib\"}, \"files\"");
    box.start(offline(manager, "install")).finish().ok();
    assertFollowsEditsOf(box.root + "/lib/in.js");
  }

  @Test
  void aPeerInAFolderNamedBuild() {
    create("node");
    nodeLibrary(box.repo + "/packages/build");
    box.edit(box.repo + "/server.js", "\"EDITION-1\"", "require('lib')");
    box.edit(
        box.repo + "/package.json",
        "\"files\"",
        "\"workspaces\": [\"packages/*\"], \"peerDependencies\": {\"lib\": \"*\"}, \"files\"");
    assertFollowsEditsOf(box.repo + "/packages/build/in.js");
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void aPythonPackageOutside(boolean editable) {
    create("python");
    Path lib = box.root.resolve("lib");
    box.exec("cp", "-R", fixture("python").toString(), lib.toString()).ok();
    box.exec("sh", "-c", "cd ../lib; sed -i 's/demo\\([-_]\\)mcp/lib/g; s/server\\.py/lib.py/g' *")
        .ok();
    box.edit(lib + "/backend.py", "lib = server:main\\n", "");
    box.write(lib + "/lib.py", "EDITION = \"EDITION-1\"");
    box.edit(box.repo + "/server.py", "\"EDITION-1\"", "__import__('lib').EDITION");
    box.edit(
        box.repo + "/pyproject.toml",
        "[build-system]",
        """
        dependencies = ["lib"]
        [tool.uv.sources]
        lib = { path = "../lib", editable = %s }
        [build-system]\
        """
            .formatted(editable));
    assertFollowsEditsOf(lib + "/lib.py");
  }

  @Test
  void aCrateOutside() {
    create("rust");
    box.write(box.root + "/lib/Cargo.toml", "[package]\nname = \"lib\"\nversion = \"1.0.0\"\n");
    box.write(box.root + "/lib/src/lib.rs", "pub const EDITION: &str = \"EDITION-1\";");
    box.edit(
        box.repo + "/Cargo.toml", "[package]", "[dependencies.lib]\npath = \"../lib\"\n[package]");
    box.inRepo(
        "src/main.rs",
        """
        fn main() {
            for line in std::io::stdin().lines() {
                if let Some((_, rest)) = line.unwrap().split_once(r#""id":"#) {
                    let id = rest.split(&[44u8 as char, 125u8 as char]).next().unwrap();
                    println!(r#"{{"jsonrpc":"2.0","id":{id},"result":{{"protocolVersion":"2025-06-18","capabilities":{{}},"serverInfo":{{"name":"s","version":"{}"}}}}}}"#, lib::EDITION);
                }
            }
        }
        """);
    assertFollowsEditsOf(box.root + "/lib/src/lib.rs");
  }

  @Test
  void aGoModuleOutside() {
    create("go");
    box.write(box.root + "/lib/go.mod", "module example.org/lib\ngo 1.21\n");
    box.write(box.root + "/lib/lib.go", "package lib\nconst Edition = \"EDITION-1\"\n");
    box.edit(
        box.repo + "/go.mod",
        "go 1.21",
        "go 1.21\nrequire example.org/lib v0.0.0\nreplace example.org/lib => ../lib");
    box.inRepo(
        "cmd/demo-mcp/main.go",
        """
        package main
        import ("encoding/json"; "fmt"; "os"; "example.org/lib")
        func main() {
            for in := json.NewDecoder(os.Stdin); in.More(); {
                var request struct{ Id json.RawMessage }
                if in.Decode(&request); request.Id != nil {
                    fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"s","version":%q}}}`+"\\n", request.Id, lib.Edition)
                }
            }
        }
        """);
    assertFollowsEditsOf(box.root + "/lib/lib.go");
  }

  @Test
  void whatTscMadeOfADeletedToolIsNotServed() {
    create("node");
    box.env.put("PATH", box.env.get("PATH") + ":" + tools("node-builds/node_modules/.bin"));
    box.exec("sh", "-c", "mkdir -p src/tools; mv server.js src").ok();
    box.inRepo("src/tools/kept.js", "");
    box.inRepo("src/tools/deleted.js", "");
    box.edit(
        box.repo + "/src/server.js",
        "\"EDITION-1\"",
        "...require('fs').readdirSync(__dirname + '/tools')");
    box.inRepo("launch.js", "require(`./dist/server.js`)");
    box.inRepo("package.json", "{'name':'demo-mcp','bin':'launch.js','scripts':{'build':'tsc'}}");
    box.inRepo(
        "tsconfig.json",
        "{'include':['src'],'compilerOptions':{'allowJs':true,'rootDir':'src','outDir':'dist','types':[],'lib':['es5']}}");
    swapAndConnect();
    assertThat(answer()).contains("deleted.js kept.js");
    box.exec("rm", "src/tools/deleted.js").ok();
    assertThat(answer()).contains("kept.js").doesNotContain("deleted.js");
  }

  @Test
  void aCrashUnderAWatcherThatAScriptHidesIsReported() {
    create("node");
    box.edit(
        box.repo + "/server.js",
        "const { id }",
        "if (line.includes('tools/call')) throw Error('out of cheese'); const { id }");
    box.inRepo("start.sh", "cd \"${0%/*}\"; node --watch server.js");
    box.inRepo(".mcpswap.toml", "command = [\"sh\", \"{repo}/start.sh\"]");
    swapAndConnect();
    assertThat(answer()).contains("exited", "out of cheese");
  }
}

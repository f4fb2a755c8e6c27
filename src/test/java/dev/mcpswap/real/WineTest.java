package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The release's zip on a Windows JVM, with node, npm and gemini, under Wine. */
@Tag("slowest")
class WineTest extends Equipped {
  private static final String SERVER =
      """
      const { spawn } = require("child_process");
      const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)", "left-behind"], { detached: true, stdio: "ignore" });
      require("fs").appendFileSync("C:/starts", JSON.stringify(process.argv.slice(2)) + "\\n");
      require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
        const { id, method } = JSON.parse(line);
        const result = {
          initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "d\u00e9mo\u2713", version: "1" } },
          "tools/list": { tools: [{ name: "ask", inputSchema: { type: "object" } }] },
          "tools/call": { content: [{ type: "text", text: "old" }] },
        }[method] ?? {};
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
      });
      """;
  private static final List<String> ARGUMENTS = List.of("a b", "say \"hi\" \\", "x&y", "%OS%", "");

  private Path drive;
  private Path config;
  private String original;

  @BeforeEach
  void install() {
    box.env.remove("JAVA_HOME");
    box.env.putAll(
        Map.of(
            "WINEPREFIX", box.root + "/wine",
            "WINEDEBUG", "-all",
            "WINEDLLOVERRIDES", "mscoree,mshtml=",
            "WINEPATH",
                "Z:" + tools("windows") + ";Z:" + tools("windows/Library/lib/jvm/bin") + ";C:\\bin",
            "GEMINI_CLI_TRUST_WORKSPACE", "true",
            "GEMINI_CLI_NO_RELAUNCH", "true"));
    // Node refuses the default, which is Windows 7.
    box.start(offline("sh", "-c", "wineboot -i && wine winecfg -v win10 && wineserver -w"))
        .finish()
        .ok();
    drive = box.root.resolve("wine/drive_c");
    Path tool = io(() -> Files.createDirectories(drive.resolve("my tools")));
    box.cwd = tool;
    box.exec(
            System.getProperty("java.home") + "/bin/jar",
            "xf",
            archive().toString().replace(".tar.gz", ".zip"))
        .ok();
    io(() -> Files.move(FileContents.list(tool).get(0), tool.resolve("mcpswap")));

    box.cwd = drive.resolve("my work/demo");
    box.write(box.cwd.resolve("source.js"), SERVER);
    box.write(
        box.cwd.resolve("package.json"),
        json("{'name':'demo-mcp','bin':'dist/index.js','scripts':{'build':'node build.js'}}"));
    box.write(
        box.cwd.resolve("build.js"),
        "fs = require('fs'); fs.mkdirSync('dist', {recursive: true});"
            + " fs.writeFileSync('dist/index.js', fs.readFileSync('source.js'))");
    box.write(
        drive.resolve("bin/gemini.cmd"),
        "@node Z:" + tools("npm/node_modules/@google/gemini-cli/bundle/gemini.js") + " %*\r\n");
    Path profile =
        FileContents.list(drive.resolve("users")).stream()
            .filter(each -> !each.endsWith("Public"))
            .findFirst()
            .orElseThrow();
    List<String> words = List.of("/c", "npx", "-y", "demo-mcp", "a b");
    original =
        "{\r\n"
            + "  \"theme\": \"dark\",\r\n"
            + "  \"mcpServers\": {\"demo\": {\"command\": \"cmd\", \"args\": "
            + Json.compact(Value.strings(words))
            + "}}\r\n}\r\n";
    config = box.write(profile.resolve(".gemini/settings.json"), original);
  }

  @AfterEach
  void endWine() {
    box.exec("sh", "-c", "wineserver -k; wineserver -w");
  }

  /** Runs a line of cmd in the checkout. Node cannot write to a Unix pipe, hence the file. */
  private Run cmd(String line) {
    box.write(drive.resolve("run.cmd"), "@" + line + " >C:\\output 2>&1 <nul\r\n");
    Run run = box.start(offline("wine", "cmd", "/c", "C:\\run.cmd")).finish();
    return new Run(run.exit(), FileContents.readOrEmpty(drive.resolve("output")), "");
  }

  private Run mcpswap(String line) {
    return cmd("\"C:\\my tools\\mcpswap\\bin\\mcpswap.cmd\" " + line);
  }

  private Value entry() {
    return Json.parse(FileContents.readOrEmpty(config)).get("mcpServers").get("demo");
  }

  private List<String> starts() {
    return FileContents.readOrEmpty(drive.resolve("starts")).lines().toList();
  }

  private void assertNothingIsLeftBehind() {
    await(
        "the end of the server's child",
        () -> !box.exec("ps", "-eo", "args").out().contains("left-behind"));
  }

  /** One story, since a new Wine prefix takes long. */
  @Test
  void swapWatchAndRevert() {
    assertThat(mcpswap("detect").ok().out())
        .containsPattern("gemini +yes +~\\\\.gemini\\\\settings.json");
    assertThat(mcpswap("statsu").expect(2).out()).contains("did you mean status?");

    assertThat(mcpswap("use-local").ok().out()).contains("The server answers: d\u00e9mo\u2713 1");
    assertThat(entry().get("command").string().orElseThrow()).matches("Z:\\\\.*\\\\node.exe");
    assertThat(entry().get("args").stringItems())
        .containsExactly("C:\\my work\\demo\\dist\\index.js", "a b");
    assertNothingIsLeftBehind();
    assertThat(mcpswap("status --json").ok().rows("entries", "source", "swap", "effective"))
        .containsExactly("local active true");

    assertThat(mcpswap("call ask n:=3").ok().out()).contains("old");
    watchWithOddArguments();

    box.edit(config.toString(), "dark", "light");
    assertThat(mcpswap("doctor").ok().out()).contains("still is (local)");
    revertWhileTheConfigIsOpen();
    assertThat(FileContents.readOrEmpty(config)).isEqualTo(original.replace("dark", "light"));
  }

  private void watchWithOddArguments() {
    String arguments = Json.compact(Value.strings(ARGUMENTS));
    box.write(box.cwd.resolve(".mcpswap.toml"), "args = " + arguments);
    mcpswap("use-local --watch").ok();
    assertThat(starts()).last().as("from the preflight, through the relay").isEqualTo(arguments);

    List<String> words =
        new ArrayList<>(offline("wine", entry().get("command").string().orElseThrow()));
    words.addAll(entry().get("args").stringItems());
    Map<String, Value> env = new HashMap<>();
    box.env.forEach((name, value) -> env.put(name, Value.of(value)));
    Value launch =
        Value.table()
            .with("command", "/usr/bin/env")
            .with("args", Value.strings(words))
            .with("env", new Value.Table(env));
    try (TestAgent agent = new TestAgent(launch, "").reading().opened()) {
      assertThat(agent.call("ask")).isEqualTo("old");
      box.edit(box.cwd + "/source.js", "\"old\"", "\"new\"");
      assertThat(agent.call("ask")).isEqualTo("new");
      assertThat(agent.hangUp()).isZero();
    }
    assertNothingIsLeftBehind();
    assertThat(mcpswap("logs").ok().out()).contains("change source.js", "-> new");

    int before = starts().size();
    assertThat(cmd("gemini mcp list").out()).contains("Connected");
    assertThat(starts()).hasSizeGreaterThan(before).last().isEqualTo(arguments);
  }

  private void revertWhileTheConfigIsOpen() {
    box.write(
        drive.resolve("Hold.java"),
        """
        class Hold {
          public static void main(String[] args) throws Exception {
            var open = new java.io.FileInputStream(System.getenv("USERPROFILE") + "/.gemini/settings.json");
            System.out.println("open");
            System.in.read();
          }
        }
        """);
    box.exec(
            System.getProperty("java.home") + "/bin/javac", "--release", "17", drive + "/Hold.java")
        .ok();
    try (Running holder = box.start(offline("wine", "java", "-cp", "C:\\", "Hold"))) {
      await("the other program", () -> holder.outSoFar().contains("open"));
      assertThat(mcpswap("revert").expect(1).out())
          .contains("another program has kept it open for 5 s");
      holder.finish().ok();
    }
    mcpswap("revert").ok();
  }
}

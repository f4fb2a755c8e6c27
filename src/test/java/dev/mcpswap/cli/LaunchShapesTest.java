package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.io;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.ShellScript;
import dev.mcpswap.splice.Document;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Swaps each entry of launch-shapes.txt, whose head explains it, and reverts it. */
@AnyJdk
class LaunchShapesTest extends Sandboxed {
  private static final Map<String, Map<String, String>> PROJECTS =
      Map.of(
          "python",
          Map.of(
              "pyproject.toml",
              """
              [project]
              name = 'demo-mcp'
              scripts = { demo-mcp = 'demo_mcp:main', demo-ro = 'demo_mcp:ro' }
              [build-system]
              requires = []
              """,
              "",
              "main.py server.py manage.py demo_mcp/__init__.py demo_mcp/server.py src/server.py"
                  + " mcp_server/server.py scripts/gateway.py pixi.toml"),
          "node",
          Map.of(
              "package.json",
              "{'name':'@acme/demo-mcp','bin':{'demo-mcp':'dist/index.js','demo-ro':'dist/ro.js'},'scripts':{'build':'tsc'}}",
              "",
              "dist/index.js dist/ro.js dist/server.js bin/dev.js src/index.ts src/server.ts"
                  + " main.ts setup.js config.json scripts/mcp.mjs"),
          "go",
          Map.of(
              "go.mod",
              "module github.com/acme/demo-mcp",
              "cmd/demo-mcp/main.go",
              "package main",
              "cmd/server/main.go",
              "package main"),
          "rust",
          Map.of(
              "Cargo.toml", "[package]\nname = 'demo-mcp'", "", "src/main.rs src/bin/demo-ro.rs"),
          "jvm",
          Map.of(
              "pom.xml",
              "<project><artifactId>demo-mcp</artifactId><build><mainClass>com.acme.Main</mainClass></build></project>",
              "",
              "DemoMcpServer.java"));

  static Stream<Arguments> shapes() {
    String table =
        new String(
            io(
                () ->
                    LaunchShapesTest.class.getResourceAsStream("launch-shapes.txt").readAllBytes()),
            UTF_8);
    return Pattern.compile("(?m)^(\\w+): (.*)\n  => (.*)\n((?:  ! .*\n)*)")
        .matcher(table)
        .results()
        .map(
            row ->
                Arguments.of(
                    row.group(1),
                    row.group(2),
                    row.group(3),
                    row.group(4).lines().map(line -> line.substring(4)).toList()));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("shapes")
  void anEntryIsSwappedAsTheTableSays(String kind, String before, String after, List<String> said) {
    Stream.of("uv", "poetry", "pdm", "node", "npm", "cargo", "go", "mvn", "java")
        .forEach(tool -> box.program(tool, "exit 9"));
    for (Path checkout : List.of(box.repo, box.root.resolve("old"))) {
      PROJECTS
          .get(kind)
          .forEach(
              (file, text) ->
                  Stream.of((file.isEmpty() ? text : file).split(" "))
                      .forEach(
                          each ->
                              box.write(
                                  checkout.resolve(each).toString(), file.isEmpty() ? "" : text)));
      box.write(checkout.resolve("run.sh"), "#!/bin/sh\n");
    }
    box.write(box.root.resolve("old/.env"), "");
    box.write(box.root.resolve("old/data/app.db"), "");
    String config =
        String.join(
                "\n",
                Document.render(Format.TOML, KeyPath.of("mcp_servers", "demo"), entry(before)))
            + "\n";
    box.write(box.home.resolve(CODEX), config);

    Run run = box.run("use-local --cli codex --no-build --no-preflight --yes");
    String written = run.exit() == 0 ? line(box.at(CODEX, "mcp_servers", "demo")) : "refused";
    List<String> printed =
        shortened(run.err()).lines().filter(line -> !line.contains("has not been built")).toList();

    assertThat(written).as(run.all()).isEqualTo(after);
    assertThat(printed)
        .hasSameSizeAs(said)
        .zipSatisfy(said, (line, words) -> assertThat(line).contains(words));

    String swapped = box.read(CODEX);
    box.run("use-local --cli codex --no-build --no-preflight").expect(run.exit());
    assertThat(box.read(CODEX)).as("after a second swap").isEqualTo(swapped);
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(config);
  }

  private Value entry(String line) {
    Value entry = Value.table();
    List<String> words = new ArrayList<>();
    for (String word : ShellScript.of(line).words()) {
      String full =
          word.replaceAll("\\bOLD\\b", box.root + "/old")
              .replaceAll("\\bR\\b", box.repo.toString());
      if (words.isEmpty() && word.startsWith("%")) {
        String[] setting = full.substring(1).split("=", 2);
        entry =
            entry.with(
                setting[0].equals("cwd") ? KeyPath.of("cwd") : KeyPath.of("env", setting[0]),
                Value.of(setting[1]));
      } else {
        words.add(full);
      }
    }
    return entry
        .with("command", words.get(0))
        .with("args", Value.strings(words.subList(1, words.size())));
  }

  private String line(Value entry) {
    List<String> words = new ArrayList<>();
    entry
        .get("env")
        .with("cwd", entry.get("cwd"))
        .members()
        .forEach((name, value) -> words.add("%" + name + "=" + value.string().orElseThrow()));
    words.add(entry.get("command").string().orElseThrow());
    words.addAll(entry.get("args").stringItems());
    return shortened(Shell.join(words));
  }

  private String shortened(String text) {
    return text.replace(box.root + "/bin/", "")
        .replace(box.root + "/old", "OLD")
        .replace(box.repo.toString(), "R")
        .replaceAll("/\\S+/mcpswap/builds/[\\w-]+", "BUILT");
  }
}

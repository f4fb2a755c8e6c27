package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.ShellScript;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Equipped;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wrappers, extras, modules and folders: what is written is started with the real toolchains. */
class LaunchesTest extends Equipped {
  /** Reports its folder, edition, arguments, the variable A, and whether its extra is installed. */
  private void create(String kind) {
    box.exec(
            "cp",
            "-R",
            Path.of("src/test/resources/dev/mcpswap/real", kind).toAbsolutePath() + "/.",
            ".")
        .ok();
    if (kind.equals("python")) {
      box.exec(
              "sh",
              "-c",
              "mkdir plugin && sed 's/demo/plugin/g' backend.py >plugin/backend.py && sed"
                  + " 's/demo/plugin/g' pyproject.toml >plugin/pyproject.toml && touch"
                  + " plugin/server.py plugin/extra.py")
          .ok();
      box.edit(box.repo + "/plugin/backend.py", "\"server.py\", pathlib", "\"extra.py\", pathlib");
      box.edit(
          box.repo + "/pyproject.toml",
          "[build-system]",
          """
          optional-dependencies = { more = ['plugin-mcp'] }
          [tool.uv.sources]
          plugin-mcp = { path = 'plugin' }
          [build-system]\
          """);
      box.edit(
          box.repo + "/server.py",
          "*sys.argv[1:]",
          "*sys.argv[1:], os.environ.get('A', '-'), 'extra' if importlib.util.find_spec('extra')"
              + " else '-'");
      box.inRepo(
          "server.py",
          "import importlib.util\n"
              + box.read(box.repo + "/server.py")
              + "\nif __name__ == '__main__':\n    main()\n");
    } else {
      box.edit(
          box.repo + "/server.js",
          "...process.argv.slice(2)",
          "...process.argv.slice(2), process.env.A ?? '-', globalThis.extra ?? '-'");
      box.inRepo("setup.js", "globalThis.extra = 'extra';");
      box.edit(
          box.repo + "/package.json", "\"build\"", json("'start': 'node dist/server.js', 'build'"));
    }
    box.exec("cp", "-R", ".", "../old").ok();
    box.exec("sh", "-c", "sed -i s/EDITION-1/NEW/ server.*").ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "python|env A=b timeout 99 uvx demo-mcp -r||HOME|NEW -r b -",
        "python|uvx --from 'demo-mcp[more]' demo-mcp -r||HOME|NEW -r - extra",
        "python|uv run --extra more --directory OLD demo-mcp -r||REPO|NEW -r - extra",
        "python|uv --directory OLD run server.py -r||REPO|NEW -r - -",
        "python|bash -c 'cd OLD && A=b uv run demo-mcp -r'||REPO|NEW -r b -",
        "python|OLD/.venv/bin/python -m server -r|env.PYTHONPATH = 'OLD'|HOME|NEW -r - -",
        "python|python3 server.py -r|cwd = 'OLD'|REPO|NEW -r - -",
        "python|docker run -i -eA=b acme/demo-mcp python -m server -r||HOME|NEW -r b -",
        "node|node --conditions development -r OLD/setup.js OLD/server.js -r||HOME|NEW -r - extra",
        "node|npm --prefix OLD run --silent start -- -r||REPO|NEW -r - -",
        "node|sh -c 'A=\"b c\" exec npx -y demo-mcp -r'||HOME|NEW -r b c -"
      })
  void theWrittenEntryRunsTheNewCodeAsTheOldOneRan(
      String kind, String line, String setting, String folder, String report) {
    create(kind);
    UnaryOperator<String> fill = text -> text.replace("OLD", box.root + "/old");
    List<String> old = ShellScript.of(fill.apply(line)).words();
    String config =
        "[mcp_servers.mine]\ncommand = '"
            + old.get(0)
            + "'\nargs = "
            + Json.compact(Value.strings(old.subList(1, old.size())))
            + "\n"
            + (setting == null ? "" : fill.apply(setting))
            + "\n";
    box.write(CODEX, config);
    box.run("use-local --cli codex").ok();

    Value entry = box.at(CODEX, "mcp_servers", "mine");
    List<String> words = new ArrayList<>(entry.get("args").stringItems());
    words.add(0, entry.get("command").string().orElseThrow());
    Map<String, String> env =
        new HashMap<>(
            Map.of("HOME", box.home.toString(), "PATH", tools("conda/bin") + ":/usr/bin:/bin"));
    entry.get("env").members().forEach((name, text) -> env.put(name, text.string().orElseThrow()));
    Path cwd = entry.get("cwd").string().map(Path::of).orElse(box.home);
    assertThat(
            new Prober(Client.PLAIN, Duration.ofMinutes(2), new KnownSecrets())
                .probe(new Endpoint.Command(words, new Host(env, cwd)), false))
        .isInstanceOfSatisfying(
            Probe.Answered.class,
            answer -> {
              assertThat(answer.handshake().name())
                  .isEqualTo((folder.equals("HOME") ? box.home : box.repo).toString());
              assertThat(answer.handshake().version()).isEqualTo(report);
            });
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(config);
  }
}

package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The editors that run without a screen: VS Code as code-server, and Zed. */
class EditorsTest extends WithAgents {
  @BeforeEach
  void addEditorsToPath() {
    box.env.put("PATH", box.env.get("PATH") + ":" + tools("editors/bin"));
    box.env.putAll(Map.of("ZED_ALLOW_ROOT", "true", "ZED_ALLOW_EMULATED_GPU", "1"));
  }

  /**
   * Neither ends by itself. In a namespace of its own, each ends with the command that waits for a
   * server.
   */
  private void open(String cli) {
    String script = io(() -> Path.of(getClass().getResource("vscode.mjs").toURI())).toString();
    List<String> words =
        new ArrayList<>(List.of("unshare", "--pid", "--fork", "--kill-child", "--mount-proc"));
    words.addAll(
        cli.equals("zed")
            ? offline(
                "sh",
                "-c",
                "xvfb-run -a \"$0\" . & until [ -s \"$1\" ] || [ -s \"$2\" ]; do sleep 0.1; done",
                tools("editors/lib/zed/zed-editor").toString(),
                checkout + ".starts",
                release + ".starts")
            : offline(
                "node",
                script,
                box.configOf(cli).getParent().getParent().toString(),
                checkout + ".starts",
                release + ".starts"));
    box.start(words).finish().ok();
  }

  @ParameterizedTest
  @CsvSource({"vscode-server,servers,", "vscode,servers,.vscode/mcp.json", "zed,context_servers,"})
  void statusAgreesWithTheEditor(String cli, String container, String projectFile) {
    String config =
        json("{'" + container + "':{'demo':{'command':'" + release + "','args':['own']}}}");
    box.write(box.configOf(cli), config);
    if (projectFile != null) {
      box.inRepo(projectFile, config);
    }
    box.run("use-local --no-preflight --cli " + cli + " --env P=p").ok();
    open(cli);
    assertThat(effective(cli)).isEqualTo(projectFile == null);
    assertThat(box.starts(projectFile == null ? checkout : release))
        .containsOnly(projectFile == null ? "own p" : "own");
    box.run("revert").ok();
    assertThat(box.read(box.configOf(cli).toString())).isEqualTo(config);
  }
}

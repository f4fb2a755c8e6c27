package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.cmdline.RelayCall;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A watch lasts until the user ends it. */
class HeldWatchTest extends Watched {
  private boolean isWatchedAfter(String options) {
    box.run("use-local --no-preflight --cli gemini " + options).ok();
    return box.run("status --cli gemini --json").rows("entries", "watched").equals(List.of("true"));
  }

  @Test
  void aPlainSwapKeepsIt() {
    TestAgent agent = swapAndConnect();
    assertThat(isWatchedAfter("-- --other")).isTrue();
    assertThat(agent.call("args")).startsWith("--other");

    assertThat(isWatchedAfter("--no-build")).isTrue();
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");

    assertThat(isWatchedAfter("--no-watch")).isFalse();
    assertThat(isWatchedAfter("")).isFalse();
    assertThat(isWatchedAfter("--watch")).isTrue();
    assertThat(isWatchedAfter("--url http://localhost:1/mcp")).isTrue();
  }

  @Test
  void anEntryThatAnEarlierReleaseWatchedStillBuildsAndStarts() {
    Path fixture = Path.of("src/test/resources/state-format-2-sources/swapped").toAbsolutePath();
    box.exec("cp", "-R", fixture + "/.", box.home.toString()).ok();
    for (String file : List.of(STATE + "/state.json", CODEX)) {
      box.edit(file, "@ROOT@", box.root.toString());
      box.edit(file, "/opt/mcpswap/bin/mcpswap", launcher);
      box.edit(file, "/opt/java", System.getProperty("java.home"));
      // The tag has a digest of the launch's words, and so of the place of this test.
      box.edit(
          file,
          "79fff78d",
          RelayCall.digest(List.of("/bin/cat", box.repo + "/server", "--read-only")));
    }
    box.inRepo(".gitignore", "server*\n");
    box.inRepo(
        ".mcpswap.toml", "build = 'cp source.sh server'\ncommand = ['/bin/sh', '{repo}/server']\n");

    try (TestAgent agent = new TestAgent(box.at(CODEX, "mcp_servers", "demo"), "/usr/bin:/bin")) {
      assertThat(agent.reading().opened().call("read")).isEqualTo("one");
      answer("two");
      assertThat(agent.call("read")).isEqualTo("two");
    }
  }
}

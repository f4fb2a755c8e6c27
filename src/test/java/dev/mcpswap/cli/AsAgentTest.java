package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * {@code --as} with agents that are broken or missing. {@code ObservedAgentsTest} has the real
 * ones.
 */
@AnyJdk
class AsAgentTest extends Sandboxed {
  private static final String TOKEN = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";
  private static final String VERSION =
      "[ \"$1\" != --version ] || exec echo 'agent 1.2.3 (beta)'\n";

  private String server;

  @BeforeEach
  void makeCheckout() {
    Launcher.path();
    server = box.server("checkout", "");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = '" + server + "'");
    box.write(
        CLAUDE,
        "{'mcpServers':{'demo':{'command':'demo-mcp','env':{'API_TOKEN':'" + TOKEN + "'}}}}");
  }

  @Test
  void anAgentThatNeverAsksIsReportedWithTheEndOfItsOutput() {
    box.program("claude", VERSION + "echo 'Please log in' >&2; exit 3");
    box.program("codex", VERSION + "echo thinking; exec sleep 600");

    Run run = box.run("tools --as claude,codex,gemini --timeout 2 --json").expect(1);

    assertThat(run.rows("agents", "cli", "version", "error", "output"))
        .containsExactly(
            "claude 1.2.3 it exited with status 3, and never asked the model ['Please log in']",
            "codex 1.2.3 it has not asked the model within 2 s ['thinking']",
            "gemini null gemini is not on PATH; install it to see what its model gets []");
    assertThat(run.err()).contains("error: claude 1.2.3: it exited", "  Please log in");
    assertThat(box.root.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void theAgentGetsNothingOfTheUsersAndAKillLeavesNothing() {
    Path seen = box.root.resolve("seen");
    box.env.putAll(
        Map.of(
            "ANTHROPIC_AUTH_TOKEN",
            "users-own",
            "CLAUDE_CONFIG_DIR",
            box.home.toString(),
            "XDG_CONFIG_HOME",
            box.home.toString()));
    box.program(
        "claude",
        VERSION
            + "{ env; grep -r '' \"$HOME\"; } >"
            + seen
            + "; sleep 1; echo $$ >"
            + seen
            + ".pid; exec sleep 600");
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    Map<String, String> before = box.tree();

    try (Running run = box.start(List.of(Launcher.path(), "tools", "--as", "claude"))) {
      await("the agent", () -> !FileContents.readOrEmpty(Path.of(seen + ".pid")).isBlank());
      run.process.destroyForcibly();
      await("the end of its home", () -> FileContents.list(box.root.resolve("tmp")).isEmpty());
    }

    assertThat(box.isRunning(Path.of(seen + ".pid"))).isFalse();
    assertThat(box.read(seen.toString()))
        .contains("ANTHROPIC_BASE_URL=http://127.0.0.1:", "mcpServers")
        .doesNotContain(TOKEN, "users-own", box.home.toString(), server);
    assertThat(box.tree()).isEqualTo(before);
  }

  @Test
  void anAgentBehindAVersionManagersShimIsFound() {
    Path real =
        box.write(box.root.resolve("installs/claude"), "#!/bin/sh\necho the real one; exit 3");
    Path shim = box.write(".asdf/shims/claude", "#!/bin/sh\nexec \"$HOME/.asdf/missing\"");
    Stream.of(real, shim).forEach(file -> file.toFile().setExecutable(true));
    box.program("asdf", "[ \"$*\" = 'which claude' ] && echo " + real);
    box.env.put("PATH", shim.getParent() + ":" + box.env.get("PATH"));

    assertThat(box.run("tools --as all").expect(1).err()).contains("the real one");
  }

  @Test
  void aToolThatMayWriteIsCalledInSeveralAgentsOnlyAfterAQuestion() {
    String claude = box.program("claude", "echo \"$*\" >>\"$0.starts\"").toString();

    assertThat(box.run("call --as claude,codex read").expect(1).err())
        .contains("not marked read-only, and would be called 2 times", "--yes");
    assertThat(box.starts(claude)).isEmpty();

    assertThat(box.run("call --as claude,codex read --yes").err())
        .contains("never asked the model");
    assertThat(box.run("call --as claude,claude read").err()).contains("never asked the model");
  }

  @Test
  void whatIsWrongBeforeAnyAgentStartsIsSaidOnce() {
    assertThat(box.run("tools --as cluade").expect(2).err())
        .contains("claude?", "--as takes: all, claude");
    assertThat(box.run("tools --as zed").expect(2).err())
        .contains("cannot show what zed gives its model");
    assertThat(box.run("tools --as all").expect(1).err())
        .contains("none of these agents is on PATH");
    assertThat(box.run("call --as claude raed").expect(1).err())
        .contains("the server has no tool raed");

    box.server("checkout", "echo no database >&2; exit 1");
    Run run = box.run("tools --as claude,codex --json").expect(1);
    assertThat(run.rows("agents")).isEmpty();
    assertThat(run.err()).containsOnlyOnce("no database");
  }
}

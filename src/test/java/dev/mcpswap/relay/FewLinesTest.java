package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How much the everyday commands print with eight agents. */
@AnyJdk
class FewLinesTest extends Watched {
  private static final List<String> AGENTS =
      List.of("claude", "codex", "gemini", "grok", "opencode", "pi", "copilot", "qwen");

  private static List<String> linesOf(Run run) {
    return run.ok().all().lines().filter(line -> !line.matches(".* \\(\\d+ s\\)")).toList();
  }

  @Test
  void aSwapItsRepetitionAndItsStatusAreShort() {
    for (String agent : AGENTS) {
      box.program(agent, "echo 1.0.0");
      box.write(
          box.configOf(agent).toString(),
          switch (agent) {
            case "codex", "grok" -> "[mcp_servers.demo]\ncommand = 'npx'\nargs = ['demo-mcp']";
            case "opencode" -> "{'mcp':{'demo':{'type':'local','command':['npx','demo-mcp']}}}";
            default -> "{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp']}}}";
          });
    }
    box.program("npx", "");

    assertThat(linesOf(mcpswap("use-local --watch")))
        .hasSizeLessThanOrEqualTo(12)
        .contains("To undo: `mcpswap revert --server demo`");
    assertThat(linesOf(mcpswap("use-local --watch"))).hasSizeLessThanOrEqualTo(3);
    assertThat(linesOf(mcpswap("status"))).hasSizeLessThanOrEqualTo(14);
    box.capabilities = new Terminal.Capabilities(false, true, true, false, 80);
    assertThat(
            box.run("use-local --watch --no-preflight").ok().all().replace("\r\033[K", "").lines())
        .as("wrapped")
        .hasSizeLessThanOrEqualTo(2);
    assertThat(mcpswap("status").out())
        .contains(AGENTS)
        .containsOnlyOnce("made/server")
        .containsOnlyOnce("is trusted");
    assertThat(mcpswap("revert --verbose").ok().out())
        .contains("~/.codex/config.toml", "~/.qwen/settings.json");
  }

  @Test
  void aLongBuildShowsProgressInAPipe() {
    compiler("until [ -e ../go ]; do sleep 0.05; done");
    try (Running swap = box.start(Sandbox.mcpswap("use-local --cli gemini"))) {
      await("a sign of life", () -> swap.errSoFar().contains("building: compile ("));
      letBuildsEnd();
      assertThat(swap.finish().ok().err()).doesNotContain("\r", "\033");
    }
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a swap and doctor say happened. */
class OutputTest extends Sandboxed {
  @Test
  void aRebuildThatBreaksTheServerIsSaidAndShownUntilItIsMended() {
    box.inRepo(
        ".mcpswap.toml",
        "build = 'true'\ncommand = '"
            + box.server("toy", "[ ! -e \"$0.broken\" ] || exit 1")
            + "'");
    box.run("use-local --cli codex").ok();
    Path broken = box.write(box.root + "/bin/toy.broken", "");
    assertThat(box.run("use-local --cli codex").expect(1).err())
        .contains("the agent will fail too")
        .doesNotContain("nothing was written");
    assertThat(box.run("status --cli codex").out()).contains("failed the preflight");
    assertThat(box.run("doctor --cli codex").expect(1).out()).contains("failed the preflight");
    assertThat(broken.toFile().delete()).isTrue();
    box.run("use-local --cli codex").ok();
    assertThat(box.run("doctor --cli codex").ok().out()).contains("No fault was found");
  }

  @Test
  void aProjectEntrySaysThatItOverridesAndLocalIsClaudesWordForIt() {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'a'}}}");
    assertThat(box.swap("--cli claude --scope local").ok().out())
        .contains("overrides the entry that you have");
    assertThat(box.run("revert --scope local --json").rows("results", "scope"))
        .containsExactly("project");
  }

  @Test
  void aSwapEndsWithTwoLinesOfAdviceAndItsOutcomesHaveColour() {
    box.inRepo(".mcpswap.toml", "build = 'true'\ncommand = '/bin/cat'");
    box.write(GEMINI, "{");
    box.capabilities = new Terminal.Capabilities(false, true, false, true, 500);
    assertThat(box.run("use-local --no-preflight --cli codex,gemini").expect(1).out())
        .contains("\033[32madded\033[0m", "\033[31mfailed\033[0m")
        .hasLineCount(4);
  }

  @Test
  void doctorsCountsAreOfItsLines() {
    box.swap("--cli codex,pi,qwen,grok").ok();
    box.env.put("OPENAI_API_KEY", "x");
    String out = box.run("doctor --cli codex,pi,qwen,grok").ok().out();
    assertThat(
            out.lines()
                .filter(line -> line.matches("(ok|warn|fail|unknown):.*"))
                .map(line -> line.replaceFirst(":.*", "")))
        .containsExactly("warn", "ok");
    assertThat(out).contains("Found 1 warning.").containsOnlyOnce("fix:");
  }
}

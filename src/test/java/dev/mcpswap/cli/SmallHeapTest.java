package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.mcpswap;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What does not fit the heap is named, and the other agents go on. */
@Tag("processes")
class SmallHeapTest extends Sandboxed {
  private static final String SWAP = "use-local --no-preflight --command /bin/cat";
  private static final String TOO_LARGE = " does not fit in Java's memory";

  private Run run(String line) {
    List<String> command = mcpswap(line);
    command.add(1, "-Xmx32m");
    Run run = box.start(command).finish().expect(1);
    assertThat(run.err()).doesNotContain("OutOfMemoryError");
    return run;
  }

  private void assertOnlyItFails(String cli, String config, String... lines) {
    String named = box.home.resolve(config) + TOO_LARGE;
    String options = " --json --server demo --cli " + cli + ",gemini";
    for (String line : lines) {
      assertThat(run(line + options).out())
          .as(line)
          .contains(named, box.home.resolve(GEMINI).toString());
    }
    assertThat(box.read(GEMINI)).contains("/bin/cat");

    box.swap(options).ok();
    box.write(config, box.read(config) + "\n");
    assertThat(run("revert --dry-run").err()).contains(named);
    assertThat(run("revert").err()).contains(named);
    assertThat(box.home.resolve(GEMINI)).doesNotExist();
    box.run("revert").ok();
    assertThat(box.read(config).contains("/bin/cat")).isFalse();
  }

  @Test
  void aConfigThatCannotBeRead() {
    box.write(CLAUDE, "{'a':'" + "x".repeat(40 << 20) + "'}");
    assertOnlyItFails("claude", CLAUDE, SWAP, "status", "doctor");
  }

  @Test
  void aConfigThatCannotBeParsed() {
    box.write(
        CODEX, IntStream.range(0, 60_000).mapToObj(i -> "k" + i + " = [1]\n").collect(joining()));
    assertOnlyItFails("codex", CODEX, SWAP, "status", "doctor");
  }

  @Test
  void aConfigThatCannotBeEdited() {
    box.write(CLAUDE, "{'a':'" + "x".repeat(17 << 20) + "'}");
    assertOnlyItFails("claude", CLAUDE, SWAP + " --dry-run", SWAP);
  }

  @Test
  void anEntryThatCannotBeHeld() {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'a':[" + "1,".repeat(2_000_000) + "1]}}}");
    assertThat(run("status --json --server demo --cli claude,gemini").rows("entries", "cli"))
        .containsExactly("gemini");
  }

  @Test
  void aReplyThatCannotBeHeld() {
    box.program(
        "toy",
        "printf '{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":['; yes 1, | head -n 1000000 | tr -d"
            + " '\\n'; echo '1]}'; sleep 600");
    // Either the reading thread or the waiting one meets the full heap, and their words differ.
    assertThat(run("use-local --cli gemini --timeout 20 --command toy").err()).contains(TOO_LARGE);
  }
}

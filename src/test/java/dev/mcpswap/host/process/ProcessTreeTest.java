package dev.mcpswap.host.process;

import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The way of macOS, which has neither {@code /proc} nor {@code setsid}, run on this system. */
class ProcessTreeTest extends Sandboxed {
  @Test
  void withoutAMarkerEvenAStubbornOrphanIsEnded() {
    Path orphan = box.root.resolve("orphan.pid");
    Path session = box.root.resolve("session");
    // The middle shell stays for a second, as a runner such as npx does, and then leaves its child.
    String script =
        """
        echo "$MCPSWAP_CHILD" >session
        sh -c 'trap "" TERM; sleep 600 & echo $! >orphan.new; sleep 1'
        mv orphan.new orphan.pid
        exec sleep 600
        """;
    Host mac = new Host(box.env, box.root, null, Os.MACOS);
    OutputTail output = new OutputTail();
    try (ChildProcess child =
        ChildProcess.start(List.of("sh", "-c", script), mac, output, output)) {
      await("the orphan", () -> Files.exists(orphan));
      assertThat(child.awaitExit(0)).isEmpty();
      assertThat(session).content().isBlank();
      assertThat(box.isRunning(orphan)).isTrue();
    }
    assertThat(box.isRunning(orphan)).isFalse();
  }
}

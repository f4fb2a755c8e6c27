package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest extends Watched {
  private static final int FLOOD_MEGABYTES = 200;

  @ParameterizedTest
  @ValueSource(strings = {"EOF", "TERM", "HUP", "KILL"})
  void aStubbornServerItsChildAndABuildEndWithTheRelay(String how) {
    Path child = box.root.resolve("child.pid");
    source("trap '' TERM HUP; sleep 600 & echo $! >'" + child + "'; trap wait EXIT");
    TestAgent agent = swapAndConnect();
    holdBuilds();
    answer("two");
    awaitHeldBuild();
    if (how.equals("EOF")) {
      assertThat(agent.hangUp()).isZero();
    } else {
      box.exec("sh", "-c", "kill -s " + how + " " + agent.process.pid()).ok();
    }
    for (Path pid : List.of(child, box.root.resolve("server.pid"), box.root.resolve("build.pid"))) {
      await("the end of " + pid, () -> !box.isRunning(pid));
    }
    letBuildsEnd();
    assertThat(connect().call("read"))
        .as("the build that was cut short is made again")
        .isEqualTo("two");
  }

  @Test
  void anAgentThatDoesNotReadStopsTheServerAndCanStillLeave() {
    Path count = box.root.resolve("count");
    source(
        "text=$(head -c 1000000 /dev/zero | tr '\\0' x); n=0; while [ $n -lt "
            + FLOOD_MEGABYTES
            + " ]; do"
            + " n=$((n+1)); echo >>'"
            + count
            + "'; echo \"{\\\"jsonrpc\\\":\\\"2.0\\\",\\\"method\\\":\\\"$text\\\"}\"; done");
    swap("");
    TestAgent agent = start();
    assertThat(settled(() -> FileContents.readOrEmpty(count).length())).isLessThan(5);
    assertThat(agent.hangUp()).isZero();
    assertThat(box.isRunning(box.root.resolve("server.pid"))).isFalse();
  }

  @Test
  void aServerThatDoesNotReadStopsTheAgentUntilAnEditMendsIt() {
    cases = "*stall*) say stalled; sleep 600 ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    agent.call("stall");
    AtomicInteger sent = new AtomicInteger();
    AtomicBoolean enough = new AtomicBoolean();
    Thread flood =
        new Thread(
            () -> {
              while (!enough.get() && sent.incrementAndGet() < FLOOD_MEGABYTES) {
                agent.send(
                    "{'jsonrpc':'2.0','method':'note','params':{'text':'"
                        + "x".repeat(1_000_000)
                        + "'}}");
              }
            });
    flood.start();
    assertThat(settled(sent::get)).isLessThan(15);
    enough.set(true);
    // The shell reads a byte at a time, so a filter keeps the long lines from it.
    source("[ -n \"$1\" ] && { grep --line-buffered -v xxxx | sh \"$0\"; exit; }; ANSWER=two");
    await("the flood", () -> !flood.isAlive());
    assertThat(agent.call("read")).isEqualTo("two");
  }

  /** The count, once it has started and then stood still for a while. */
  private static int settled(IntSupplier count) {
    await("a start", () -> count.getAsInt() > 0);
    int before;
    do {
      before = count.getAsInt();
      LockSupport.parkNanos(700_000_000);
    } while (count.getAsInt() != before);
    return before;
  }
}

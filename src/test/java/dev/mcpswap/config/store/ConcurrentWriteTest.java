package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.config.store.disk.LockWait;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Disks;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Somebody else writes while mcpswap does. */
class ConcurrentWriteTest extends Sandboxed {
  private void beforeEachRenameOfAConfig(Runnable action) {
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("createLike")) {
                action.run();
              }
            });
  }

  @Test
  void aConfigThatChangesBetweenReadAndRenameIsPlannedAgain() {
    box.write(CODEX, "");
    AtomicInteger writes = new AtomicInteger();
    beforeEachRenameOfAConfig(
        () -> {
          if (writes.incrementAndGet() < 3) {
            box.write(CODEX, box.read(CODEX) + "k" + writes + " = 1\n");
          }
        });

    box.swap("--cli codex").ok();
    assertThat(box.read(CODEX)).startsWith("k1 = 1\nk2 = 1\n").contains("/bin/cat");
    box.run("revert").ok();

    assertThat(box.read(CODEX)).isEqualTo("k1 = 1\nk2 = 1\n");
    assertThat(box.backups()).isEmpty();
  }

  @Test
  void aConfigThatNeverHoldsStillIsGivenUp() {
    box.write(CODEX, "");
    beforeEachRenameOfAConfig(() -> box.write(CODEX, box.read(CODEX) + "#\n"));
    assertThat(box.swap("--cli codex").expect(1).err()).contains("kept changing");
    assertThat(box.read(CODEX)).isEqualTo("#\n".repeat(8));
    assertThat(box.backups()).isEmpty();
  }

  @Test
  void aLinkThatMovesBetweenReadAndRenameIsFollowedAgain() throws IOException {
    Path link = Files.createSymbolicLink(box.home.resolve(CLAUDE), box.write("a.json", "{}"));
    Path other = box.write("b.json", "{}");
    beforeEachRenameOfAConfig(
        () -> io(() -> Files.deleteIfExists(link) ? Files.createSymbolicLink(link, other) : null));
    box.swap("--cli claude").ok();
    assertThat(box.read("a.json")).isEqualTo("{}");
    assertThat(other).content().contains("/bin/cat");
  }

  @ParameterizedTest
  @CsvSource({"true,false", "false,true", "false,false"})
  void aLateWriteSurvivesAWriteInPlaceADeletionAndACreation(boolean inPlace, boolean deletion)
      throws IOException {
    if (inPlace) {
      Files.createLink(box.home.resolve("twin"), box.write(CODEX, ""));
    } else if (deletion) {
      box.swap("--cli codex").ok();
    }
    AtomicBoolean written = new AtomicBoolean();
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("rename") && !written.getAndSet(true)) {
                box.write(CODEX, "late = 1\n" + FileContents.readOrEmpty(box.home.resolve(CODEX)));
              }
            });
    (deletion ? box.run("revert") : box.swap("--cli codex")).ok();
    assertThat(box.read(CODEX)).startsWith("late = 1\n");
    assertThat(box.read(CODEX).contains("/bin/cat")).isEqualTo(!deletion);
  }

  @Test
  void aConflictThatArisesDuringTheBuildIsStillRefused() {
    box.swap("--cli codex").ok();
    box.program("meddle", "echo \"mcp_servers.demo.command = 'mine'\" >~/" + CODEX);
    Run run = box.run("use-local --cli codex --command", box.server("toy", "meddle"));
    assertThat(run.expect(1).err()).contains("conflict");
    assertThat(box.read(CODEX)).contains("mine");
  }

  @Test
  void claudesLockIsWaitedForAndTakenWhenStale() throws Exception {
    box.write(CLAUDE, "{}");
    Path lock = Files.createDirectory(box.home.resolve(CLAUDE + ".lock"));
    CompletableFuture<Run> swap = CompletableFuture.supplyAsync(() -> box.swap("--cli claude"));
    assertThatThrownBy(() -> swap.get(1500, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    box.write(CLAUDE, "{'held':1}");
    Files.delete(lock);

    assertThat(swap.get().ok().err()).contains("waiting for the agent to release " + lock);

    Files.setLastModifiedTime(
        Files.createDirectory(lock), FileTime.from(Instant.now().minusSeconds(11)));
    box.run("revert").ok();
    assertThat(box.read(CLAUDE)).isEqualTo("{\"held\":1}");
    assertThat(lock).doesNotExist();
  }

  @Test
  void claudesLockIsKeptFreshDuringASlowWrite() {
    box.write(CLAUDE, "{}");
    java.io.File lock = box.home.resolve(CLAUDE + ".lock").toFile();
    AtomicBoolean touched = new AtomicBoolean();
    beforeEachRenameOfAConfig(
        () -> {
          assertThat(lock.setLastModified(1000)).isTrue();
          await("the lock to be touched", () -> lock.lastModified() > 1000);
          touched.set(true);
        });
    box.swap("--cli claude").ok();
    assertThat(touched).isTrue();
  }

  @Test
  void waitingForALockHasAnEnd() {
    List<String> notices = new ArrayList<>();
    assertThatThrownBy(
            () -> new LockWait(Duration.ofSeconds(1), notices::add).until(() -> false, "it"))
        .hasMessageContaining("gave up after 1 s");
    assertThat(notices).containsExactly("waiting for it");
  }
}

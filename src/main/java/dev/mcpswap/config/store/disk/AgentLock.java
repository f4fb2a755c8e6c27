package dev.mcpswap.config.store.disk;

import dev.mcpswap.host.DaemonThread;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An agent's own lock on its config: a folder that exists while somebody writes. The agent takes
 * one that has not been touched for ten seconds as abandoned, so this one is touched every second.
 */
public final class AgentLock implements AutoCloseable {
  private static final Duration STALE = Duration.ofSeconds(10);

  private final @Nullable Path folder;
  private final CountDownLatch released = new CountDownLatch(1);

  private AgentLock(@Nullable Path folder) {
    this.folder = folder;
  }

  /** Takes the lock, unless there is none, or its place is one where the agent cannot either. */
  public static AgentLock take(@Nullable Path folder, LockWait waiting) throws IOException {
    if (folder == null || !Files.isWritable(AtomicFileWrite.folderOf(folder))) {
      return new AgentLock(null);
    }
    waiting.until(() -> tryCreate(folder), "the agent to release " + folder);
    AgentLock lock = new AgentLock(folder);
    DaemonThread.start(() -> lock.keepFresh(folder));
    return lock;
  }

  @Override
  public void close() throws IOException {
    released.countDown();
    if (folder != null) {
      Files.deleteIfExists(folder);
    }
  }

  private static boolean tryCreate(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
      return true;
    } catch (FileAlreadyExistsException held) {
      try {
        if (Files.getLastModifiedTime(folder).toInstant().plus(STALE).isBefore(Instant.now())) {
          Files.delete(folder);
        }
      } catch (NoSuchFileException releasedMeanwhile) {
        // The next try gets it.
      }
      return false;
    }
  }

  private void keepFresh(Path held) {
    try {
      while (!released.await(1, TimeUnit.SECONDS)) {
        Files.setLastModifiedTime(held, FileTime.from(Instant.now()));
      }
    } catch (IOException | InterruptedException e) {
      // The lock is lost; the comparison before the rename still guards the write.
    }
  }
}

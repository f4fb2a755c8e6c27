package dev.mcpswap.config.store.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mcpswap.host.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;

/**
 * The lock that lets one mcpswap at a time read, plan and write (rule 6). The operating system
 * holds it, so it cannot outlive a crash. The file is never deleted: two processes could then lock
 * two different files of one name.
 */
public final class StateLock {
  private StateLock() {}

  /** Takes the lock, which is held until the result is closed. */
  public static Closeable take(Path file, LockWait waiting) throws IOException {
    FileChannel channel =
        FileChannel.open(file, Set.of(CREATE, WRITE), PrivateFiles.attributes(file));
    try {
      waiting.until(() -> channel.tryLock() != null, "another mcpswap to release " + file);
      return channel;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }
}

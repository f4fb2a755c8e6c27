package dev.mcpswap.host.process;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one command from deleting a folder that another is using. Each folder has one byte of a
 * file, which the operating system locks, so that no lock outlives a crash.
 */
public final class FolderLocks implements AutoCloseable {
  private final Path file;
  private @Nullable FileChannel channel;

  public FolderLocks(Path file) {
    this.file = file;
  }

  /** Holds {@code folder} until {@link #close}. Waits if it is just being deleted. */
  public void use(Path folder) {
    try {
      channel().lock(placeOf(folder), 1, true);
    } catch (IOException e) {
      throw Problem.of("cannot lock " + file, e);
    }
  }

  /** Runs {@code work}, unless another command is using {@code folder}. */
  public void ifUnused(Path folder, Runnable work) {
    try (FileLock lock = channel().tryLock(placeOf(folder), 1, false)) {
      if (lock != null) {
        work.run();
      }
    } catch (IOException cannotTell) {
      // It may be in use, then.
    }
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // The locks went with the channel, and nothing was written to it.
    }
  }

  private FileChannel channel() throws IOException {
    if (channel == null) {
      Files.createDirectories(file.resolveSibling(""));
      channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }
    return channel;
  }

  private static long placeOf(Path folder) {
    return folder.getFileName().toString().hashCode() & Integer.MAX_VALUE;
  }
}

package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one command from deleting a checkout that another is using. Each checkout has one byte of a
 * file, which the operating system locks, so that no lock outlives a crash.
 */
public final class CheckoutLocks implements AutoCloseable {
  private final Path file;
  private @Nullable FileChannel channel;

  public CheckoutLocks(Host host) {
    this.file = host.cacheFolder().resolve("checkouts.lock");
  }

  /** Holds {@code checkout} until {@link #close}. Waits if it is just being deleted. */
  public void use(Path checkout) {
    try {
      channel().lock(placeOf(checkout), 1, true);
    } catch (IOException e) {
      throw Problem.of("cannot lock " + file, e);
    }
  }

  /** Runs {@code work}, unless another command is using {@code checkout}. */
  public void ifUnused(Path checkout, Runnable work) {
    try (FileLock lock = channel().tryLock(placeOf(checkout), 1, false)) {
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

  private static long placeOf(Path checkout) {
    return checkout.getFileName().toString().hashCode() & Integer.MAX_VALUE;
  }
}

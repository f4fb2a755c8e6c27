package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets one process at a time build a repository, and none while a server starts from what is built.
 * The operating system holds it, so it cannot outlive a crash.
 */
public final class BuildLock implements AutoCloseable {
  private static final long POLL_NANOS = 10_000_000;

  /** What the lock is wanted for. Any number of servers may start at once. */
  enum Use {
    BUILD,
    START
  }

  private final @Nullable FileChannel channel;

  private BuildLock(@Nullable FileChannel channel) {
    this.channel = channel;
  }

  /** For a server that nothing is built for. */
  public static BuildLock none() {
    return new BuildLock(null);
  }

  /** Waits for the lock, and runs {@code meanwhile} again and again. */
  static BuildLock take(Path project, Host host, Use use, Runnable meanwhile) {
    Optional<BuildLock> lock = tryTake(project, host, use);
    while (lock.isEmpty()) {
      meanwhile.run();
      LockSupport.parkNanos(POLL_NANOS);
      lock = tryTake(project, host, use);
    }
    return lock.get();
  }

  static Optional<BuildLock> tryTake(Path project, Host host, Use use) {
    Path file = BuildFolder.of(GitLayout.root(project).orElse(project), host).resolve(".lock");
    FileChannel opened;
    try {
      Files.createDirectories(file.resolveSibling(""));
      opened =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    } catch (IOException readOnlyCache) {
      // As in a sandbox that may write to the checkout alone, which can still be built.
      return Optional.of(none());
    }
    try {
      if (opened.tryLock(0, Long.MAX_VALUE, use == Use.START) != null) {
        return Optional.of(new BuildLock(opened));
      }
      opened.close();
      return Optional.empty();
    } catch (IOException e) {
      throw Problem.of("cannot lock " + file, e);
    }
  }

  /** May be called more than once, and from any thread. */
  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // The lock went with the channel, and nothing was written to it.
    }
  }
}

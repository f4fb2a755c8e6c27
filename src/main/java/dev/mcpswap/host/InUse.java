package dev.mcpswap.host;

import dev.mcpswap.core.Deadline;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * On Windows, a file cannot be replaced or deleted, and sometimes not read, while another process
 * has it open. Agents, editors and virus scanners all do that for a moment.
 */
public final class InUse {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long PAUSE_NANOS = 50_000_000;

  /** One try at a file operation. */
  public interface Attempt<T> {
    T run() throws IOException;
  }

  private InUse() {}

  /** Repeats {@code attempt} for a few seconds, on a file system where that can help. */
  public static <T> T retrying(Path file, Attempt<T> attempt) throws IOException {
    Deadline deadline = Deadline.after(PATIENCE);
    while (true) {
      try {
        return attempt.run();
      } catch (FileSystemException e) {
        // A sharing violation has no class of its own.
        boolean mayPass =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!mayPass || PrivateFiles.hasModes(file)) {
          throw e;
        }
        if (deadline.hasPassed()) {
          throw new IOException(
              "another program has kept it open for " + deadline + ", or access is denied", e);
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }
}

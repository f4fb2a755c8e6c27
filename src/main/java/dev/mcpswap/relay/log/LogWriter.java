package dev.mcpswap.relay.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes and writes records on a thread of its own. Whoever logs never waits: what the disk cannot
 * keep up with is dropped, and counted.
 */
final class LogWriter {
  private static final long MAX_WAITING_BYTES = 8 << 20;
  private static final int RECORD_OVERHEAD = 300;
  private static final Duration FLUSH_LIMIT = Duration.ofMillis(150);

  /** Masking a record takes as long as the call did, so it lets the reply pass first. */
  private static final long PAUSE_NANOS = 20_000_000;

  /** So that a file which is still being written holds nothing much older than the limit. */
  private static final Duration MAX_FILE_USE = Duration.ofHours(6);

  private final LogFolder folder;
  private final LongFunction<Value> lossNotice;
  private final AtomicLong waiting = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final ExecutorService thread = Executors.newSingleThreadExecutor(DaemonThread::of);

  private @Nullable Path file;
  private long written;
  private Deadline fileUse = Deadline.after(MAX_FILE_USE);

  LogWriter(LogFolder folder, LongFunction<Value> lossNotice) {
    this.folder = folder;
    this.lossNotice = lossNotice;
  }

  /** Queues a record, which keeps {@code bytes} of memory until it is made. */
  void add(int bytes, Supplier<Value> record) {
    long size = (long) bytes + RECORD_OVERHEAD;
    long before = waiting.getAndAdd(size);
    if (before + size > MAX_WAITING_BYTES) {
      waiting.addAndGet(-size);
      dropped.incrementAndGet();
      return;
    }
    thread.execute(
        () -> {
          try {
            LockSupport.parkNanos(before == 0 ? PAUSE_NANOS : 0);
            write(record.get());
            long lost = waiting.get() > size ? 0 : dropped.getAndSet(0);
            if (lost > 0) {
              write(lossNotice.apply(lost));
            }
          } finally {
            waiting.addAndGet(-size);
          }
        });
  }

  void flush() {
    Deadline deadline = Deadline.after(FLUSH_LIMIT);
    while (waiting.get() > 0 && !deadline.hasPassed()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private void write(Value record) {
    byte[] line = (Json.compact(record) + "\n").getBytes(UTF_8);
    try {
      // Another process may have pruned the file.
      if (file == null
          || written + line.length > LogFolder.MAX_FILE_BYTES
          || fileUse.hasPassed()
          || !Files.exists(file)) {
        // A server outlives the revert of its swap, and its log must not.
        if (!folder.wantedRecords().test(record)) {
          return;
        }
        file = folder.newFile();
        fileUse = Deadline.after(MAX_FILE_USE);
        written = 0;
      }
      Files.write(file, line, StandardOpenOption.APPEND);
      written += line.length;
    } catch (IOException diskIsFull) {
      file = null;
      dropped.incrementAndGet();
    }
  }
}

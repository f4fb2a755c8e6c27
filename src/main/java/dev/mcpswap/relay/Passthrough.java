package dev.mcpswap.relay;

import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.Grace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The relay of an entry that has no recorded swap, as in a preflight or after {@code revert
 * --forget}. It only copies bytes, and exits with the server.
 */
final class Passthrough {
  private static final int MAX_UNREAD_BYTES = 1 << 20;
  private static final long POLL_MILLIS = 50;

  private Passthrough() {}

  static int run(
      List<String> launch, Host host, InputStream in, OutputStream out, OutputStream err) {
    ChildProcess server = ChildProcess.start(launch, host, untilExit(out), err);
    CompletableFuture<Void> input =
        CompletableFuture.runAsync(() -> copy(in, server), DaemonThread::start);
    OptionalInt status = OptionalInt.empty();
    while (status.isEmpty() && !input.isDone()) {
      status = server.awaitExit(POLL_MILLIS);
    }
    server.close(Grace.HUNG_UP, () -> false);
    return status.orElse(0);
  }

  /**
   * Whoever sees the output end asks for the exit status next, so the two have to come together.
   */
  private static OutputStream untilExit(OutputStream out) {
    return new PrintStream(out) {
      @Override
      public void close() {
        flush();
      }
    };
  }

  private static void copy(InputStream in, ChildProcess server) {
    byte[] buffer = new byte[1 << 16];
    try {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        server.send(Arrays.copyOf(buffer, count));
        while (server.unreadBytes() > MAX_UNREAD_BYTES) {
          LockSupport.parkNanos(1_000_000);
        }
      }
    } catch (IOException closed) {
      // That is the end of the input too.
    }
  }
}

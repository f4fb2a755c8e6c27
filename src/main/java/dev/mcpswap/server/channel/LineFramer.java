package dev.mcpswap.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Sorts a server's standard output into messages and stray lines, in bounded memory. */
final class LineFramer extends OutputStream {
  private final KnownSecrets secrets;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final OutputTail stray = new OutputTail();

  /** When it is full, the server waits, as it would for an agent. */
  private final BlockingQueue<Value> messages = new ArrayBlockingQueue<>(4);

  private volatile @Nullable String fault;
  private volatile boolean ended;
  private volatile boolean ignoring;

  LineFramer(KnownSecrets secrets) {
    this.secrets = secrets;
  }

  /** The next message, if one comes within {@code millis}. */
  Optional<Value> next(long millis) {
    try {
      Value message = messages.poll(millis, TimeUnit.MILLISECONDS);
      String known = fault;
      if (message == null && known != null) {
        throw new Problem(known);
      }
      return Optional.ofNullable(message);
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  boolean hasEnded() {
    return ended;
  }

  OutputTail stray() {
    return stray;
  }

  /** Lets the server say what it likes while it shuts down. */
  void ignoreTheRest() {
    ignoring = true;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length && fault == null && !ignoring; i++) {
      if (bytes[i] == '\n') {
        line.write(bytes, start, i - start);
        endLine();
        start = i + 1;
      }
    }
    if (fault == null && !ignoring) {
      line.write(bytes, start, offset + length - start);
      if (line.size() > Transport.MAX_FRAME_BYTES) {
        fault = "the server sent a line of over 16 MiB";
        line.reset();
      }
    }
  }

  /** What has no line end is no message: an agent would still be waiting for the rest. */
  @Override
  public void close() {
    if (line.size() > 0) {
      keep(line.toString(UTF_8));
      line.reset();
    }
    ended = true;
  }

  private void endLine() {
    String text = line.toString(UTF_8);
    line.reset();
    int brace = text.strip().startsWith("{") ? text.indexOf('{') : text.indexOf("{\"");
    String before = text.substring(0, Math.max(0, brace));
    Optional<Value> message = Optional.empty();
    try {
      if (brace >= 0) {
        message = JsonRpc.parse(text.substring(brace));
      }
    } catch (Problem unreadable) {
      // A log line may quote a part of a reply.
      if (before.isBlank()) {
        fault = unreadable.getMessage();
        return;
      }
    }
    if (message.isPresent() && before.isBlank()) {
      deliver(message.get());
    } else if (message.isPresent() && JsonRpc.method(message.get()).isEmpty()) {
      // Junk before a reply loses that reply. A log line that quotes a request is only stray.
      fault =
          "the server printed \""
              + OutputTail.excerpt(before, secrets)
              + "\" on stdout with no line end before a message, which agents cannot read; log to"
              + " stderr instead";
    } else if (!text.isBlank()) {
      keep(text);
    }
  }

  private void deliver(Value message) {
    while (!ignoring && !messages.offer(message)) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private void keep(String text) {
    byte[] bytes = (text + "\n").getBytes(UTF_8);
    stray.write(bytes, 0, bytes.length);
  }
}

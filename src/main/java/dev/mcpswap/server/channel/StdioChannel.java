package dev.mcpswap.server.channel;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.Grace;
import dev.mcpswap.server.message.LineSplitter;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.Skimmer;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server as a child process, with one message on each line. */
final class StdioChannel implements Channel {
  private static final long MAX_UNREAD_BYTES = 1 << 20;

  /** A process closes its output a moment before its status can be had. */
  private static final long EXIT_MILLIS = 500;

  private final Listener listener;
  private final AtomicReference<@Nullable String> ending = new AtomicReference<>();
  private final ChildProcess child;

  StdioChannel(Endpoint.Command command, Listener listener, OutputStream stderr) {
    this.listener = listener;
    OutputStream out = new LineSplitter(Message.MAX_BYTES, this::read, this::skim, this::readRest);
    this.child = ChildProcess.start(command.words(), command.host(), out, stderr);
    // Something that it leaves behind may hold the pipe open.
    child.onExit(() -> end("exited"));
  }

  @Override
  public Future<?> send(Message message) {
    child.send(message.line());
    return CompletableFuture.completedFuture(message);
  }

  @Override
  public boolean isBehind() {
    return child.unreadBytes() > MAX_UNREAD_BYTES;
  }

  @Override
  public String ending() {
    OptionalInt status = child.awaitExit(EXIT_MILLIS);
    child.close(Grace.HURRIED, () -> false);
    return status.isPresent()
        ? "exited with status " + status.getAsInt()
        : String.valueOf(ending.get());
  }

  @Override
  public void hangUp() {
    child.awaitEnd(Grace.HUNG_UP, () -> false);
  }

  @Override
  public boolean close(Grace grace, BooleanSupplier cannotWait) {
    return child.close(grace, cannotWait);
  }

  @Override
  public void close() {
    close(Grace.QUESTIONED, () -> false);
  }

  @Override
  public Stream<ProcessHandle> processes() {
    return child.processes();
  }

  private void read(byte[] line) {
    try {
      listener.message(Message.read(line));
    } catch (OutOfMemoryError e) {
      end("sent a message that does not fit in Java's memory");
    }
  }

  private void readRest(byte[] rest) {
    listener.unfinished(rest);
    end("closed its output");
  }

  private OutputStream skim() {
    listener.tooLong();
    Problem why = new Problem("the server sent " + Message.TOO_LONG);
    return new Skimmer(
        outline -> {
          if (outline.id().isPresent() && !outline.isRequest()) {
            listener.message(outline.refused(why));
          }
        });
  }

  private void end(String how) {
    ending.compareAndSet(null, how);
    listener.ended();
  }
}

package dev.mcpswap.host.process;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The one owner of a child process and of all that it starts.
 *
 * <p>{@link #start}, talk, {@link #close}. After {@code close}, or after Ctrl-C, the whole tree is
 * gone, and its output has reached the streams given. No call waits without a bound.
 */
public final class ChildProcess implements AutoCloseable {
  private static final long POLL_MILLIS = 50;
  private static final long DRAIN_MILLIS = 500;

  private final Process process;
  private final ProcessTree tree;
  private final Thread onInterrupt;
  private final List<Thread> drains;

  /** A child that does not read its input must not be able to block its owner. */
  private final ExecutorService input = Executors.newSingleThreadExecutor(DaemonThread::of);

  private final AtomicLong unread = new AtomicLong();
  private final AtomicBoolean closed = new AtomicBoolean();

  private ChildProcess(ProcessTree tree, Thread onInterrupt, OutputStream out, OutputStream err) {
    this.process = tree.root();
    this.tree = tree;
    this.onInterrupt = onInterrupt;
    this.drains =
        List.of(drain(process.getInputStream(), out), drain(process.getErrorStream(), err));
  }

  /** Starts {@code words} in the folder of {@code host}, with its variables and no others. */
  public static ChildProcess start(
      List<String> words, Host host, OutputStream out, OutputStream err) {
    if (!Files.isDirectory(host.cwdOrRoot())) {
      throw new Problem("the working folder " + host.cwdOrRoot() + " does not exist");
    }
    List<String> command = new ArrayList<>(words);
    boolean windows = host.os() == Os.WINDOWS;
    // Windows has a POSIX shell only if Git's is on PATH.
    String name = windows && words.get(0).equals("/bin/sh") ? "sh" : words.get(0);
    Path program = host.which(name).orElseThrow(() -> new Problem(host.notFound(name)));
    command.set(0, program.toString());
    command = windows ? WindowsCommand.forJava(command, host) : command;
    ProcessTree tree = new ProcessTree();
    Thread onInterrupt = new Thread(() -> tree.end(Grace.HURRIED.afterTerm));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      tree.start(command, host);
      return new ChildProcess(tree, onInterrupt, out, err);
    } catch (IOException | IllegalArgumentException e) {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
      // The exception's own message may quote a variable's value.
      throw new Problem("cannot start " + program + " with these arguments and variables", e);
    }
  }

  /** How a program ended, and the end of what it printed. */
  public record Finished(OptionalInt exitCode, OutputTail out, OutputTail err) {
    public boolean succeeded() {
      return exitCode.equals(OptionalInt.of(0));
    }

    public boolean timedOut() {
      return exitCode.isEmpty();
    }
  }

  /** Runs a program without input to its end, or to the deadline. */
  public static Finished run(List<String> words, Host host, Deadline deadline) {
    return run(words, host, deadline, () -> {});
  }

  /** The same, running {@code meanwhile} again and again. What that throws ends the program. */
  public static Finished run(List<String> words, Host host, Deadline deadline, Runnable meanwhile) {
    OutputTail out = new OutputTail();
    OutputTail err = new OutputTail();
    ChildProcess child = start(words, host, out, err);
    try {
      child.closeInput();
      OptionalInt status = child.awaitExit(Math.min(POLL_MILLIS, deadline.remainingMillis()));
      while (status.isEmpty() && !deadline.hasPassed()) {
        meanwhile.run();
        status = child.awaitExit(Math.min(POLL_MILLIS, deadline.remainingMillis()));
      }
      return new Finished(status, out, err);
    } finally {
      child.close();
    }
  }

  public synchronized void send(byte[] bytes) {
    if (input.isShutdown()) {
      return;
    }
    unread.addAndGet(bytes.length);
    input.execute(
        () -> {
          try {
            process.getOutputStream().write(bytes);
            process.getOutputStream().flush();
          } catch (IOException e) {
            // The child has stopped reading; its exit or its silence is what gets reported.
          }
          unread.addAndGet(-bytes.length);
        });
  }

  /** The child, and those of its descendants that still have their parents. */
  public Stream<ProcessHandle> processes() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants());
  }

  /** How much of what was sent is still held in memory, since the child has not taken it. */
  public long unreadBytes() {
    return unread.get();
  }

  /** The exit code, or empty if the child still runs after {@code millis}. */
  public OptionalInt awaitExit(long millis) {
    try {
      return process.waitFor(millis, TimeUnit.MILLISECONDS)
          ? OptionalInt.of(process.exitValue())
          : OptionalInt.empty();
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  /**
   * Closes the child's input, and lets it end by itself. Returns whether it has.
   *
   * @param cannotWait is asked again and again, and ends the wait early
   */
  public boolean awaitEnd(Grace grace, BooleanSupplier cannotWait) {
    closeInput();
    Deadline deadline = Deadline.after(grace.afterInput);
    while (awaitExit(Math.min(POLL_MILLIS, deadline.remainingMillis())).isEmpty()) {
      if (deadline.hasPassed() || cannotWait.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    close(Grace.TOOL, () -> false);
  }

  /** Calls {@code action}, on another thread, once the child itself has exited. */
  public void onExit(Runnable action) {
    var unused = process.onExit().thenRun(action);
  }

  /** As {@link #awaitEnd}, and then ends whatever is left. */
  public boolean close(Grace grace, BooleanSupplier cannotWait) {
    if (closed.getAndSet(true)) {
      return true;
    }
    if (process.isAlive()) {
      tree.noteMembers();
    }
    boolean exited;
    try {
      exited = awaitEnd(grace, cannotWait);
    } finally {
      tree.end(grace.afterTerm);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
      for (Thread drain : drains) {
        drain.join(DRAIN_MILLIS);
      }
    } catch (IllegalStateException | InterruptedException e) {
      throw Problem.interrupted(e);
    }
    return exited;
  }

  /** Ends the child's input, after all that was sent. */
  public synchronized void closeInput() {
    if (input.isShutdown()) {
      return;
    }
    input.execute(
        () -> {
          try {
            process.getOutputStream().close();
          } catch (IOException e) {
            // Already closed from the other side.
          }
        });
    input.shutdown();
  }

  private static Thread drain(InputStream from, OutputStream to) {
    return DaemonThread.start(
        () -> {
          try (from;
              to) {
            from.transferTo(to);
          } catch (IOException e) {
            // The pipe went with the process.
          }
        });
  }
}

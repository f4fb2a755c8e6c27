package dev.mcpswap.server.http;

import dev.mcpswap.host.DaemonThread;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs work that waits for a server, each on its own thread, so that any can be broken off. */
public final class HttpTasks {
  private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThread::of);
  private final Set<Task> running = ConcurrentHashMap.newKeySet();
  private boolean closed;

  /** One piece of such work. It has one request open at a time. */
  public static final class Task {
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private @Nullable Thread thread;
    private @Nullable HttpReply reply;
    private boolean cancelled;

    private Task() {}

    /** Ends any wait of the task with an exception, and closes its connection. */
    public synchronized void cancel() {
      cancelled = true;
      Optional.ofNullable(thread).ifPresent(Thread::interrupt);
      // An interrupt does not end the reading of a body.
      closeReply();
    }

    public synchronized boolean isCancelled() {
      return cancelled;
    }

    public CompletableFuture<Void> done() {
      return done;
    }

    HttpReply send(
        HttpRoute route,
        String method,
        byte[] body,
        Map<String, String> headers,
        HttpRoute.@Nullable SessionId session)
        throws IOException, InterruptedException {
      replaceReply(null);
      HttpReply next = new HttpReply(route.send(method, body, headers, session));
      replaceReply(next);
      return next;
    }

    private synchronized void replaceReply(@Nullable HttpReply next) throws InterruptedException {
      closeReply();
      reply = next;
      if (cancelled) {
        throw new InterruptedException();
      }
    }

    private synchronized void closeReply() {
      Optional.ofNullable(reply).ifPresent(HttpReply::close);
    }

    private synchronized boolean runsOn(@Nullable Thread current) {
      thread = current;
      return !cancelled;
    }
  }

  /** Starts {@code work}, unless these tasks are closed. */
  public synchronized Task start(Consumer<Task> work) {
    Task task = new Task();
    if (closed) {
      task.done.complete(null);
      return task;
    }
    running.add(task);
    threads.execute(
        () -> {
          try {
            if (task.runsOn(Thread.currentThread())) {
              work.accept(task);
            }
          } finally {
            task.runsOn(null);
            task.closeReply();
            running.remove(task);
            task.done.complete(null);
          }
        });
    return task;
  }

  /** Runs {@code work}, and breaks it off after {@code limit}. */
  public void run(Duration limit, Consumer<Task> work) {
    Task task = start(work);
    task.done.copy().completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS).join();
    task.cancel();
  }

  public int count() {
    return running.size();
  }

  /** Breaks off all that run, and starts no more. */
  public synchronized void close() {
    closed = true;
    running.forEach(Task::cancel);
    threads.shutdown();
  }
}

package dev.mcpswap.server.channel;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.http.HttpRoute;
import dev.mcpswap.server.http.HttpSession;
import dev.mcpswap.server.http.HttpTasks;
import dev.mcpswap.server.http.HttpTasks.Task;
import dev.mcpswap.server.message.Message;
import java.io.IOException;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Streamable HTTP: each message is a POST. Requests run side by side, and each waits only for the
 * handshake and the notifications that came before it.
 */
final class HttpChannel implements Channel {
  private static final long NOTIFICATION_MILLIS = 5000;
  private static final long FAREWELL_MILLIS = 1000;
  private static final long RETRY_MILLIS = 100;
  private static final int MAX_OPEN = 500;

  private record Open(Message request, Task task) {}

  private final HttpRoute route;
  private final Listener listener;
  private final HttpTasks tasks = new HttpTasks();
  private final HttpSession session;
  private final Map<Value, Open> open = new HashMap<>();

  /** Done once the next message may go. */
  private CompletableFuture<Void> turn = CompletableFuture.completedFuture(null);

  private boolean closed;

  HttpChannel(HttpRoute route, Listener listener) {
    this.route = route;
    this.listener = listener;
    this.session = new HttpSession(route, tasks, listener);
  }

  @Override
  public synchronized Future<?> send(Message message) {
    if (message.isBatch()) {
      message
          .parts()
          .forEach(
              part -> {
                var unused = send(part);
              });
      return turn;
    }
    Open cancelled =
        message.is(Message.CANCELLED) ? open.remove(message.params().get("requestId")) : null;
    if (cancelled != null) {
      cancelled.task().cancel();
    }
    // In the newer generation, closing a request's stream is all that cancels it.
    if (!message.isOfTheProtocol()
        || (cancelled != null && cancelled.request().modernVersion().isPresent())) {
      return turn;
    }
    CompletableFuture<Void> before = turn;
    CompletableFuture<Void> passed = new CompletableFuture<>();
    Task task =
        tasks.start(
            own -> {
              before.join();
              deliver(message, own, passed);
            });
    var unused = task.done().thenRun(() -> passed.complete(null));
    if (message.isRequest()) {
      open.put(message.id(), new Open(message, task));
      unused = task.done().thenRun(() -> forget(message.id(), task));
    }
    turn = message.isRequest() && !message.is(Message.INITIALIZE) ? turn : passed;
    return turn;
  }

  @Override
  public boolean isBehind() {
    return tasks.count() > MAX_OPEN;
  }

  @Override
  public boolean speaksHttp() {
    return true;
  }

  @Override
  public boolean mayChangeUnheard() {
    return !session.isFollowing();
  }

  @Override
  public String ending() {
    return "is no longer connected";
  }

  @Override
  public void close() {
    CompletableFuture<Void> last;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      last = turn.copy();
    }
    last.completeOnTimeout(null, FAREWELL_MILLIS, TimeUnit.MILLISECONDS).join();
    tasks.close();
    session.end();
  }

  private synchronized void forget(Value id, Task task) {
    open.computeIfPresent(id, (any, known) -> known.task().equals(task) ? null : known);
  }

  private void deliver(Message message, Task task, CompletableFuture<Void> passed) {
    RuntimeException why;
    try {
      if (message.isRequest()) {
        listener.message(whenUp(message, task, () -> passed.complete(null)));
      } else {
        // One that the server never accepts must not hold up all the others.
        var unused = passed.completeOnTimeout(null, NOTIFICATION_MILLIS, TimeUnit.MILLISECONDS);
        session.tell(message, task);
      }
      return;
    } catch (ConnectException e) {
      why =
          new Problem(
              "cannot connect to the server at " + route.place() + ", so the request was not sent",
              e);
    } catch (IOException e) {
      String effect =
          message.isOpening() ? "" : "; the request may have run, and was not sent again";
      why = new Problem("the connection failed" + causeOf(e) + effect, e);
    } catch (InterruptedException e) {
      why = Problem.interrupted(e);
    } catch (OutOfMemoryError e) {
      why = Problem.tooLarge("the server's message", e);
    } catch (RuntimeException e) {
      why = e;
    }
    if (!task.isCancelled()) {
      listener.undelivered(message, why);
    }
  }

  private Message whenUp(Message request, Task task, Runnable named)
      throws IOException, InterruptedException {
    Deadline patience = Deadline.after(listener.patience(request));
    while (true) {
      try {
        return switch (request.method()) {
          case Message.INITIALIZE -> session.open(request, task, named);
          case Message.LISTEN -> session.listen(request, task);
          default -> session.ask(request, task);
        };
      } catch (ConnectException down) {
        if (patience.hasPassed()) {
          throw down;
        }
        Thread.sleep(RETRY_MILLIS);
      }
    }
  }

  /** The JDK has its parser's words for a server that hangs up. */
  private static String causeOf(IOException failure) {
    String words = String.valueOf(failure.getMessage());
    return Regex.contains(words, "received no bytes|EOF|closed|reset")
        ? ", since the server has closed it"
        : ": " + words;
  }
}

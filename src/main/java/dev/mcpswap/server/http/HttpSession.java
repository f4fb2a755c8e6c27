package dev.mcpswap.server.http;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.http.HttpTasks.Task;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A client's standing with a server, across that server's restarts. When the session is lost, the
 * client's own handshake is repeated, once for all the requests that wait.
 */
public final class HttpSession {
  private static final Value HEADER_MISMATCH = Value.of(-32020);
  private static final Duration FAREWELL = Duration.ofSeconds(1);
  private static final Duration UNASKED_HANDSHAKE = Duration.ofSeconds(10);
  private static final int MAX_PAGES = 1000;

  /** Hears what is no reply. */
  public interface Listener {
    void message(Message message);

    /** The handshake was repeated, with this result. The server may now be another. */
    default void reopened(Value result) {}

    /** Something that the server's author should know, in words that may be the server's. */
    default void remark(String text) {}
  }

  private final HttpRoute route;
  private final HttpTasks tasks;
  private final Listener listener;
  private final MirroredHeaders mirrored = new MirroredHeaders();

  /** Held during a handshake, so that no request overtakes it. */
  private final ReentrantLock handshake = new ReentrantLock();

  /** The client's {@code initialize}, whether or not the server has taken it. */
  private @Nullable Message opening;

  private volatile HttpLink link;
  private volatile boolean lost;
  private volatile @Nullable ServerEvents events;

  public HttpSession(HttpRoute route, HttpTasks tasks, Listener listener) {
    this.route = route;
    this.tasks = tasks;
    this.listener = listener;
    this.link = new HttpLink(route, mirrored, listener::message);
  }

  /**
   * Sends the client's {@code initialize}. If that does not succeed, a later request makes up for
   * it.
   *
   * @param named runs once other messages may follow
   */
  public Message open(Message initialize, Task task, Runnable named)
      throws IOException, InterruptedException {
    handshake.lockInterruptibly();
    try {
      opening = initialize;
      return shakeHands(initialize, task, named);
    } finally {
      handshake.unlock();
    }
  }

  /**
   * Sends any other request. A {@link ConnectException} means that it has not reached the server.
   */
  public Message ask(Message request, Task task) throws IOException, InterruptedException {
    if (request.modernVersion().isEmpty()) {
      return inSession(request, task);
    }
    Message reply = link.ask(request, task);
    if (request.is("tools/call") && reply.json().get("error").get("code").equals(HEADER_MISMATCH)) {
      listAgain(request, task);
      return link.ask(request, task);
    }
    return request.is("tools/list") ? mirrored.learn(reply, listener::remark) : reply;
  }

  /** Keeps a {@code subscriptions/listen} open, and returns only the server's refusal of it. */
  public Message listen(Message request, Task task) throws InterruptedException {
    for (Backoff pause = new Backoff(); ; pause.await()) {
      try {
        Message reply = link.ask(request, task);
        if (!reply.result().isPresent()) {
          return reply;
        }
      } catch (ConnectException down) {
        pause.serverIsDown();
      } catch (IOException | Problem dropped) {
        // Listening has no effect that could be doubled.
      }
    }
  }

  /** Sends a notification or a reply, unless the session that it belongs to is gone. */
  public void tell(Message message, Task task) throws IOException, InterruptedException {
    HttpLink current = link;
    if (!lost) {
      current.tell(message, task);
      if (message.is(Message.INITIALIZED)) {
        follow(current);
      }
    }
  }

  /** Whether a restart would be noticed, and the server can announce a change. */
  public boolean isFollowing() {
    ServerEvents current = events;
    return current != null && current.areFollowed() && link.hasSession();
  }

  /** Ends the session, if there is one. Call it after the tasks are closed. */
  public void end() {
    if (link.hasSession() && !lost) {
      HttpTasks last = new HttpTasks();
      last.run(
          FAREWELL,
          task -> {
            try {
              link.end(task);
            } catch (IOException | InterruptedException | Problem e) {
              // The server will expire the session by itself.
            }
          });
      last.close();
    }
  }

  private Message inSession(Message request, Task task) throws IOException, InterruptedException {
    HttpLink first = present(null, task);
    try {
      return first.ask(request, task);
    } catch (SessionLost once) {
      try {
        return present(first, task).ask(request, task);
      } catch (SessionLost again) {
        throw new Problem("the server keeps losing the session", again);
      }
    }
  }

  /** The link to use, which is a new one unless somebody has replaced {@code stale} already. */
  private HttpLink present(@Nullable HttpLink stale, Task task)
      throws IOException, InterruptedException {
    handshake.lockInterruptibly();
    try {
      lost |= link.equals(stale);
      if (lost && opening != null) {
        // The client's own id may be in use again by now.
        Message reply =
            shakeHands(opening.with(KeyPath.of("id"), Value.of(Integer.MAX_VALUE)), task, () -> {});
        if (lost) {
          throw new Problem(
              "the server refuses a new session: " + Json.compact(reply.json().get("error")));
        }
        tell(Message.notification(Message.INITIALIZED, Value.ABSENT), task);
        listener.reopened(reply.result());
      }
      return link;
    } finally {
      handshake.unlock();
    }
  }

  private Message shakeHands(Message initialize, Task task, Runnable named)
      throws IOException, InterruptedException {
    Optional.ofNullable(events).ifPresent(ServerEvents::stop);
    link = new HttpLink(route, mirrored, listener::message);
    lost = false;
    boolean accepted = false;
    try {
      Message reply = link.open(initialize, task, named);
      accepted = reply.result().isPresent();
      return reply;
    } finally {
      lost = !accepted;
    }
  }

  private void follow(HttpLink current) {
    // On a task of its own, since the new handshake stops the one that follows the old session.
    Runnable reopen =
        () ->
            tasks.run(
                UNASKED_HANDSHAKE,
                task -> {
                  try {
                    present(current, task);
                  } catch (IOException | InterruptedException | Problem | NoAnswer e) {
                    // The next request tries again, and has somebody to tell.
                  }
                });
    events = new ServerEvents(current, tasks, reopen);
  }

  /** The tool's marks have changed, or the client has never listed it. */
  private void listAgain(Message call, Task task) throws IOException, InterruptedException {
    Value params =
        Value.table().with("_meta", call.params().get("_meta").with("progressToken", Value.ABSENT));
    for (int page = 0; page < MAX_PAGES; page++) {
      Value cursor =
          ask(Message.request(call.id(), "tools/list", params), task).result().get("nextCursor");
      if (cursor.string().isEmpty()) {
        return;
      }
      params = params.with("cursor", cursor);
    }
  }
}

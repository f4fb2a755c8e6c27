package dev.mcpswap.server.http;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.http.HttpTasks.Task;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;

/**
 * Follows what a server of the older generation says by itself, for as long as one session lasts.
 */
final class ServerEvents {
  /** The server has yet to notice that the last stream is gone. */
  private static final int ALREADY_OPEN = 409;

  private final HttpLink link;
  private final Runnable sessionLost;
  private final Task task;
  private volatile boolean followed;

  ServerEvents(HttpLink link, HttpTasks tasks, Runnable sessionLost) {
    this.link = link;
    this.sessionLost = sessionLost;
    this.task = tasks.start(this::follow);
  }

  boolean areFollowed() {
    return followed;
  }

  void stop() {
    task.cancel();
  }

  private void follow(Task own) {
    EventStream events = new EventStream(InputStream.nullInputStream());
    boolean hasStreamed = false;
    try {
      for (Backoff pause = new Backoff(); ; pause.await()) {
        try {
          HttpReply response = link.stream(events.lastId(), own);
          if (response.streams()) {
            hasStreamed = true;
            followed = true;
            events.continueWith(response.stream());
            link.readUntil(events, any -> false);
          } else if (response.status() != ALREADY_OPEN && response.status() < 500) {
            // A server that has no route for GET answers 404 too.
            if (hasStreamed && response.saysSessionIsLost(Value.ABSENT, link.hasSession())) {
              sessionLost.run();
            }
            return;
          }
        } catch (ConnectException down) {
          pause.serverIsDown();
        } catch (IOException | Problem broken) {
          // The next attempt goes on after the last whole event.
        } finally {
          followed = false;
        }
      }
    } catch (InterruptedException stopped) {
      // The session is over.
    }
  }
}

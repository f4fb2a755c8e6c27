package dev.mcpswap.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.server.probe.Connection;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Streamable HTTP: each message is a POST, answered as JSON or as a stream of events. */
public final class HttpTransport implements Transport {
  private static final String SESSION_HEADER = "Mcp-Session-Id";
  private static final Value SESSION_NOT_FOUND = Value.of(-32001);
  private static final Duration FAREWELL = Duration.ofSeconds(2);

  private final HttpRoute route;
  private volatile Map<String, String> session = Map.of();
  private volatile @Nullable String negotiated;
  private volatile @Nullable InputStream reading;

  public HttpTransport(Endpoint.Url endpoint) {
    this.route = new HttpRoute(endpoint);
  }

  @Override
  public Value exchange(Value request, Deadline deadline) {
    return bounded(JsonRpc.method(request), deadline, () -> call(request));
  }

  @Override
  public void notify(Value notification, Deadline deadline) {
    bounded(JsonRpc.method(notification), deadline, () -> tell(notification));
  }

  @Override
  public void close() {
    if (session.isEmpty()) {
      return;
    }
    try {
      bounded(
          "DELETE",
          Deadline.after(FAREWELL),
          () -> {
            route.send("DELETE", "", headers(Value.table()), session).body().close();
            return Value.ABSENT;
          });
    } catch (Problem | NoAnswer e) {
      // The server will expire the session by itself.
    }
    session = Map.of();
  }

  private Value call(Value request) throws IOException, InterruptedException {
    boolean opening = JsonRpc.method(request).equals("initialize");
    if (opening) {
      session = Map.of();
      negotiated = null;
    }
    HttpResponse<InputStream> response = post(request);
    int status = response.statusCode();
    if (opening && status == 200) {
      // The server may ask something before it answers, and expects the reply in the session.
      session =
          response
              .headers()
              .firstValue(SESSION_HEADER)
              .map(id -> Map.of(SESSION_HEADER, id))
              .orElse(Map.of());
    }
    Value reply;
    try (InputStream body = response.body()) {
      reading = body;
      if (status == 401 || status == 403) {
        throw new NoAnswer(
            NoAnswer.Cause.NEEDS_SIGN_IN, "reachable, needs sign-in (HTTP " + status + ")");
      }
      if (status == 404 && !session.isEmpty()) {
        throw new SessionLost();
      }
      reply = streams(response) ? fromEvents(body, request) : fromBody(body, status);
    }
    if (opening) {
      negotiated = reply.get("result").get("protocolVersion").string().orElse(null);
      // Some servers name a session even when they refuse.
      session = reply.get("result").isPresent() ? session : Map.of();
    } else if (!session.isEmpty() && saysSessionIsLost(reply.get("error"), status)) {
      throw new SessionLost();
    }
    return reply;
  }

  private static boolean streams(HttpResponse<InputStream> response) {
    return response.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream");
  }

  /** The reference server answers 400 with a general code, where the specification says 404. */
  private static boolean saysSessionIsLost(Value error, int status) {
    String message = error.get("message").string().orElse("").toLowerCase(Locale.ROOT);
    return error.get("code").equals(SESSION_NOT_FOUND)
        || (status == 400 && message.contains("session"));
  }

  private Value fromEvents(InputStream body, Value request)
      throws IOException, InterruptedException {
    EventStream events = new EventStream(body);
    try {
      while (true) {
        Optional<String> data = events.next();
        if (data.isEmpty()) {
          resume(events, request);
        }
        Value message = data.flatMap(JsonRpc::parse).orElse(Value.ABSENT);
        if (JsonRpc.answers(message, request)) {
          return message;
        }
        Optional<Value> reply = JsonRpc.replyTo(message);
        if (reply.isPresent()) {
          tell(reply.get());
        }
      }
    } finally {
      abandon(reading);
    }
  }

  /**
   * In the older generation a server may hang up after any event with an id, and be asked again.
   */
  private void resume(EventStream events, Value request) throws IOException, InterruptedException {
    String ended = "the server ended its stream before it answered " + JsonRpc.method(request);
    if (events.lastId().isEmpty() || modernVersion(request).isPresent()) {
      throw new Problem(ended);
    }
    Thread.sleep(events.retryMillis());
    Map<String, String> headers = headers(request);
    headers.put("Last-Event-ID", events.lastId());
    HttpResponse<InputStream> response = route.send("GET", "", headers, session);
    abandon(reading);
    reading = response.body();
    if (response.statusCode() != 200 || !streams(response)) {
      throw new Problem(ended + ", and would not resume it (HTTP " + response.statusCode() + ")");
    }
    events.continueWith(response.body());
  }

  /** A refusal in any form becomes an error reply, so that the other generation is tried next. */
  private static Value fromBody(InputStream body, int status) throws IOException {
    byte[] bytes = body.readNBytes(MAX_FRAME_BYTES + 1);
    EventStream.checkSize(bytes.length);
    return JsonRpc.parse(new String(bytes, UTF_8))
        .orElseGet(
            () ->
                JsonRpc.error(
                    status, "HTTP " + status + " with no MCP message; is this the server's URL?"));
  }

  private Value tell(Value message) throws IOException, InterruptedException {
    post(message).body().close();
    return Value.ABSENT;
  }

  private HttpResponse<InputStream> post(Value message) throws IOException, InterruptedException {
    return route.send("POST", Json.compact(message), headers(message), session);
  }

  private Map<String, String> headers(Value message) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json, text/event-stream");
    Optional<String> modern = modernVersion(message);
    modern
        .or(() -> Optional.ofNullable(negotiated))
        .ifPresent(v -> headers.put("MCP-Protocol-Version", v));
    modern.ifPresent(version -> headers.put("Mcp-Method", JsonRpc.method(message)));
    return headers;
  }

  private static Optional<String> modernVersion(Value message) {
    return message.get("params").get("_meta").get(Connection.VERSION_KEY).string();
  }

  /** The JDK's own timeout ends with the headers, and a stream can go silent after them. */
  private Value bounded(String method, Deadline deadline, Callable<Value> work) {
    FutureTask<Value> task = new FutureTask<>(work);
    DaemonThread.start(task);
    try {
      return task.get(deadline.remainingMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | InterruptedException e) {
      task.cancel(true);
      abandon(reading);
      throw NoAnswer.within(deadline, method);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure instanceof ConnectException
            ? new Problem("cannot connect to the server", failure)
            : Problem.of("the connection failed", failure);
      }
      throw e.getCause() instanceof RuntimeException known ? known : new IllegalStateException(e);
    }
  }

  private static void abandon(@Nullable InputStream body) {
    try {
      if (body != null) {
        body.close();
      }
    } catch (IOException e) {
      // It was being given up anyway.
    }
  }
}

package dev.mcpswap.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.DaemonThread;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Streamable HTTP: each message is a POST, and a request is answered as JSON or as a stream of
 * events.
 */
final class HttpChannel implements Channel {
  private static final String SESSION_HEADER = "Mcp-Session-Id";
  private static final Value SESSION_NOT_FOUND = Value.of(-32001);
  private static final Duration FAREWELL = Duration.ofSeconds(2);

  private final HttpRoute route;
  private final Listener listener;

  /** Keeps the order. A request is only started here, since its reply may take any time. */
  private final ExecutorService outbox = Executors.newSingleThreadExecutor(DaemonThread::of);

  private final ExecutorService calls = Executors.newCachedThreadPool(DaemonThread::of);

  /** An interrupt does not end the reading of a body, so these are closed. */
  private final Set<InputStream> reading = ConcurrentHashMap.newKeySet();

  private volatile Map<String, String> session = Map.of();
  private volatile @Nullable String negotiated;

  HttpChannel(Endpoint.Url endpoint, Listener listener) {
    this.route = new HttpRoute(endpoint);
    this.listener = listener;
  }

  @Override
  public synchronized Future<?> send(Message message) {
    Runnable delivery = () -> deliver(message);
    return outbox.isShutdown()
        ? CompletableFuture.completedFuture(message)
        : outbox.submit(message.isRequest() ? () -> calls.execute(delivery) : delivery);
  }

  @Override
  public String ending() {
    return "is no longer connected";
  }

  @Override
  public void close() {
    synchronized (this) {
      if (outbox.isShutdown()) {
        return;
      }
      outbox.execute(
          () -> {
            calls.shutdownNow();
            reading.forEach(this::abandon);
            endSession();
          });
      outbox.shutdown();
    }
    try {
      if (!outbox.awaitTermination(FAREWELL.toMillis(), TimeUnit.MILLISECONDS)) {
        outbox.shutdownNow();
        calls.shutdownNow();
        reading.forEach(this::abandon);
      }
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  private void endSession() {
    try {
      if (!session.isEmpty()) {
        route.send("DELETE", "", headers(Message.of(Value.table())), session).body().close();
      }
    } catch (IOException | InterruptedException | Problem e) {
      // The server will expire the session by itself.
    }
  }

  private void deliver(Message message) {
    try {
      if (message.isRequest()) {
        listener.message(call(message));
      } else {
        post(message).body().close();
      }
    } catch (ConnectException e) {
      listener.undelivered(message, new Problem("cannot connect to the server", e));
    } catch (IOException e) {
      listener.undelivered(message, Problem.of("the connection failed", e));
    } catch (InterruptedException e) {
      listener.undelivered(message, Problem.interrupted(e));
    } catch (OutOfMemoryError e) {
      listener.undelivered(message, Problem.tooLarge("the server's message", e));
    } catch (RuntimeException e) {
      listener.undelivered(message, e);
    }
  }

  private Message call(Message request) throws IOException, InterruptedException {
    boolean opening = request.is("initialize");
    if (opening) {
      session = Map.of();
      negotiated = null;
    }
    HttpResponse<InputStream> response = post(request);
    int status = response.statusCode();
    if (opening && status == 200) {
      // The server may ask something before it answers, and expects the reply in the session.
      Optional<String> id = response.headers().firstValue(SESSION_HEADER);
      session = id.isPresent() ? Map.of(SESSION_HEADER, id.get()) : Map.of();
    }
    Message reply;
    InputStream body = response.body();
    reading.add(body);
    try {
      if (status == 401 || status == 403) {
        throw new NoAnswer(
            NoAnswer.Cause.NEEDS_SIGN_IN, "reachable, needs sign-in (HTTP " + status + ")");
      }
      if (status == 404 && !session.isEmpty()) {
        throw new SessionLost();
      }
      reply = streams(response) ? fromEvents(body, request) : fromBody(body, request, status);
    } finally {
      abandon(body);
    }
    if (opening) {
      negotiated = reply.result().get("protocolVersion").string().orElse(null);
      // Some servers name a session even when they refuse.
      session = reply.result().isPresent() ? session : Map.of();
    } else if (!session.isEmpty() && saysSessionIsLost(reply.json().get("error"), status)) {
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

  private Message fromEvents(InputStream first, Message request)
      throws IOException, InterruptedException {
    EventStream events = new EventStream(first);
    InputStream body = first;
    try {
      while (true) {
        Optional<String> data = events.next();
        if (data.isEmpty()) {
          abandon(body);
          body = resumed(events, request);
          reading.add(body);
          events.continueWith(body);
          continue;
        }
        Optional<Message> message = messageIn(data.get().getBytes(UTF_8));
        if (message.isPresent() && message.get().answers(request)) {
          return message.get();
        }
        message.ifPresent(listener::message);
      }
    } finally {
      abandon(body);
    }
  }

  /**
   * In the older generation a server may hang up after any event with an id, and be asked again.
   */
  private InputStream resumed(EventStream events, Message request)
      throws IOException, InterruptedException {
    String ended = "the server ended its stream before it answered " + request.method();
    if (events.lastId().isEmpty() || modernVersion(request).isPresent()) {
      throw new Problem(ended);
    }
    Thread.sleep(events.retryMillis());
    Map<String, String> headers = headers(request);
    headers.put("Last-Event-ID", events.lastId());
    HttpResponse<InputStream> response = route.send("GET", "", headers, session);
    if (response.statusCode() != 200 || !streams(response)) {
      abandon(response.body());
      throw new Problem(ended + ", and would not resume it (HTTP " + response.statusCode() + ")");
    }
    return response.body();
  }

  /**
   * A body answers its request, whatever id it names. A refusal in any form becomes an error reply,
   * so that the other generation is tried next.
   */
  private static Message fromBody(InputStream body, Message request, int status)
      throws IOException {
    byte[] bytes = body.readNBytes(MAX_MESSAGE_BYTES + 1);
    EventStream.checkSize(bytes.length);
    String refusal = "HTTP " + status + " with no MCP message; is this the server's URL?";
    return messageIn(bytes)
        .map(reply -> reply.with(KeyPath.of("id"), request.id()))
        .filter(Message::isReply)
        .orElseGet(() -> request.failed(status, refusal));
  }

  /** HTTP allows a message several lines, so it is written anew. */
  private static Optional<Message> messageIn(byte[] bytes) {
    Message message = Message.read(bytes);
    Optional<Problem> unreadable = message.unreadableReply();
    if (unreadable.isPresent()) {
      throw unreadable.get();
    }
    return message.isOfTheProtocol() ? Optional.of(Message.of(message.json())) : Optional.empty();
  }

  private HttpResponse<InputStream> post(Message message) throws IOException, InterruptedException {
    return route.send("POST", message.text().strip(), headers(message), session);
  }

  private Map<String, String> headers(Message message) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json, text/event-stream");
    Optional<String> modern = modernVersion(message);
    modern
        .or(() -> Optional.ofNullable(negotiated))
        .ifPresent(v -> headers.put("MCP-Protocol-Version", v));
    modern.ifPresent(version -> headers.put("Mcp-Method", message.method()));
    return headers;
  }

  private static Optional<String> modernVersion(Message message) {
    return message.params().get("_meta").get(Message.VERSION_KEY).string();
  }

  private void abandon(InputStream body) {
    reading.remove(body);
    try {
      body.close();
    } catch (IOException e) {
      // It was being given up anyway.
    }
  }
}

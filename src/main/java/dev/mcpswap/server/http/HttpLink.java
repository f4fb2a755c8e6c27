package dev.mcpswap.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.server.http.HttpTasks.Task;
import dev.mcpswap.server.message.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one session, or of a server that keeps none: each is sent once, and its reply
 * read.
 */
final class HttpLink {
  static final String NOT_REPEATED = "; the request may have run, and was not sent again";

  private static final byte[] NO_BODY = {};

  /** How often in a row a resumed stream may end with no new event. */
  private static final int MAX_EMPTY_STREAMS = 8;

  private final HttpRoute route;
  private final MirroredHeaders mirrored;
  private final Consumer<Message> others;
  private volatile HttpRoute.@Nullable SessionId session;
  private volatile @Nullable String version;

  /** Takes what is to get the messages that are no reply. */
  HttpLink(HttpRoute route, MirroredHeaders mirrored, Consumer<Message> others) {
    this.route = route;
    this.mirrored = mirrored;
    this.others = others;
  }

  boolean hasSession() {
    return session != null;
  }

  /**
   * Shakes hands.
   *
   * @param named runs once the session is known. The server may ask something before it answers,
   *     and expects the reply in the session
   */
  Message open(Message initialize, Task task, Runnable named)
      throws IOException, InterruptedException {
    HttpReply response = post(initialize, task);
    session = response.status() == 200 ? response.session().orElse(null) : null;
    named.run();
    Message reply = read(response, initialize, task);
    version = reply.result().get("protocolVersion").string().orElse(null);
    // Some servers name a session even when they refuse.
    session = reply.result().isPresent() ? session : null;
    return reply;
  }

  /** Throws {@link SessionLost} if the request was turned away for its session. */
  Message ask(Message request, Task task) throws IOException, InterruptedException {
    HttpReply response = post(request, task);
    if (request.modernVersion().isEmpty()
        && response.saysSessionIsLost(request.id(), hasSession())) {
      throw new SessionLost();
    }
    return read(response, request, task);
  }

  /** Sends a notification, or a reply to a request of the server's. */
  void tell(Message message, Task task) throws IOException, InterruptedException {
    post(message, task);
  }

  /**
   * Asks for a stream of events: the rest of one after {@code lastId}, or without an id the one
   * that belongs to no request.
   */
  HttpReply stream(String lastId, Task task) throws IOException, InterruptedException {
    Map<String, String> headers = headers(Optional.ofNullable(version));
    headers.putAll(lastId.isEmpty() ? Map.of() : Map.of("Last-Event-ID", lastId));
    return task.send(route, "GET", NO_BODY, headers, session);
  }

  /** Passes on messages until one is {@code wanted}, or the connection ends. */
  Optional<Message> readUntil(EventStream events, Predicate<Message> wanted) {
    for (Optional<String> data = events.next(); data.isPresent(); data = events.next()) {
      Optional<Message> message = HttpReply.messageIn(data.get().getBytes(UTF_8));
      if (message.filter(wanted).isPresent()) {
        return message;
      }
      message.ifPresent(others);
    }
    return Optional.empty();
  }

  void end(Task task) throws IOException, InterruptedException {
    task.send(route, "DELETE", NO_BODY, headers(Optional.ofNullable(version)), session);
  }

  private Message read(HttpReply response, Message request, Task task)
      throws IOException, InterruptedException {
    response.requireAccess();
    if (!response.streams()) {
      return response.replyTo(request);
    }
    EventStream events = new EventStream(response.stream());
    Optional<Message> reply = readUntil(events, message -> message.answers(request));
    int empty = 0;
    while (reply.isEmpty()) {
      String before = events.lastId();
      events.continueWith(resumed(events, request, empty, task));
      reply = readUntil(events, message -> message.answers(request));
      empty = events.lastId().equals(before) ? empty + 1 : 0;
    }
    return reply.get().with(KeyPath.of("id"), request.id());
  }

  /**
   * A stream may end after any event with an id, and be asked for again. Only a session shows that
   * whoever answers then is still the same server.
   */
  private InputStream resumed(EventStream events, Message request, int empty, Task task)
      throws InterruptedException {
    String ended = "the server ended its stream before it answered " + request.method();
    if (events.lastId().isEmpty() || !hasSession() || empty == MAX_EMPTY_STREAMS) {
      throw new Problem(ended + NOT_REPEATED);
    }
    Thread.sleep(Math.max(events.retryMillis(), 20L << empty));
    try {
      HttpReply response = stream(events.lastId(), task);
      if (!response.streams()) {
        throw new Problem(
            ended + ", and would not resume it (HTTP " + response.status() + ")" + NOT_REPEATED);
      }
      return response.stream();
    } catch (IOException gone) {
      // A refused connection must not pass for that of the POST.
      throw new Problem(ended + ", and is gone" + NOT_REPEATED, gone);
    }
  }

  private HttpReply post(Message message, Task task) throws IOException, InterruptedException {
    Optional<String> modern = message.modernVersion();
    Map<String, String> headers = headers(modern.or(() -> Optional.ofNullable(version)));
    headers.put("Content-Type", "application/json");
    headers.putAll(modern.isPresent() ? mirrored.of(message) : Map.of());
    return task.send(route, "POST", message.line(), headers, modern.isPresent() ? null : session);
  }

  private static Map<String, String> headers(Optional<String> revision) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Accept", "application/json, text/event-stream");
    revision.ifPresent(known -> headers.put("MCP-Protocol-Version", known));
    return headers;
  }
}

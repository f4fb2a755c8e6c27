package dev.mcpswap.relay.session;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the agent has agreed on with the first server, and every later one has to be told: in the
 * older protocol the handshake, log level and subscriptions, and in the newer one the listens.
 */
public final class Session {

  public static final String ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
  static final List<String> LIST_KINDS = List.of("tools", "prompts", "resources");

  private static final String META = "io.modelcontextprotocol/";
  private static final int MAX_REMEMBERED = 10_000;

  /** The request that opens a conversation; null until one has worked. */
  private @Nullable Message opening;

  /** The result of that which the agent got, and the one that the present server gave. */
  private Value promised = Value.ABSENT;

  private Value offered = Value.ABSENT;

  private final Map<String, Message> settings = new LinkedHashMap<>();
  private final Map<Value, Message> listens = new LinkedHashMap<>();

  /** Notes a request that has succeeded, and returns its reply as the agent is to get it. */
  synchronized Message learn(Message request, Message reply) {
    if (request.is(Message.INITIALIZE)
        || (request.is(Message.DISCOVER) && (opening == null || isModern()))) {
      opening = request;
      offered = reply.result();
      Message promising = promisingAnnouncements(reply);
      promised = promising.result();
      return promising;
    }
    noteGeneration(request);
    String uri = request.params().get("uri").string().orElse("");
    if (request.is("resources/unsubscribe")) {
      settings.remove("resources/subscribe " + uri);
    } else if ((request.is("logging/setLevel") || request.is("resources/subscribe"))
        && settings.size() < MAX_REMEMBERED) {
      settings.put(request.method() + " " + uri, request);
    }
    return reply;
  }

  /** The reply to {@code initialize} while no server starts, so that the agent stays connected. */
  Message handshakeWithoutServer(Message request, String name) {
    Value result =
        Value.table()
            .with("protocolVersion", request.params().get("protocolVersion"))
            .with("capabilities", Value.table())
            .with("serverInfo", Value.table().with("name", name).with("version", "unknown"));
    return learn(request, request.answered(result));
  }

  /** What the present server has said of itself. */
  synchronized Value offered() {
    return offered;
  }

  /** Whether that says that its tools can change while it runs. */
  synchronized boolean addsTools() {
    return offered.at(KeyPath.of("capabilities", "tools", "listChanged")).is(true);
  }

  synchronized Optional<Message> opening() {
    return Optional.ofNullable(opening);
  }

  public synchronized boolean isModern() {
    return opening != null && opening.is(Message.DISCOVER);
  }

  /** {@code params} for a request of the relay's own, made in the agent's name. */
  synchronized Value signed(Value params) {
    Value meta = Value.ABSENT;
    for (String key : List.of("protocolVersion", "clientInfo", "clientCapabilities")) {
      meta =
          meta.with(META + key, isModern() ? metaOf(requireNonNull(opening), key) : Value.ABSENT);
    }
    return params.or(Value.table()).with("_meta", meta);
  }

  /** Notes a new server's handshake, and returns what of it only a reconnect can tell the agent. */
  synchronized List<String> reopened(Value result) {
    Value before = offered;
    offered = result;
    List<String> news = new ArrayList<>();
    for (String key : List.of("instructions", "protocolVersion")) {
      if (before.isPresent() && !before.get(key).equals(result.get(key))) {
        news.add("other " + key);
      }
    }
    for (String kind : result.get("capabilities").members().keySet()) {
      if (!isPromised(kind) && !before.get("capabilities").get(kind).isPresent()) {
        news.add("the new capability " + kind);
      }
    }
    return news;
  }

  synchronized boolean isPromised(String kind) {
    return !promised.isPresent() || promised.get("capabilities").get(kind).isPresent();
  }

  /** Whether the agent counts on a kind of list that the present server does not have. */
  synchronized boolean lacks(String kind) {
    return promised.isPresent()
        && isPromised(kind)
        && !offered.get("capabilities").get(kind).isPresent();
  }

  synchronized List<Message> settings() {
    return List.copyOf(settings.values());
  }

  synchronized List<Message> listens() {
    return List.copyOf(listens.values());
  }

  /** Takes a listen into the relay's own care, and returns its one acknowledgement. */
  synchronized Message listen(Message request) {
    noteGeneration(request);
    if (listens.size() < MAX_REMEMBERED) {
      listens.put(request.id(), request);
    }
    Value honoured = request.params().get("notifications").or(Value.table());
    for (String kind : LIST_KINDS) {
      honoured = isPromised(kind) ? honoured : honoured.with(kind + "ListChanged", Value.ABSENT);
    }
    if (promised.isPresent()
        && !promised.at(KeyPath.of("capabilities", "resources", "subscribe")).is(true)) {
      honoured = honoured.with("resourceSubscriptions", Value.ABSENT);
    }
    return Message.notification(ACKNOWLEDGED, tag(request).with("notifications", honoured));
  }

  synchronized boolean isListen(Value id) {
    return listens.containsKey(id);
  }

  synchronized void endListen(Value id) {
    listens.remove(id);
  }

  /** What tells the agent that a kind of list has changed. The newer protocol tells who asked. */
  synchronized List<Message> announcements(String kind) {
    String method = "notifications/" + kind + "/list_changed";
    if (!isModern()) {
      return List.of(Message.notification(method, Value.ABSENT));
    }
    return listens.values().stream()
        .filter(listen -> listen.params().get("notifications").get(kind + "ListChanged").is(true))
        .map(listen -> Message.notification(method, tag(listen)))
        .toList();
  }

  /** In the newer protocol, an agent need not open at all. */
  private void noteGeneration(Message request) {
    if (opening == null && metaOf(request, "protocolVersion").isPresent()) {
      Value params = Value.table().with("_meta", request.params().get("_meta"));
      opening = Message.request(request.id(), Message.DISCOVER, params);
    }
  }

  /** An edit may bring the first tool, and agents only listen for changes if promised any. */
  private static Message promisingAnnouncements(Message reply) {
    Message promising = reply;
    for (String kind : LIST_KINDS) {
      if (kind.equals("tools")
          || reply.result().get("capabilities").get(kind) instanceof Value.Table) {
        promising =
            promising.with(
                KeyPath.of("result", "capabilities", kind, "listChanged"), Value.of(true));
      }
    }
    return promising;
  }

  private static Value metaOf(Message request, String key) {
    return request.params().get("_meta").get(META + key);
  }

  private static Value tag(Message listen) {
    return Value.table().with(KeyPath.of("_meta", META + "subscriptionId"), listen.id());
  }
}

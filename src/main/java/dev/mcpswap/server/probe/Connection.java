package dev.mcpswap.server.probe;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.splice.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * One conversation with a server, over either kind of channel and in either protocol generation.
 *
 * <p>{@link #open} or {@link #discover}, then {@link #list} or {@link #callTool}. The caller closes
 * the exchange. One deadline bounds it all.
 */
final class Connection {
  static final String LEGACY = "2025-11-25";
  static final String MODERN = "2026-07-28";

  private static final int MAX_PAGES = 1000;

  /** As the official SDKs have them. */
  private static final int MAX_ROUNDS = 10;

  private static final long BETWEEN_ROUNDS_NANOS = 250_000_000;

  /** The second is what Python's SDK says of one. */
  private static final List<Value> UNKNOWN_METHOD = List.of(Value.of(-32601), Value.of(-32602));

  private static final Duration BRIEF = Duration.ofMillis(500);
  private static final long MAX_LIST_CHARACTERS = 64 << 20;
  private static final Value CLIENT = Value.table().with("name", "mcpswap").with("version", "1");

  private final Exchange server;
  private Deadline deadline;
  private final KnownSecrets secrets;
  private final Set<ResultFlaw> flaws = new LinkedHashSet<>();
  private long lastId;
  private boolean modern;
  private boolean lacksDiscovery;

  Connection(Exchange server, Deadline deadline, KnownSecrets secrets) {
    this.server = server;
    this.deadline = deadline;
    this.secrets = secrets;
  }

  /**
   * Shakes hands. The specification starts with {@code server/discover}, but some older servers
   * exit on that, while every newer one survives an {@code initialize}.
   */
  Handshake open() {
    Value reply = initialize();
    if (!reply.get("error").isPresent()) {
      return Handshake.legacy(resultOf("initialize", reply));
    }
    try {
      return discover();
    } catch (Problem | NoAnswer alsoRefused) {
      throw refusal("initialize", reply);
    }
  }

  /** Shakes hands in the newer generation only. */
  Handshake discover() {
    modern = true;
    Value reply = exchange("server/discover", Value.table());
    Value result = resultOf("server/discover", reply);
    if (!result.get("supportedVersions").isPresent()) {
      throw refusal("server/discover", reply);
    }
    if (result.get("supportedVersions").stringItems().contains(MODERN)) {
      ResultFlaw.in(Message.DISCOVER, result).ifPresent(flaws::add);
    }
    return Handshake.modern(result);
  }

  /**
   * Ends a conversation of the older generation with the newer opening, which most servers plainly
   * do not know. That spares them the second start in which it would come first.
   */
  void tryDiscovery() {
    try {
      hurry(BRIEF);
      modern = true;
      Value code = exchange(Message.DISCOVER, Value.table()).get("error").get("code");
      lacksDiscovery = UNKNOWN_METHOD.contains(code);
    } catch (Problem | NoAnswer unclear) {
      // It may be slow, or take only one opening.
    }
  }

  boolean lacksDiscovery() {
    return lacksDiscovery;
  }

  List<ResultFlaw> flaws() {
    return List.copyOf(flaws);
  }

  boolean speaksHttp() {
    return server.speaksHttp();
  }

  /** Gives what is asked from now on only {@code limit}. */
  void hurry(Duration limit) {
    deadline = Deadline.after(limit);
  }

  /** All pages of a list, such as the {@code tools} of {@code tools/list}. */
  List<Value> list(String method, String key) {
    List<Value> items = new ArrayList<>();
    Set<Value> cursors = new HashSet<>();
    Value cursor = Value.ABSENT;
    long size = 0;
    do {
      Value page = request(method, Value.table().with("cursor", cursor));
      if (!(page.get(key) instanceof Value.Array)) {
        throw new Problem("the server's answer to " + method + " has no list of " + key);
      }
      items.addAll(page.get(key).items());
      cursor = page.get("nextCursor");
      size += Json.compact(page).length();
      if (!cursors.add(cursor) || cursors.size() > MAX_PAGES || size > MAX_LIST_CHARACTERS) {
        throw new Problem("the server's pages of " + method + " do not end");
      }
      // Only the newer generation says that an empty cursor is one; older servers end with it.
    } while (cursor.string().filter(next -> modern || !next.isEmpty()).isPresent());
    return items;
  }

  /**
   * The result of one call. It may have had effects, so it is sent again only if the server asks
   * for that.
   */
  Value callTool(String name, Value arguments) {
    Value params = Value.table().with("name", name).with("arguments", arguments);
    for (int round = 0; round <= MAX_ROUNDS; round++) {
      Value result = request("tools/call", params);
      if (!result.get("resultType").equals(Value.of("input_required"))) {
        return result;
      }
      Map<String, Value> inputs = new LinkedHashMap<>(result.get("inputRequests").members());
      List<String> wanted =
          inputs.values().stream()
              .map(each -> each.get("method").string().orElse("?"))
              .filter(method -> !method.equals(Client.ROOTS))
              .distinct()
              .toList();
      if (!wanted.isEmpty()) {
        throw new Problem(
            "the tool asks for more input ("
                + OutputTail.shortened(String.join(", ", wanted))
                + "), which only an agent can give");
      }
      if (inputs.isEmpty() && result.get("requestState").string().isEmpty()) {
        throw new Problem(
            "the tool answers input_required with neither inputRequests nor requestState");
      }
      inputs.replaceAll((key, request) -> Client.NO_ROOTS);
      params =
          params
              .with("requestState", result.get("requestState"))
              .with("inputResponses", inputs.isEmpty() ? Value.ABSENT : new Value.Table(inputs));
      LockSupport.parkNanos(inputs.isEmpty() ? BETWEEN_ROUNDS_NANOS : 0);
    }
    throw new Problem(
        "the tool has asked "
            + MAX_ROUNDS
            + " times to be called again, which is when agents give up");
  }

  private Value request(String method, Value params) {
    Value result = resultOf(method, exchange(method, params));
    if (modern) {
      ResultFlaw.in(method, result).ifPresent(flaws::add);
    }
    return result;
  }

  private Value initialize() {
    Value params =
        Value.table()
            .with("protocolVersion", LEGACY)
            .with("capabilities", server.client().capabilities())
            .with("clientInfo", CLIENT);
    Value reply = exchange("initialize", params);
    if (reply.get("result") instanceof Value.Table) {
      if (reply.get("result").get("protocolVersion").string().isEmpty()) {
        throw refusal("initialize", reply);
      }
      server.tell(Message.notification(Message.INITIALIZED, Value.ABSENT), deadline);
    }
    return reply;
  }

  private Value exchange(String method, Value params) {
    Value meta =
        Value.table()
            .with(Message.VERSION_KEY, MODERN)
            .with("io.modelcontextprotocol/clientInfo", CLIENT)
            .with("io.modelcontextprotocol/clientCapabilities", server.client().capabilities());
    return server.ask(
        Message.request(Value.of(++lastId), method, modern ? params.with("_meta", meta) : params),
        deadline);
  }

  private Value resultOf(String method, Value reply) {
    if (reply.get("result") instanceof Value.Table result) {
      return result;
    }
    throw refusal(method, reply);
  }

  private NoAnswer refusal(String method, Value reply) {
    if (reply.get("error").get("message") instanceof Value.Text words) {
      String shown =
          method.equals("tools/call")
              ? OutputTail.shortened(secrets.scrubAnswer(words.text()))
              : OutputTail.excerpt(words.text(), secrets);
      return new NoAnswer(NoAnswer.Cause.REFUSED, "the server refused " + method + ": " + shown);
    }
    String shown = OutputTail.excerpt(Json.compact(reply), secrets);
    return new NoAnswer(
        NoAnswer.Cause.REFUSED, "the server's answer to " + method + " is not valid: " + shown);
  }
}

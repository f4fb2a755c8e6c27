package dev.mcpswap.relay.session;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The requests that servers have sent to the agent, such as {@code roots/list}. Every new server
 * counts its ids from the start again, so from the second on they get a prefix.
 */
final class ServerRequests {
  private static final int MAX_OPEN = 10_000;
  private static final KeyPath ID = KeyPath.of("id");
  private static final KeyPath CANCELLED_ID = KeyPath.of("params", "requestId");

  private record Open(ServerRun server, Value ownId) {}

  /** By the id that the agent knows. */
  private final Map<Value, Open> open = new LinkedHashMap<>();

  /** The request as the agent is to get it. */
  synchronized Message outgoing(ServerRun server, Message request) {
    Value id = idForAgent(server, request.id());
    open.put(id, new Open(server, request.id()));
    if (open.size() > MAX_OPEN) {
      open.remove(open.keySet().iterator().next());
    }
    return request.with(ID, id);
  }

  /** The server's cancellation of one, as the agent is to get it. */
  synchronized Message cancelled(ServerRun server, Message notification) {
    Value id = idForAgent(server, notification.json().at(CANCELLED_ID));
    return open.remove(id) == null ? notification : notification.with(CANCELLED_ID, id);
  }

  /** Hands the agent's reply to the server that asked. A late one is dropped. */
  synchronized void answer(Message reply) {
    Open request = open.remove(reply.id());
    if (request != null) {
      request.server().send(reply.with(ID, request.ownId()));
    }
  }

  /** Forgets those of a server that is gone, and returns what tells the agent so. */
  synchronized List<Message> abandon(ServerRun server) {
    List<Message> cancellations = new ArrayList<>();
    for (Map.Entry<Value, Open> request : List.copyOf(open.entrySet())) {
      if (request.getValue().server().equals(server)) {
        Value params =
            Value.table()
                .with("requestId", request.getKey())
                .with("reason", "the server has ended");
        cancellations.add(Message.notification(Message.CANCELLED, params));
      }
    }
    open.values().removeIf(request -> request.server().equals(server));
    return cancellations;
  }

  private static Value idForAgent(ServerRun server, Value id) {
    return server.number() == 1 || !id.isPresent()
        ? id
        : Value.of("mcpswap-" + server.number() + "-" + Json.compact(id));
  }
}

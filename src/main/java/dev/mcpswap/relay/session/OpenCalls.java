package dev.mcpswap.relay.session;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.channel.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The agent's requests that the server has been given and has not answered. */
final class OpenCalls {
  private static final int MAX_CALLS = 10_000;
  private static final int MAX_BYTES = 32 << 20;

  private static final long HANGING_NANOS = 3_000_000_000L;

  private record Call(Message request, ServerRun server) {}

  private final Map<Value, Call> calls = new LinkedHashMap<>();
  private long bytes;

  /** Sending and noting are one step, so that no cancellation can overtake its request. */
  synchronized void send(Message request, ServerRun server) {
    // An agent that got no answer to the newer opening falls back, and never cancels it.
    if (request.is(Session.INITIALIZE)) {
      List.copyOf(calls.values()).stream()
          .filter(call -> call.request().is(Session.DISCOVER))
          .forEach(call -> close(call.request().id()));
    }
    for (Message each : request.parts()) {
      if (each.isRequest()) {
        close(each.id());
        calls.put(each.id(), new Call(each, server));
        bytes += each.line().length;
      }
    }
    server.send(request);
  }

  /** Passes the cancellation on if its request is open, and returns that request. */
  synchronized Optional<Message> cancel(Message cancellation) {
    Value id = cancellation.params().get("requestId");
    Optional.ofNullable(calls.get(id)).ifPresent(call -> call.server().send(cancellation));
    return close(id);
  }

  /** The request of this id, which whoever gets it here has to answer. */
  synchronized Optional<Message> close(Value id) {
    Optional<Message> request = Optional.ofNullable(calls.remove(id)).map(Call::request);
    request.ifPresent(found -> bytes -= found.line().length);
    return request;
  }

  synchronized List<Message> closeAll() {
    return List.copyOf(calls.keySet()).stream().flatMap(id -> close(id).stream()).toList();
  }

  /** Whether a restart would cut nothing off. A handshake that hangs is better cut off. */
  synchronized boolean isIdle() {
    return calls.values().stream()
        .map(Call::request)
        .allMatch(
            request ->
                Session.isOpening(request)
                    && System.nanoTime() - request.arrived() > HANGING_NANOS);
  }

  synchronized boolean isFull() {
    return calls.size() >= MAX_CALLS || bytes >= MAX_BYTES;
  }
}

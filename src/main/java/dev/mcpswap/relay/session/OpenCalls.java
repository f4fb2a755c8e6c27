package dev.mcpswap.relay.session;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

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
    if (request.is(Message.INITIALIZE)) {
      List.copyOf(calls.values()).stream()
          .filter(call -> call.request().is(Message.DISCOVER))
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

  /** Those of the servers that {@code which} names. */
  synchronized List<Message> closeAll(Predicate<ServerRun> which) {
    return List.copyOf(calls.values()).stream()
        .filter(call -> which.test(call.server()))
        .flatMap(call -> close(call.request().id()).stream())
        .toList();
  }

  /** The request of this id, if it was {@code server}'s to answer. */
  synchronized Optional<Message> answeredBy(ServerRun server, Value id) {
    Call call = calls.get(id);
    return call != null && call.server().equals(server) ? close(id) : Optional.empty();
  }

  /** The requests that {@code server} still owes. A handshake that hangs is better cut off. */
  synchronized List<Message> on(ServerRun server) {
    return calls.values().stream()
        .filter(call -> call.server().equals(server))
        .map(Call::request)
        .filter(
            request ->
                !request.isOpening() || System.nanoTime() - request.arrived() < HANGING_NANOS)
        .toList();
  }

  synchronized boolean isIdle() {
    return calls.isEmpty();
  }

  synchronized boolean isFull() {
    return calls.size() >= MAX_CALLS || bytes >= MAX_BYTES;
  }
}

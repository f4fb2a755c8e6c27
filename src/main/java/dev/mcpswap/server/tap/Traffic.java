package dev.mcpswap.server.tap;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has passed between one agent and the server. Thread-safe, and safe to show. */
public final class Traffic {
  /**
   * The tools that the server has listed to the agent.
   *
   * @param complete false if the agent has not asked for the last page
   */
  public record Listing(List<Value> tools, boolean complete) {}

  private static final String CALL = "tools/call";

  private final @Nullable String callable;
  private final Map<Value, Message> open = new HashMap<>();
  private @Nullable Listing listing;
  private Value arguments = Value.ABSENT;
  private Value reply = Value.ABSENT;

  /** The result with which the server has asked for the call again, with more input. */
  private Value interim = Value.ABSENT;

  private boolean started;
  private String lastEvent = "the agent never started the server";

  Traffic(@Nullable String callable) {
    this.callable = callable;
  }

  /**
   * Notes a message of the agent's, and says whether it may pass. One call may, of one tool, in as
   * many rounds as the server asks for.
   */
  synchronized boolean admits(Message message) {
    if (message.is(CALL)) {
      boolean isDue = !arguments.isPresent() || interim.isPresent();
      if (callable == null || !isDue || !message.params().get("name").equals(Value.of(callable))) {
        return false;
      }
      arguments = message.params().get("arguments").or(Value.table());
      interim = Value.ABSENT;
    }
    started = true;
    if (message.isRequest()) {
      open.put(message.id(), message);
      progress(message, "the server had not answered " + message.method() + " yet");
    }
    return true;
  }

  synchronized void fromServer(Message message) {
    Message request = message.isReply() ? open.remove(message.id()) : null;
    if (request == null) {
      return;
    }
    Value error = message.json().get("error");
    progress(
        request,
        error.isPresent()
            ? "the server refused " + request.method() + ": " + Json.compact(error)
            : "the agent asked for nothing after " + request.method());
    if (request.is(CALL) && message.result().get("resultType").equals(Value.of("input_required"))) {
      interim = message.result();
      lastEvent = "the server asked for more input, which the agent did not give";
    } else if (request.is(CALL)) {
      reply = message.json();
    } else if (request.is("tools/list") && !error.isPresent()) {
      boolean continues = request.params().get("cursor").string().isPresent();
      List<Value> tools =
          new ArrayList<>(continues && listing != null ? listing.tools() : List.of());
      tools.addAll(message.result().get("tools").items());
      listing =
          new Listing(tools, message.result().get("nextCursor").string().orElse("").isEmpty());
    }
  }

  /** The keys under which the server is waiting for roots, in the newer generation's way. */
  synchronized List<String> awaitedRoots() {
    return interim.get("inputRequests").members().entrySet().stream()
        .filter(input -> input.getValue().get("method").equals(Value.of(Client.ROOTS)))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Once the call is made, only its fate counts, and not what an agent does to reconnect. */
  private void progress(Message request, String event) {
    if (!arguments.isPresent() || request.is(CALL)) {
      lastEvent = event;
    }
  }

  synchronized void note(String event) {
    started = true;
    lastEvent = event;
  }

  /** Whether the agent has started the server, and got no list of tools from it. */
  public synchronized boolean failedToOpen() {
    return started && listing == null;
  }

  public synchronized Optional<Listing> listing() {
    return Optional.ofNullable(listing);
  }

  /** The arguments of the call; absent if the agent has made none. */
  public synchronized Value arguments() {
    return arguments;
  }

  /** The server's whole reply to the call; absent until there is one. */
  public synchronized Value reply() {
    return reply;
  }

  /** How far the two have got, as a clause. */
  public synchronized String lastEvent() {
    return lastEvent;
  }
}

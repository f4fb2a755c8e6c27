package dev.mcpswap.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.mcpswap.core.Value;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One request to the model. The agent waits until it is answered. */
public final class Turn {
  private final ModelApi api;
  private final Value request;
  private final HttpExchange exchange;

  Turn(ModelApi api, Value request, HttpExchange exchange) {
    this.api = api;
    this.request = request;
    this.exchange = exchange;
  }

  /** The agent's own tools, and those of its servers. */
  public List<ModelTool> tools() {
    return api.tools(request);
  }

  /** What the request holds in answer to an earlier call. */
  public Optional<ModelResult> resultOf(String callId) {
    return api.result(request, callId);
  }

  /** Answers with a call, and returns its id. */
  public String call(ModelTool tool, Value arguments) {
    String id = "call_" + UUID.randomUUID().toString().substring(0, 8);
    send(api.reply(new ModelCall(id, tool, arguments)));
    return id;
  }

  /** Answers in words, which asks the agent for nothing more. */
  public void end() {
    send(api.reply(null));
  }

  private void send(String events) {
    byte[] body = events.getBytes(UTF_8);
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (IOException agentHasLeft) {
      // Whoever waits for its next request reports that.
    }
  }
}

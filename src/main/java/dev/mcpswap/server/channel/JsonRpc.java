package dev.mcpswap.server.channel;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.Optional;

/** The shapes of JSON-RPC messages. */
public final class JsonRpc {
  private static final Value MESSAGE = Value.table().with("jsonrpc", "2.0");
  private static final int METHOD_NOT_FOUND = -32601;

  private JsonRpc() {}

  public static Value notification(String method) {
    return MESSAGE.with("method", method);
  }

  public static Value request(long id, String method, Value params) {
    return MESSAGE.with("id", Value.of(id)).with("method", method).with("params", params);
  }

  static Value error(int code, String message) {
    return MESSAGE.with(
        "error", Value.table().with("code", Value.of(code)).with("message", message));
  }

  public static String method(Value message) {
    return message.get("method").string().orElse("");
  }

  /**
   * The message in {@code text}; empty for anything else, such as a line of a JSON log.
   *
   * @throws Problem if it is meant as a reply and cannot be read, since no other will come
   */
  static Optional<Value> parse(String text) {
    try {
      return Optional.of(Json.parse(text))
          .filter(m -> m.get("jsonrpc").isPresent() || (m.get("id").isPresent() && isReply(m)));
    } catch (Problem notJson) {
      if (looksLikeAReply(text)) {
        throw new Problem("the server's reply cannot be read: " + Json.flawIn(notJson), notJson);
      }
      return Optional.empty();
    } catch (OutOfMemoryError e) {
      throw Problem.tooLarge("the server's message", e);
    }
  }

  /** An error about a request that the server could not read carries no id. */
  static boolean answers(Value message, Value request) {
    Value id = message.get("id").or(Value.textOrNull(null));
    return isReply(message)
        && (id.equals(request.get("id"))
            || (message.get("error").isPresent() && id.equals(Value.textOrNull(null))));
  }

  /** What to send back if {@code message} is a request of the server's own. */
  static Optional<Value> replyTo(Value message) {
    if (method(message).isEmpty() || !message.get("id").isPresent()) {
      return Optional.empty();
    }
    Value reply =
        method(message).equals("ping")
            ? MESSAGE.with("result", Value.table())
            : error(METHOD_NOT_FOUND, "Method not found");
    return Optional.of(reply.with("id", message.get("id")));
  }

  private static boolean looksLikeAReply(String text) {
    return text.stripLeading().startsWith("{")
        && text.contains("\"jsonrpc\"")
        && text.contains("\"id\"")
        && (text.contains("\"result\"") || text.contains("\"error\""));
  }

  private static boolean isReply(Value message) {
    return message.get("result").isPresent() || message.get("error").isPresent();
  }
}

package dev.mcpswap.server.probe;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A result of the newer generation that lacks what the specification asks of it.
 *
 * @param fields those that are missing, or have a value that they cannot have
 */
public record ResultFlaw(String method, List<String> fields) {
  static Optional<ResultFlaw> in(String method, Value result) {
    List<String> fields = new ArrayList<>();
    if (result.get("resultType").string().isEmpty()) {
      fields.add("resultType");
    }
    if (method.equals(Message.DISCOVER) || method.endsWith("/list")) {
      if (result.get("ttlMs").whole().filter(millis -> millis >= 0).isEmpty()) {
        fields.add("ttlMs");
      }
      if (!Regex.matches(result.get("cacheScope").string().orElse(""), "public|private")) {
        fields.add("cacheScope");
      }
    }
    return fields.isEmpty() ? Optional.empty() : Optional.of(new ResultFlaw(method, fields));
  }

  public boolean isOfDiscovery() {
    return method.equals(Message.DISCOVER);
  }

  public String sentence() {
    return "the server's answer to "
        + method
        + " has no valid "
        + String.join(", ", fields)
        + ", which MCP "
        + Connection.MODERN
        + " requires";
  }
}

package dev.mcpswap.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The headers in which the newer generation repeats parts of a request, for proxies to route by.
 */
final class MirroredHeaders {
  private static final String MARK = "x-mcp-header";
  private static final String TOKEN = "[\\w!#$%&'*+.^`|~-]+";
  private static final String WRAPPED = "=?base64?%s?=";

  /** The keywords whose values are data, and so hold no marks. */
  private static final Set<String> NO_SCHEMAS = Set.of("default", "const", "enum", "examples");

  /** For each tool, the inputs that it has marked, by the names of their headers. */
  private final Map<String, Map<String, KeyPath>> marks = new ConcurrentHashMap<>();

  Map<String, String> of(Message request) {
    Map<String, String> headers = new LinkedHashMap<>(Map.of("Mcp-Method", request.method()));
    Value params = request.params();
    Optional<String> name =
        params.get("name").or(params.get("uri")).or(params.get("taskId")).string();
    name.ifPresent(text -> headers.put("Mcp-Name", encoded(text)));
    if (request.is("tools/call")) {
      marks
          .getOrDefault(name.orElse(""), Map.of())
          .forEach(
              (header, input) -> {
                Value value = params.get("arguments").at(input);
                if (value instanceof Value.Text text) {
                  headers.put("Mcp-Param-" + header, encoded(text.text()));
                } else if (value instanceof Value.Literal literal
                    && !literal.spelling().equals("null")) {
                  headers.put("Mcp-Param-" + header, literal.spelling());
                }
              });
    }
    return headers;
  }

  /** Notes the marks in a page of tools, and returns it without the tools that nobody may call. */
  Message learn(Message page, Consumer<String> remark) {
    List<Value> valid = new ArrayList<>();
    List<Value> tools = page.result().get("tools").items();
    for (Value tool : tools) {
      String name = tool.get("name").string().orElse("");
      Map<String, KeyPath> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      if (collect(tool.get("inputSchema"), KeyPath.ROOT, own)) {
        marks.put(name, own);
        valid.add(tool);
      } else {
        remark.accept(
            "the tool "
                + name
                + " is left out, as agents do over HTTP: each "
                + MARK
                + " must be a distinct header name, on a plain input that is reached through"
                + " `properties` alone");
      }
    }
    return valid.size() == tools.size()
        ? page
        : page.with(KeyPath.of("result", "tools"), Value.array(valid));
  }

  /** Returns whether all marks in the schema of the input at {@code path} are valid. */
  private static boolean collect(Value schema, KeyPath path, Map<String, KeyPath> found) {
    if (schema.get(MARK).isPresent()) {
      String header = schema.get(MARK).string().orElse("");
      // The specification has no numbers here, but the official SDK takes them.
      boolean isPlain =
          Regex.matches(schema.get("type").string().orElse(""), "string|integer|number|boolean");
      if (!isPlain || !Regex.matches(header, TOKEN) || found.put(header, path) != null) {
        return false;
      }
    }
    Value properties = schema.get("properties");
    return !holdsAMark(schema.with("properties", Value.ABSENT).with(MARK, Value.ABSENT))
        && properties.members().keySet().stream()
            .allMatch(name -> collect(properties.get(name), path.child(name), found));
  }

  private static boolean holdsAMark(Value value) {
    return value.get(MARK) instanceof Value.Text
        || value.items().stream().anyMatch(MirroredHeaders::holdsAMark)
        || value.members().keySet().stream()
            .anyMatch(key -> !NO_SCHEMAS.contains(key) && holdsAMark(value.get(key)));
  }

  private static String encoded(String text) {
    boolean isSafe =
        Regex.matches(text, "[!-~]([ -~]*[!-~])?") && !Regex.matches(text, "=\\?base64\\?.*\\?=");
    return isSafe
        ? text
        : WRAPPED.formatted(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
  }
}

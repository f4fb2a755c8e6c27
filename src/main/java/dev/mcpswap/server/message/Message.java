package dev.mcpswap.server.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.Optional;

/**
 * One line of the protocol, as it came and as it reads.
 *
 * @param line with its line end. This is what is passed on, unless the message has to change
 * @param json absent if the line is not JSON
 * @param arrived by {@link System#nanoTime}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Message(byte[] line, Value json, long arrived) {
  public static final int MAX_BYTES = 64 << 20;
  public static final String TOO_LONG = "a message of over 64 MiB";

  public static final String INITIALIZE = "initialize";
  public static final String INITIALIZED = "notifications/initialized";
  public static final String DISCOVER = "server/discover";
  public static final String LISTEN = "subscriptions/listen";
  public static final String CANCELLED = "notifications/cancelled";

  /** The key in {@code _meta} under which the newer generation names its revision. */
  public static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";

  private static final Value EMPTY = Value.table().with("jsonrpc", "2.0");
  private static final int INTERNAL_ERROR = -32603;

  public static Message read(byte[] line) {
    long now = System.nanoTime();
    return new Message(line, Json.parseOrAbsent(new String(line, UTF_8)), now);
  }

  public static Message of(Value json) {
    return new Message((Json.compact(json) + "\n").getBytes(UTF_8), json, System.nanoTime());
  }

  public static Message notification(String method, Value params) {
    return request(Value.ABSENT, method, params);
  }

  public static Message request(Value id, String method, Value params) {
    return of(EMPTY.with("id", id).with("method", method).with("params", params));
  }

  public Value id() {
    return json.get("id");
  }

  public String method() {
    return json.get("method").string().orElse("");
  }

  public Value params() {
    return json.get("params");
  }

  public Value result() {
    return json.get("result");
  }

  public boolean is(String method) {
    return method().equals(method);
  }

  /** Whether it opens a conversation, in either generation. */
  public boolean isOpening() {
    return is(INITIALIZE) || is(DISCOVER);
  }

  /** The revision that it names, as every request of the newer generation does. */
  public Optional<String> modernVersion() {
    return params().get("_meta").get(VERSION_KEY).string();
  }

  public boolean isRequest() {
    return id().isPresent() && !method().isEmpty();
  }

  public boolean isReply() {
    return id().isPresent() && (result().isPresent() || json.get("error").isPresent());
  }

  /**
   * Whether this is the reply to {@code request}. An error about a request that the server could
   * not read carries no id.
   */
  public boolean answers(Message request) {
    Value none = Value.textOrNull(null);
    return (isReply() && id().equals(request.id()))
        || (json.get("error").isPresent() && id().or(none).equals(none));
  }

  /** False for any other line, such as one of a JSON log. */
  public boolean isOfTheProtocol() {
    return json.get("jsonrpc").isPresent() || isReply();
  }

  /** Why this cannot be read, if it is meant as a reply. No other will come in its place. */
  public Optional<Problem> unreadableReply() {
    String text = json.isPresent() ? "" : text();
    if (text.stripLeading().startsWith("{")
        && text.contains("\"jsonrpc\"")
        && text.contains("\"id\"")
        && (text.contains("\"result\"") || text.contains("\"error\""))) {
      try {
        Json.parse(text);
      } catch (Problem notJson) {
        return Optional.of(
            new Problem("the server's reply cannot be read: " + Json.flawIn(notJson), notJson));
      }
    }
    return Optional.empty();
  }

  public String text() {
    return new String(line, UTF_8);
  }

  /** Revision 2025-03-26 allows several messages in one array. */
  public boolean isBatch() {
    return !json.items().isEmpty();
  }

  /** The messages of a batch; of any other, itself. */
  public List<Message> parts() {
    return isBatch()
        ? json.items().stream().map(item -> new Message(of(item).line, item, arrived)).toList()
        : List.of(this);
  }

  /** This message with one value changed; itself, byte for byte, if it has that value already. */
  public Message with(KeyPath path, Value value) {
    return json.at(path).equals(value) ? this : of(json.with(path, value));
  }

  /** A reply to this request. */
  public Message answered(Value result) {
    return of(EMPTY.with("id", id()).with("result", result));
  }

  /** A reply to this request, or to each in this batch, whose text agents hand to their model. */
  public Message refused(Problem why) {
    if (isBatch()) {
      List<Message> requests = parts().stream().filter(Message::isRequest).toList();
      return of(Value.array(requests.stream().map(each -> each.refused(why).json()).toList()));
    }
    return failed(INTERNAL_ERROR, "mcpswap: " + String.join("\n", why.lines()));
  }

  /** An error in reply to this request. */
  public Message failed(int code, String text) {
    Value error = Value.table().with("code", Value.of(code)).with("message", text);
    return of(EMPTY.with("id", id().or(Value.textOrNull(null))).with("error", error));
  }
}

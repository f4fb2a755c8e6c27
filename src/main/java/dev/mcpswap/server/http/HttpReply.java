package dev.mcpswap.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a server has answered to one HTTP request, with its body still to be read. */
final class HttpReply {
  private static final int MAX_QUOTED = 300;
  private static final int INVALID_REQUEST = -32600;
  private static final Value SESSION_NOT_FOUND = Value.of(-32001);

  /** What a transport says. Any other error in reply to the request itself is its handler's. */
  private static final Set<Value> TRANSPORT_ERRORS =
      Set.of(Value.of(-32000), SESSION_NOT_FOUND, Value.of(INVALID_REQUEST));

  private static final String NO_SESSION =
      "(?i)session.?id|session (not found|expired|(has been"
          + " )?terminated)|(invalid|unknown|missing|expired|no( valid)?) (mcp )?session|not"
          + " initiali[sz]ed|expect initiali[sz]e";

  private final HttpRoute.Answer answer;
  private byte @Nullable [] body;

  HttpReply(HttpRoute.Answer answer) {
    this.answer = answer;
  }

  int status() {
    return answer.response().statusCode();
  }

  boolean streams() {
    return status() == 200 && header("Content-Type").orElse("").startsWith("text/event-stream");
  }

  InputStream stream() {
    return answer.response().body();
  }

  Optional<HttpRoute.SessionId> session() {
    return header(HttpRoute.SessionId.HEADER).map(id -> new HttpRoute.SessionId(id, answer.from()));
  }

  /** Whether it rejects a request for its session, or for the lack of one. SDKs differ in how. */
  boolean missesASession() throws IOException {
    return (status() == 400 || status() == 422) && Regex.contains(text(), NO_SESSION);
  }

  /** Whether the request of this id was turned away for its session, and so has not run. */
  boolean saysSessionIsLost(Value id, boolean hadSession) throws IOException {
    if (status() / 100 != 4) {
      return false;
    }
    Message reply = Message.read(bytes());
    Value code = reply.json().get("error").get("code");
    boolean isItsReply = id.isPresent() && reply.id().equals(id);
    if (isItsReply && !TRANSPORT_ERRORS.contains(code)) {
      return false;
    }
    return missesASession()
        || (hadSession
            && (code.equals(SESSION_NOT_FOUND)
                || (status() == 404 && (!isItsReply || Regex.contains(text(), NO_SESSION)))));
  }

  /** Whether it comes from an MCP server's own path, whatever that has made of the request. */
  boolean isOfMcp() throws IOException {
    return streams() || missesASession() || Message.read(bytes()).isOfTheProtocol();
  }

  boolean deniesAccess() {
    return status() == 401 || status() == 403;
  }

  /** Throws if the server does not let this client in. */
  void requireAccess() throws IOException {
    if (!deniesAccess()) {
      return;
    }
    String elsewhere =
        answer.hadCredentials()
            ? ""
            : "; it redirects to "
                + answer.from().getScheme()
                + "://"
                + answer.from().getHost()
                + ":"
                + HttpRoute.port(answer.from())
                + ", where no header follows";
    String words =
        "(HTTP "
            + status()
            + quoted(header("WWW-Authenticate").orElse("") + " " + ownWords())
            + ")"
            + elsewhere;
    throw status() == 401
        ? new NoAnswer(NoAnswer.Cause.NEEDS_SIGN_IN, "reachable, needs sign-in " + words)
        : new NoAnswer(NoAnswer.Cause.FORBIDDEN, "the server forbids the request " + words);
  }

  /**
   * The body as the reply to {@code request}, whatever id it names. A refusal in any form becomes
   * an error reply, so that the other generation is tried next.
   */
  Message replyTo(Message request) throws IOException {
    Optional<Message> reply =
        messageIn(bytes())
            .map(found -> found.with(KeyPath.of("id"), request.id()))
            .filter(Message::isReply);
    if (reply.isPresent()) {
      return reply.get();
    }
    String refusal = "HTTP " + status() + " with no MCP message" + quoted(ownWords());
    if (status() >= 500) {
      throw new Problem(
          "the server answers " + refusal + (request.isOpening() ? "" : HttpLink.NOT_REPEATED));
    }
    return request.failed(INVALID_REQUEST, refusal + "; is this the server's URL?");
  }

  /** The message in a body or an event, on one line. JSON has line ends only between its tokens. */
  static Optional<Message> messageIn(byte[] bytes) {
    String line = new String(bytes, UTF_8).strip().replace('\n', ' ').replace('\r', ' ');
    Message message = Message.read((line + "\n").getBytes(UTF_8));
    Optional<Problem> unreadable = message.unreadableReply();
    if (unreadable.isPresent()) {
      throw unreadable.get();
    }
    return Optional.of(message).filter(Message::isOfTheProtocol);
  }

  void close() {
    try {
      stream().close();
    } catch (IOException e) {
      // It was being given up anyway.
    }
  }

  /** Reads the body to its end, which lets the connection be used again. */
  byte[] bytes() throws IOException {
    if (body == null) {
      body = stream().readNBytes(Message.MAX_BYTES + 1);
      EventStream.checkSize(body.length);
    }
    return body;
  }

  private String text() throws IOException {
    return new String(bytes(), UTF_8);
  }

  /** What a body says that is no page. A long one is left out, since a cut could halve a secret. */
  private String ownWords() throws IOException {
    String words = Message.read(bytes()).json().get("error").get("message").string().orElse(text());
    return words.length() > MAX_QUOTED || words.stripLeading().startsWith("<") ? "" : words;
  }

  private static String quoted(String words) {
    return words.isBlank() ? "" : ": " + words.strip().replaceAll("\\s+", " ");
  }

  private Optional<String> header(String name) {
    return answer.response().headers().firstValue(name);
  }
}

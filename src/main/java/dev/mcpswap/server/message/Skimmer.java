package dev.mcpswap.server.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Finds the id and the method in a line that cannot be parsed, or is too long to be kept. */
public final class Skimmer extends OutputStream {
  private static final int MAX_TOKEN = 256;
  private static final String LITERAL = "true|false|null|-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?";

  private final Consumer<Message> whenClosed;
  private final ByteArrayOutputStream token = new ByteArrayOutputStream();
  private final StringBuilder bare = new StringBuilder();
  private Value found = Value.table().with("jsonrpc", "2.0");
  private String key = "";
  private int depth;
  private boolean inString;
  private boolean escaped;
  private boolean malformed;

  /** Takes what is to get the {@link #outline} of all that was written. */
  public Skimmer(Consumer<Message> whenClosed) {
    this.whenClosed = whenClosed;
  }

  public static Skimmer of(byte[] line) {
    Skimmer skimmer = new Skimmer(any -> {});
    for (byte each : line) {
      skimmer.write(each);
    }
    return skimmer;
  }

  /** A message with nothing but the id and the method, as far as the line has them. */
  public Message outline() {
    return Message.of(found);
  }

  /**
   * Whether an agent could read it all the same, as it can JSON that is only nested too deeply for
   * mcpswap.
   */
  public boolean looksLikeJson() {
    return !malformed && depth == 0 && !inString;
  }

  @Override
  public void write(int b) {
    if (inString) {
      keep(b);
      inString = escaped || b != '"';
      escaped = !escaped && b == '\\';
    } else if ("{}[]:,\" \t\r\n".indexOf(b) < 0) {
      keep(b);
      bare.append(bare.length() < MAX_TOKEN ? String.valueOf((char) (b & 0xFF)) : "");
    } else {
      malformed |= !bare.isEmpty() && !Regex.matches(bare.toString(), LITERAL);
      bare.setLength(0);
      punctuation(b);
    }
  }

  @Override
  public void close() {
    whenClosed.accept(outline());
  }

  private void punctuation(int b) {
    if (b == '"') {
      inString = true;
      keep(b);
    } else if (depth == 1 && (b == ':' || b == ',' || b == '}')) {
      Value value = Json.parseOrAbsent(token.toString(UTF_8));
      found =
          b != ':' && (key.equals("id") || key.equals("method")) ? found.with(key, value) : found;
      key = b == ':' ? value.string().orElse("") : "";
      token.reset();
    }
    depth += b == '{' || b == '[' ? 1 : b == '}' || b == ']' ? -1 : 0;
  }

  private void keep(int b) {
    if (depth == 1 && token.size() < MAX_TOKEN) {
      token.write(b);
    }
  }
}

package dev.mcpswap.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.server.message.Message;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the data of server-sent events, over as many connections as the stream takes. */
final class EventStream {
  private InputStream in;
  private boolean afterCarriageReturn;
  private String lastId = "";
  private long retryMillis = 1000;

  EventStream(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** The event after which the stream can be resumed; empty if the server has named none. */
  String lastId() {
    return lastId;
  }

  /** How long the server wants to be left alone before that. */
  long retryMillis() {
    return retryMillis;
  }

  void continueWith(InputStream next) {
    in = new BufferedInputStream(next);
    afterCarriageReturn = false;
  }

  /**
   * The data of the next event that has any; empty once the connection has ended or broken. An
   * event that is cut off does not count, and nor does its id.
   */
  Optional<String> next() {
    StringBuilder data = new StringBuilder();
    String id = lastId;
    try {
      for (String line = readLine(); line != null; line = readLine()) {
        if (line.startsWith("data:")) {
          data.append(line, "data:".length(), line.length()).append('\n');
          checkSize(data.length());
        } else if (line.startsWith("id:")) {
          id = line.substring("id:".length()).strip();
        } else if (Regex.matches(line, "retry: ?\\d{1,18}")) {
          retryMillis = Long.parseLong(line.substring("retry:".length()).strip());
        } else if (line.isEmpty()) {
          lastId = id;
          if (!data.toString().isBlank()) {
            return Optional.of(data.toString());
          }
          data.setLength(0);
        }
      }
    } catch (IOException broken) {
      // The caller does the same as when the server hangs up.
    }
    return Optional.empty();
  }

  static void checkSize(int size) {
    if (size > Message.MAX_BYTES) {
      throw new Problem("the server sent " + Message.TOO_LONG);
    }
  }

  /** A line ends in CR, LF or both. */
  private @Nullable String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = in.read(); b >= 0; b = in.read()) {
      boolean secondHalf = b == '\n' && afterCarriageReturn;
      afterCarriageReturn = b == '\r';
      if (b != '\n' && b != '\r') {
        line.write(b);
        checkSize(line.size());
      } else if (!secondHalf) {
        return line.toString(UTF_8);
      }
    }
    return null;
  }
}

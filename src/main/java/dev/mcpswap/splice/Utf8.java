package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Checks that a file is UTF-8, and turns byte offsets into what an editor shows. */
public final class Utf8 {
  private Utf8() {}

  /** The length of the byte order mark that {@code bytes} start with: 3 or 0. */
  public static int markLength(byte[] bytes) {
    return startsWith(bytes, 0xEF, 0xBB, 0xBF) ? 3 : 0;
  }

  public static void check(byte[] bytes) {
    boolean wide =
        startsWith(bytes, 0xFF, 0xFE)
            || startsWith(bytes, 0xFE, 0xFF)
            || (bytes.length > 1 && (bytes[0] == 0) != (bytes[1] == 0))
            || (bytes.length > 3 && startsWith(bytes, 0, 0) && bytes[3] != 0);
    if (wide) {
      throw new Problem("the file is UTF-16 or UTF-32 text; save it as UTF-8 and try again");
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer discarded = CharBuffer.allocate(8192);
    CoderResult result;
    do {
      result = decoder.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw Document.syntaxError(
          bytes, in.position(), "not valid UTF-8 (was it saved in another encoding?)");
    }
  }

  public static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  public record Position(int line, int column) {}

  public static Position positionOf(byte[] bytes, int offset) {
    int line = 1;
    int column = 1;
    for (int i = markLength(bytes); i < Math.min(offset, bytes.length); i++) {
      if (bytes[i] == '\n') {
        line++;
        column = 1;
      } else if (!isContinuation(bytes[i])) {
        column++;
      }
    }
    return new Position(line, column);
  }

  private static boolean startsWith(byte[] bytes, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i >= bytes.length || bytes[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}

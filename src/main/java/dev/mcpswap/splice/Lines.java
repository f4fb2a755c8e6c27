package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Blanks, indentation and line ends around an offset, in any format. */
public final class Lines {
  private Lines() {}

  public static int skipBlanks(byte[] bytes, int from) {
    int i = from;
    while (i < bytes.length && isBlank(bytes[i])) {
      i++;
    }
    return i;
  }

  public static int skipBlanksBack(byte[] bytes, int from) {
    int i = from;
    while (i > 0 && isBlank(bytes[i - 1])) {
      i--;
    }
    return i;
  }

  public static boolean startsLine(byte[] bytes, int offset) {
    int blanks = skipBlanksBack(bytes, offset);
    return blanks > 0 && isLineEnd(bytes[blanks - 1]);
  }

  public static boolean spansLines(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      if (isLineEnd(bytes[i])) {
        return true;
      }
    }
    return false;
  }

  /** The blanks that the line holding {@code offset} starts with. */
  public static String indentAt(byte[] bytes, int offset) {
    int start = start(bytes, offset);
    return new String(bytes, start, skipBlanks(bytes, start) - start, UTF_8);
  }

  /** The offset at which the line that holds {@code offset} starts, after any byte order mark. */
  public static int start(byte[] bytes, int offset) {
    int i = offset;
    while (i > Utf8.markLength(bytes) && !isLineEnd(bytes[i - 1])) {
      i--;
    }
    return i;
  }

  /** The offset of the next line end, or of the text's end. */
  public static int end(byte[] bytes, int offset) {
    int i = offset;
    while (i < bytes.length && !isLineEnd(bytes[i])) {
      i++;
    }
    return i;
  }

  /** How the first line ends; a line feed if it does not. */
  public static String lineEnding(byte[] bytes) {
    int second = next(bytes, 0);
    return second > 1 && bytes[second - 2] == '\r' && bytes[second - 1] == '\n' ? "\r\n" : "\n";
  }

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  public static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }

  /** The offset at which the line after the one holding {@code offset} starts. */
  public static int next(byte[] bytes, int offset) {
    int i = offset;
    while (i < bytes.length && bytes[i] != '\n') {
      i++;
    }
    return Math.min(i + 1, bytes.length);
  }
}

package dev.mcpswap.splice.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.splice.Lines;
import java.util.ArrayList;
import java.util.List;

/** Finds what a parser passes over in valid JSON: its comments and commas. */
final class JsonTrivia {
  private JsonTrivia() {}

  /** The offset after the string whose opening quote is at {@code quote}. */
  static int endOfString(byte[] bytes, int quote) {
    int i = quote + 1;
    while (i < bytes.length && bytes[i] != bytes[quote]) {
      i += bytes[i] == '\\' ? 2 : 1;
    }
    return i + 1;
  }

  /** The offset after the number or keyword that starts at {@code start}. */
  static int endOfLiteral(byte[] bytes, int start) {
    int i = start;
    while (i < bytes.length && bytes[i] > ' ' && ",/]}".indexOf(bytes[i]) < 0) {
      i++;
    }
    return i;
  }

  /** Whether the string at {@code quote} holds an opening brace that is not an escape. */
  static boolean spellsBrace(byte[] bytes, int quote) {
    int end = endOfString(bytes, quote);
    for (int i = quote; i < end; i++) {
      if (bytes[i] == '{') {
        return true;
      }
    }
    return false;
  }

  static List<String> comments(byte[] bytes, int start, int end) {
    List<String> comments = new ArrayList<>();
    int i = start;
    while (i < end) {
      if (bytes[i] == '/') {
        int after = endOfComment(bytes, i);
        comments.add(new String(bytes, i, after - i, UTF_8));
        i = after;
      } else {
        i = isQuote(bytes[i]) ? endOfString(bytes, i) : i + 1;
      }
    }
    return comments;
  }

  static boolean holdsTrailingComma(byte[] bytes) {
    byte previous = 0;
    int i = 0;
    while (i < bytes.length) {
      byte b = bytes[i];
      if (previous == ',' && (b == '}' || b == ']')) {
        return true;
      }
      previous = b == '/' || Lines.isBlank(b) || Lines.isLineEnd(b) ? previous : b;
      i = b == '/' ? endOfComment(bytes, i) : isQuote(b) ? endOfString(bytes, i) : i + 1;
    }
    return false;
  }

  /** The offset of the comma after the value that ends at {@code valueEnd}, or -1. */
  static int commaAfter(byte[] bytes, int valueEnd) {
    int i = valueEnd;
    // The bytes of JSON5's further spaces are negative.
    while (bytes[i] <= ' ' || bytes[i] == '/') {
      i = bytes[i] == '/' ? endOfComment(bytes, i) : i + 1;
    }
    return bytes[i] == ',' ? i : -1;
  }

  /** The offset after the last comma or comment between a value and {@code close}. */
  static int endOfContent(byte[] bytes, int valueEnd, int close) {
    int end = valueEnd;
    int i = valueEnd;
    while (i < close) {
      boolean content = bytes[i] == '/' || bytes[i] == ',';
      i = bytes[i] == '/' ? endOfComment(bytes, i) : i + 1;
      end = content ? i : end;
    }
    return end;
  }

  /** Only JSON5 has a single quote outside its strings and comments. */
  private static boolean isQuote(byte b) {
    return b == '"' || b == '\'';
  }

  private static int endOfComment(byte[] bytes, int slash) {
    int i = slash + 2;
    if (bytes[slash + 1] == '/') {
      return Lines.end(bytes, i);
    }
    while (bytes[i] != '*' || bytes[i + 1] != '/') {
      i++;
    }
    return i + 2;
  }
}

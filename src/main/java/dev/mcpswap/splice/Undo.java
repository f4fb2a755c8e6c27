package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The stretch of text that an edit wrote, and what stood there before. Values alone cannot bring
 * back the order of keys or the kind of quotes; this can, as long as nobody touched the stretch.
 */
public record Undo(String written, String original) {
  public static final Undo NONE = new Undo("", "");

  /** Unchanged text kept on both sides, so that a short stretch is still found only once. */
  private static final int CONTEXT = 16;

  private static final int MAX_BYTES = 64 * 1024;

  public static Undo between(byte[] before, byte[] after) {
    SharedEnds same = SharedEnds.of(before, after);
    if (same.head() == Math.max(before.length, after.length)) {
      return NONE;
    }
    int start = Math.max(0, same.head() - CONTEXT);
    while (start > 0 && Utf8.isContinuation(after[start])) {
      start--;
    }
    int tail = Math.max(0, same.tail() - CONTEXT);
    while (tail > 0 && Utf8.isContinuation(after[after.length - tail])) {
      tail--;
    }
    if (Math.max(before.length, after.length) - tail - start > MAX_BYTES) {
      return NONE;
    }
    return new Undo(
        new String(after, start, after.length - tail - start, UTF_8),
        new String(before, start, before.length - tail - start, UTF_8));
  }

  /** The text with the edit taken back, if the written stretch stands in it exactly once. */
  public Optional<byte[]> applyTo(byte[] bytes) {
    byte[] wanted = written.getBytes(UTF_8);
    int at = wanted.length == 0 ? -1 : indexOf(bytes, wanted, 0);
    if (at < 0 || indexOf(bytes, wanted, at + 1) >= 0) {
      return Optional.empty();
    }
    Replacement back = new Replacement(at, at + wanted.length, original);
    return Optional.of(Replacement.applyAll(bytes, List.of(back)));
  }

  /** Horspool's search, which looks at only a fraction of a large file. */
  private static int indexOf(byte[] bytes, byte[] wanted, int from) {
    int length = wanted.length;
    int[] skip = new int[256];
    Arrays.fill(skip, length);
    for (int i = 0; i < length - 1; i++) {
      skip[wanted[i] & 0xFF] = length - 1 - i;
    }
    for (int at = from; at + length <= bytes.length; at += skip[bytes[at + length - 1] & 0xFF]) {
      if (bytes[at] == wanted[0] && Arrays.equals(bytes, at, at + length, wanted, 0, length)) {
        return at;
      }
    }
    return -1;
  }
}

package dev.mcpswap.plan;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** SHA-256 digests, in hexadecimal. */
public final class Digests {
  /** Below this, a second thread costs more than it saves. */
  private static final int WORTH_A_THREAD = 1 << 20;

  private Digests() {}

  public static String of(byte[] bytes) {
    return finish(start(), bytes, 0);
  }

  /**
   * The digests of a text and of an edit of it. One after the other, they would take half the time
   * of a large swap, so what the two start with is hashed once, and the rest side by side.
   */
  static List<String> ofBoth(byte[] one, byte[] other) {
    int mismatch = Arrays.mismatch(one, other);
    int common = mismatch < 0 ? one.length : mismatch;
    MessageDigest first = start();
    first.update(one, 0, common);
    MessageDigest second = copy(first);
    if (other.length - common < WORTH_A_THREAD) {
      return List.of(finish(first, one, common), finish(second, other, common));
    }
    CompletableFuture<String> ofOther =
        CompletableFuture.supplyAsync(() -> finish(second, other, common));
    return List.of(finish(first, one, common), ofOther.join());
  }

  private static String finish(MessageDigest digest, byte[] bytes, int from) {
    digest.update(bytes, from, bytes.length - from);
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  private static MessageDigest copy(MessageDigest digest) {
    try {
      return (MessageDigest) digest.clone();
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("the JDK's SHA-256 can be cloned", e);
    }
  }
}

package dev.mcpswap.config.ledger;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * The SHA-256 digest of a text. Hashing is the slowest part of a swap in a large config, so this
 * keeps the hash's state on the way, and an edit is hashed only from where it differs.
 */
public final class Digest {
  private static final int STEP = 1 << 20;

  /** The states after none, one, two and more whole steps. */
  private final List<MessageDigest> states;

  private final String hex;

  private Digest(byte[] bytes, List<MessageDigest> known) {
    states = new ArrayList<>(known);
    MessageDigest state = copy(known.get(known.size() - 1));
    int at = (known.size() - 1) * STEP;
    for (; bytes.length - at >= STEP; at += STEP) {
      state.update(bytes, at, STEP);
      states.add(copy(state));
    }
    state.update(bytes, at, bytes.length - at);
    hex = HexFormat.of().formatHex(state.digest());
  }

  public static Digest of(byte[] bytes) {
    try {
      return new Digest(bytes, List.of(MessageDigest.getInstance("SHA-256")));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** The digest of {@code edited}, where this is that of {@code bytes}. */
  Digest afterEdit(byte[] bytes, byte[] edited) {
    int common = Arrays.mismatch(bytes, edited);
    return common < 0 ? this : new Digest(edited, states.subList(0, common / STEP + 1));
  }

  public String hex() {
    return hex;
  }

  private static MessageDigest copy(MessageDigest state) {
    try {
      return (MessageDigest) state.clone();
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("the JDK's SHA-256 can be cloned", e);
    }
  }
}

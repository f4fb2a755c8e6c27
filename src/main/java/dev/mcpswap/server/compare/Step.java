package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;

/**
 * Two parts of schemas that are still to be compared.
 *
 * @param certain false where something beside them may take what they refuse
 */
record Step(String path, Value before, Value after, boolean certain) {
  /** A chain of references can be as long as the schema. */
  private static final int MAX_PATH = 200;

  Step into(String more, Value was, Value is) {
    String full = path.isEmpty() && more.startsWith(".") ? more.substring(1) : path + more;
    int excess = full.length() - Math.max(MAX_PATH, more.length());
    return new Step(excess > 0 ? "..." + full.substring(excess) : full, was, is, certain);
  }

  Step doubted(boolean inDoubt) {
    return new Step(path, before, after, certain && !inDoubt);
  }
}

package dev.mcpswap.splice.yaml;

import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Map;

/**
 * A value, and where it stands in the text.
 *
 * @param value absent for a key that has nothing after it
 * @param start of a collection in brackets, the opening one; of a block one, its first key or dash
 * @param end the offset after its last character, so before any comment that follows
 * @param linked whether it has an anchor, or is an alias
 * @param holdsLink whether that is true of it or of anything in it
 * @param size how many values it stands for, once its aliases are followed
 * @param height how deep those nest
 */
record YamlNode(
    Value value,
    Style style,
    int start,
    int end,
    Map<String, Member> members,
    List<YamlNode> items,
    boolean linked,
    boolean holdsLink,
    long size,
    int height) {

  /** How a node is written. */
  enum Style {
    PLAIN,
    QUOTED,
    /** On lines of its own, or after {@code |} or {@code >}. */
    BLOCK,
    /** In brackets or braces. */
    FLOW
  }

  /**
   * One key and its value.
   *
   * @param colonEnd the offset after the colon; after the key if there is none
   */
  record Member(String key, int start, int colonEnd, YamlNode node) {
    int end() {
      return node.value().isPresent() ? node.end() : colonEnd;
    }
  }

  boolean isMap() {
    return value instanceof Value.Table;
  }

  /** The alias of this node that stands from {@code from} up to {@code to}. */
  YamlNode aliasAt(int from, int to) {
    return new YamlNode(
        value, Style.PLAIN, from, to, Map.of(), List.of(), true, true, size, height);
  }
}

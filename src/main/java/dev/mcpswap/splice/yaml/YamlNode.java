package dev.mcpswap.splice.yaml;

import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Map;

/**
 * A value, and where it stands in the text.
 *
 * @param value with the members that a map takes from others; absent only for a text without any
 * @param start of a collection in brackets, the opening one; of a block one, its first key or dash
 * @param end the offset after its last character, so before any comment that follows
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
    long size,
    int height) {

  /** How a node is written. */
  enum Style {
    PLAIN,
    QUOTED,
    /** On lines of its own, or after {@code |} or {@code >}. */
    BLOCK,
    /** In brackets or braces. */
    FLOW,
    ALIAS,
    /** Not written at all. */
    NOTHING
  }

  /**
   * One key and its value.
   *
   * @param colonEnd the offset after the colon; after the key if there is none
   */
  record Member(String key, YamlNode name, int start, int colonEnd, YamlNode node) {
    int end() {
      return node.style() == Style.NOTHING ? colonEnd : node.end();
    }
  }

  /** Whether a map is written here. */
  boolean isMap() {
    return value instanceof Value.Table && style != Style.ALIAS;
  }

  /** The alias of this node that stands from {@code from} up to {@code to}. */
  YamlNode aliasAt(int from, int to) {
    return new YamlNode(value, Style.ALIAS, from, to, Map.of(), List.of(), size, height);
  }
}

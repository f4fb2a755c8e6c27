package dev.mcpswap.splice.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.splice.Lines;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;

/**
 * A YAML text with the places of its values and comments.
 *
 * @param root absent as a value if the text holds none
 * @param comments the offset of each {@code #} that starts one
 * @param aliased the nodes that an alias stands for, by their identity
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record YamlOutline(
    byte[] bytes, YamlNode root, NavigableSet<Integer> comments, Set<YamlNode> aliased) {
  /** Whether an alias stands for {@code node}, so that an edit of it would show elsewhere too. */
  boolean isShared(YamlNode node) {
    return aliased.contains(node);
  }

  boolean holdsShared(YamlNode node) {
    return !aliased.isEmpty()
        && (isShared(node)
            || node.items().stream().anyMatch(this::holdsShared)
            || node.members().values().stream()
                .anyMatch(member -> isShared(member.name()) || holdsShared(member.node())));
  }

  /** The comments that start from {@code start} up to {@code end}. */
  List<String> commentsIn(int start, int end) {
    return comments.subSet(start, end).stream()
        .map(at -> new String(bytes, at, Lines.end(bytes, at) - at, UTF_8))
        .toList();
  }

  /** Where a member starts whose key is at {@code key}: there, or at a question mark before it. */
  static int keyStart(byte[] bytes, int key) {
    int before = Lines.skipBlanksBack(bytes, key);
    return before > 0 && before < key && bytes[before - 1] == '?' ? before - 1 : key;
  }

  /** The offset of {@code sign}, if nothing but space and comments leads up to it; else -1. */
  static int next(byte[] bytes, int from, char sign) {
    int i = from;
    while (i < bytes.length && " \t\r\n#".indexOf(bytes[i]) >= 0) {
      i = bytes[i] == '#' ? Lines.end(bytes, i) : i + 1;
    }
    return i < bytes.length && bytes[i] == sign ? i : -1;
  }
}

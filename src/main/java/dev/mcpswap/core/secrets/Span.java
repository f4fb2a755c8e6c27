package dev.mcpswap.core.secrets;

import java.util.regex.MatchResult;

/**
 * Where a secret stands in a text.
 *
 * @param name the variable, flag or key whose value it is, or else what kind of secret it is
 */
record Span(String name, int start, int end) {
  /** The first group of the match. */
  static Span of(String name, MatchResult match) {
    return new Span(name, match.start(1), match.end(1));
  }

  Span shifted(int by) {
    return new Span(name, start + by, end + by);
  }

  String in(String text) {
    return text.substring(start, end);
  }
}

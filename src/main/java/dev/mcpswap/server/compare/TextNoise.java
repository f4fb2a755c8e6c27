package dev.mcpswap.server.compare;

import dev.mcpswap.splice.SharedEnds;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells which words of a line change from run to run, such as a time or an id. */
final class TextNoise {
  /** A time, a path or an id is one word, since any part of it may be the same by chance. */
  private static final Pattern WORD = Pattern.compile("[^\\s\"',;|?&()\\[\\]{}<>]++|\\s++|.");

  private TextNoise() {}

  /** Whether {@code other} differs from {@code first} only where {@code second} does. */
  static boolean explains(String first, String second, String other) {
    if (first.equals(second) || first.equals(other)) {
      return first.equals(other);
    }
    List<String> one = words(first);
    List<String> two = words(second);
    List<String> found = words(other);
    if (one.size() == two.size()) {
      return found.size() == one.size()
          && IntStream.range(0, one.size())
              .allMatch(i -> !one.get(i).equals(two.get(i)) || one.get(i).equals(found.get(i)));
    }
    SharedEnds steady = SharedEnds.of(one, two);
    return found.size() >= steady.head() + steady.tail()
        && one.subList(0, steady.head()).equals(found.subList(0, steady.head()))
        && one.subList(one.size() - steady.tail(), one.size())
            .equals(found.subList(found.size() - steady.tail(), found.size()));
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(MatchResult::group).toList();
  }
}

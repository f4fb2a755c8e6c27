package dev.mcpswap.command.observe;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.splice.json.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/**
 * All the text that a model got for one call. Agents wrap, join, indent and escape what they pass
 * on, so white space and JSON's escapes do not count.
 */
final class ReceivedText {
  /** A stretch of this length is taken not to occur by chance. */
  private static final int ANCHOR = 24;

  private final String all;

  ReceivedText(ModelResult result) {
    all =
        bare(
            result.content().stream()
                .flatMap(block -> block.get("text").string().stream())
                .collect(Collectors.joining()));
  }

  /** The share of {@code sent} that is in it, from 0 to 1. Agents keep a start, an end or both. */
  double shareOf(String sent) {
    String text = bare(sent);
    if (text.length() <= ANCHOR) {
      return all.contains(text) ? 1 : 0;
    }
    int kept = longestStart(text, all);
    if (kept < text.length()) {
      kept += longestStart(reversed(text.substring(kept)), reversed(all));
    }
    return (double) kept / text.length();
  }

  /** The same for JSON, whose keys an agent may have sorted. */
  double shareOf(Value sent) {
    return Math.max(shareOf(Json.compact(sent)), shareOf(Json.compact(sorted(sent))));
  }

  private static int longestStart(String text, String within) {
    if (text.length() < ANCHOR) {
      return 0;
    }
    String anchor = text.substring(0, ANCHOR);
    int longest = 0;
    int at = within.indexOf(anchor);
    while (at >= 0) {
      int length = ANCHOR;
      while (length < text.length()
          && at + length < within.length()
          && text.charAt(length) == within.charAt(at + length)) {
        length++;
      }
      longest = Math.max(longest, length);
      at = within.indexOf(anchor, at + length);
    }
    return longest;
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static String bare(String text) {
    String decoded =
        Regex.of("\\\\++u(\\p{XDigit}{4})")
            .matcher(text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    return Regex.of("\\\\++[bfnrt]?|[\\s\\p{Cntrl}]++").matcher(decoded).replaceAll("");
  }

  private static Value sorted(Value value) {
    if (value instanceof Value.Table) {
      Map<String, Value> members = new TreeMap<>(value.members());
      members.replaceAll((key, member) -> sorted(member));
      return new Value.Table(members);
    }
    return value instanceof Value.Array
        ? Value.array(value.items().stream().map(ReceivedText::sorted).toList())
        : value;
  }
}

package dev.mcpswap.command.observe;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All the text that a model got for one call. Agents wrap, join, indent and escape what they pass
 * on, so white space and JSON's escapes do not count.
 */
final class ReceivedText {
  /** A stretch of this length is taken not to occur by chance. */
  private static final int ANCHOR = 24;

  /** A text of up to this length is in any other by chance, so it has to stand alone. */
  private static final int TINY = 3;

  private final List<String> texts;
  private final String all;

  ReceivedText(List<String> texts) {
    this.texts = texts;
    this.all = bare(String.join("", texts));
  }

  /** Each way in which a block or a line of it can be read as a JSON object, by its spelling. */
  Map<String, Value> objects() {
    Map<String, Value> objects = new LinkedHashMap<>();
    texts.stream()
        .flatMap(text -> Stream.concat(Stream.of(text), text.lines()))
        .filter(text -> text.indexOf('{') >= 0 && text.indexOf('{') < text.lastIndexOf('}'))
        .map(text -> text.substring(text.indexOf('{'), text.lastIndexOf('}') + 1))
        .forEach(spelling -> objects.put(spelling, Json.parseOrAbsent(spelling)));
    objects.values().removeIf(value -> !value.isPresent());
    return objects;
  }

  ReceivedText without(String part) {
    return new ReceivedText(
        texts.stream().map(text -> text.replaceFirst(Pattern.quote(part), "")).toList());
  }

  /** The share of {@code sent} that is in it, from 0 to 1. Agents keep a start, an end or both. */
  double shareOf(String sent) {
    String text = bare(sent);
    if (!text.isEmpty() && text.length() <= TINY) {
      Pattern alone = Pattern.compile("(?<![\\w.])" + Pattern.quote(sent.strip()) + "(?!\\.?\\w)");
      return texts.stream().anyMatch(each -> alone.matcher(each).find()) ? 1 : 0;
    } else if (text.length() <= ANCHOR) {
      return all.contains(text) ? 1 : 0;
    }
    return (double) Math.max(bothEnds(text, all), bothEnds(reversed(text), reversed(all)))
        / text.length();
  }

  /** In a text that repeats itself either end fits the other's place, so they may not overlap. */
  private static int bothEnds(String text, String within) {
    Stretch start = longestStart(text, within);
    String after = within.substring(start.at() + start.length());
    return start.length()
        + longestStart(reversed(text.substring(start.length())), reversed(after)).length();
  }

  private record Stretch(int at, int length) {}

  private static Stretch longestStart(String text, String within) {
    Stretch longest = new Stretch(0, 0);
    String anchor = text.substring(0, Math.min(ANCHOR, text.length()));
    int at = text.length() < ANCHOR ? -1 : within.indexOf(anchor);
    while (at >= 0) {
      int length = ANCHOR;
      while (length < text.length()
          && at + length < within.length()
          && text.charAt(length) == within.charAt(at + length)) {
        length++;
      }
      longest = length > longest.length() ? new Stretch(at, length) : longest;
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
}

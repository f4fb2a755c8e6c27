package dev.mcpswap.core;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Regular expressions that are compiled when first used, and only once. {@link String#matches}
 * compiles at every call, and constants compile whether or not a run needs them.
 */
public final class Regex {
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  private Regex() {}

  /** For expressions in the source, not for those made from input. */
  public static Pattern of(String expression) {
    Pattern pattern = COMPILED.get(expression);
    if (pattern == null) {
      pattern = Pattern.compile(expression);
      COMPILED.put(expression, pattern);
    }
    return pattern;
  }

  public static boolean matches(String text, String expression) {
    return of(expression).matcher(text).matches();
  }

  public static boolean contains(String text, String expression) {
    return of(expression).matcher(text).find();
  }

  public static String replaceFirst(String text, String expression, String replacement) {
    return of(expression).matcher(text).replaceFirst(replacement);
  }
}

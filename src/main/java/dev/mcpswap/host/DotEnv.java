package dev.mcpswap.host;

import dev.mcpswap.core.Regex;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** Reads {@code .env} files, in the two dialects that agents use. Other lines are passed over. */
public final class DotEnv {
  /** The name, and the value in single quotes, in double quotes, or bare. */
  private static final String ASSIGNMENT =
      "(?m)^\\h*(?:export\\h+)?([\\w.-]+)\\h*=\\h*(?:'([^']*)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|(.*))";

  /** Without braces, a name ends at an underscore. */
  private static final String ESCAPE_OR_VARIABLE = "\\\\(.)|\\$\\{(\\w+)}|\\$(\\p{Alnum}+)";

  private DotEnv() {}

  /** Values are literal, but for {@code \n} in double quotes; any bare {@code #} ends one. */
  public static Map<String, String> plain(String text) {
    Map<String, String> variables = new HashMap<>();
    for (Matcher line = Regex.of(ASSIGNMENT).matcher(text); line.find(); ) {
      String value = value(line, "#.*");
      variables.put(line.group(1), line.group(3) == null ? value : value.replace("\\n", "\n"));
    }
    return variables;
  }

  /** Outside single quotes, values may use {@code known} variables and those of earlier lines. */
  public static Map<String, String> substituting(String text, Map<String, String> known) {
    Map<String, String> variables = new HashMap<>();
    for (Matcher line = Regex.of(ASSIGNMENT).matcher(text); line.find(); ) {
      String value = value(line, "(^|\\s)#.*");
      if (line.group(2) == null) {
        Matcher uses = Regex.of(ESCAPE_OR_VARIABLE).matcher(value);
        value = uses.replaceAll(use -> Matcher.quoteReplacement(meaning(use, variables, known)));
      }
      variables.put(line.group(1), value);
    }
    return variables;
  }

  private static String value(MatchResult line, String comment) {
    return line.group(4) == null
        ? line.group(line.group(2) == null ? 3 : 2)
        : Regex.replaceFirst(line.group(4), comment, "").strip();
  }

  private static String meaning(
      MatchResult found, Map<String, String> earlier, Map<String, String> known) {
    if (found.group(1) != null) {
      return found.group(1).replace('n', '\n');
    }
    String name = found.group(found.group(2) == null ? 3 : 2);
    return earlier.getOrDefault(name, known.getOrDefault(name, ""));
  }
}

package dev.mcpswap.model;

import java.util.List;
import java.util.regex.Pattern;

/** Spells words so that they can be pasted into a POSIX shell. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./*-]+");

  private Shell() {}

  public static String quote(Object word) {
    String text = word.toString();
    // For reading and pasting on Windows, where cmd knows no single quotes. sh reads it alike.
    if (PathText.hasDrive(text) && !Regex.matches(text, "(?s).*([$`\"%!]|\\\\\\\\).*|.*\\\\")) {
      return '"' + text + '"';
    }
    // A mask is left bare, though any other star would be a wildcard.
    boolean plain = PLAIN.matcher(text).matches() && !text.replace("***", "").contains("*");
    return plain ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return String.join(" ", words.stream().map(Shell::quote).toList());
  }
}

package dev.mcpswap.core;

import java.nio.file.FileSystems;
import java.util.List;
import java.util.regex.Pattern;

/** Spells words so that they can be pasted into a shell. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./*-]+");
  private static final boolean IS_CMD = FileSystems.getDefault().getSeparator().equals("\\");

  private Shell() {}

  /** For the user's own shell. On Windows that may be cmd, which knows only double quotes. */
  public static String quote(Object word) {
    String text = word.toString();
    if (!IS_CMD) {
      return forScript(text);
    }
    return PLAIN.matcher(text.replace('\\', '/')).matches()
        ? text
        : '"' + text.replace("\"", "\\\"") + '"';
  }

  /** For a POSIX shell, on any system. */
  public static String forScript(String text) {
    // A mask is left bare, though any other star would be a wildcard.
    boolean plain = PLAIN.matcher(text).matches() && !text.replace("***", "").contains("*");
    return plain ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return String.join(" ", words.stream().map(Shell::quote).toList());
  }
}

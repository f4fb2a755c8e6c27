package dev.mcpswap.core;

import java.nio.file.Path;

/**
 * Paths as text. Whatever takes a path apart does so with forward slashes, on every system; a drive
 * letter stays in front, and its colon separates nothing.
 */
public final class PathText {
  /** What stands between the paths of {@code /a:/b} and {@code C:\a;D:\b}: not a drive's colon. */
  public static final String SEPARATOR = "(?:;|(?<!(?:^|[=,;])[A-Za-z]):|:(?![/\\\\]))";

  /**
   * The start of {@code C:\a}, {@code \\server\a}, {@code .\a}, {@code ~\a} and {@code %HOME%\a}.
   */
  private static final String ROOTED =
      "(?:[A-Za-z]:[\\\\/]|(?:\\\\|\\.\\.?|~|%\\w+%|\\$\\{[\\w:]+})\\\\).*";

  /** Such as {@code dist\index.js}. Without an ending, it could as well be a login or a pattern. */
  private static final String RELATIVE_FILE = "[\\w.@-]++(?:\\\\[\\w.@-]+)+\\.[A-Za-z]{2,3}";

  private PathText() {}

  public static String of(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  /** A word of a command line, with forward slashes if it is a path as Windows spells it. */
  public static String of(String word) {
    return word.indexOf('\\') >= 0
            && Regex.matches(word, "(?s)(?:[\\w.-]+=)?(?:" + ROOTED + "|" + RELATIVE_FILE + ")")
        ? word.replace('\\', '/')
        : word;
  }

  public static boolean isAbsolute(String path) {
    return path.startsWith("/") || path.startsWith("\\\\") || hasDrive(path);
  }

  public static boolean hasDrive(String path) {
    return path.length() > 2
        && path.charAt(1) == ':'
        && Character.isLetter(path.charAt(0))
        && (path.charAt(2) == '/' || path.charAt(2) == '\\');
  }

  /** The first path of a list such as a class path. */
  public static String first(String list) {
    return Regex.replaceFirst(list, "(?s)" + SEPARATOR + ".*", "");
  }

  /** A {@code file:} URL as a path; any other word as it is. */
  public static String withoutScheme(String word) {
    return word.startsWith("file:")
        ? Regex.replaceFirst(word, "^file:(//)?(/(?=[A-Za-z]:))?", "")
        : word;
  }
}

package dev.mcpswap.host;

import java.text.Normalizer;

/** The operating systems that mcpswap tells apart. */
public enum Os {
  /** Has {@code /proc}, through which a child's orphans can be found. */
  LINUX,
  MACOS,
  WINDOWS,
  OTHER;

  static final Os CURRENT = named(System.getProperty("os.name", ""));

  /** A program's file name. */
  public String program(String name) {
    return this == WINDOWS ? name + ".exe" : name;
  }

  /** What stands between the paths of a list such as {@code PATH}. */
  public String listSeparator() {
    return this == WINDOWS ? ";" : ":";
  }

  /** Whether two spellings name one file, on the file system that it has by default. */
  public boolean isSameName(String one, String other) {
    return switch (this) {
      case WINDOWS -> one.equalsIgnoreCase(other);
      case MACOS ->
          Normalizer.normalize(one, Normalizer.Form.NFC)
              .equalsIgnoreCase(Normalizer.normalize(other, Normalizer.Form.NFC));
      case LINUX, OTHER -> one.equals(other);
    };
  }

  private static Os named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.equals("Linux") ? LINUX : name.startsWith("Mac") ? MACOS : OTHER;
  }
}

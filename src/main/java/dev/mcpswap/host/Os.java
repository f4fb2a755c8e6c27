package dev.mcpswap.host;

/** The operating systems that mcpswap tells apart. */
public enum Os {
  /** Has {@code /proc}, through which a child's orphans can be found. */
  LINUX,
  MACOS,
  WINDOWS,
  OTHER;

  static final Os CURRENT = named(System.getProperty("os.name", ""));

  private static Os named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.equals("Linux") ? LINUX : name.startsWith("Mac") ? MACOS : OTHER;
  }
}

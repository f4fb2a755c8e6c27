package dev.mcpswap.splice.yaml;

import dev.mcpswap.core.Regex;

/**
 * Hides from the parser what the agents' parsers take and it does not: a lone dash in brackets, and
 * three escapes. Each character has a stand-in that is no character at all, so all places stay as
 * they are.
 */
final class YamlLeniency {
  private static final String DASH = "\uFDD0";
  private static final String BACKSLASH = "\uFDD1";

  private YamlLeniency() {}

  static String masked(String text) {
    return Regex.of("(?<=[\\[,\\s])-(?=[\\],}])|\\\\\\\\|\\\\(?=[LP\t])")
        .matcher(text)
        .replaceAll(
            found ->
                switch (found.group()) {
                  case "-" -> DASH;
                  case "\\" -> BACKSLASH;
                  default -> "$0";
                });
  }

  /** A scalar as it was meant. Only double quotes have escapes. */
  static String restored(String scalar, boolean hasEscapes) {
    String unescaped =
        hasEscapes
            ? scalar
                .replace(BACKSLASH + "L", "\u2028")
                .replace(BACKSLASH + "P", "\u2029")
                .replace(BACKSLASH, "")
            : scalar.replace(BACKSLASH, "\\");
    return unescaped.replace(DASH, "-");
  }
}

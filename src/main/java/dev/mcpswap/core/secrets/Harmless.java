package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import java.util.List;

/**
 * Tells what is safe to copy to another file. A password can be any word, so this asks for evidence
 * that a value is none, where {@link Redactor} asks for evidence that it is one.
 */
public final class Harmless {
  private static final String TRANSPORT = "(?i)stdio|sse|https?|streamable-?http";
  private static final String SUBCOMMAND = "(?:mcp|serve|server|start|run)(?:-[a-z]++)*+";

  /** A password may follow {@code -p} with no space. */
  private static final String FLAG = "-(?:p(?:ort|ath)?|(?!p)[A-Za-z][A-Za-z_-]*+)|--[\\w.-]*+";

  private Harmless() {}

  /** Whether the value is a switch, a small number, a path or a plain address. */
  public static boolean isValue(String value) {
    return (SecretShapes.isLiteral(value)
            || Regex.matches(value, "[\\d.]{0,5}|~|" + TRANSPORT)
            || SecretShapes.isPath(value)
            || SecretShapes.isPlainPlace(value))
        && Redactor.maskText(value).equals(value);
  }

  /** Whether a variable is known to hold no secret, by its value or else by its name. */
  public static boolean isVariable(String name, String value) {
    if (Redactor.isSecret(name, value)) {
      return isValue(value) && !(SecretNames.holdsSecret(name) && Regex.matches(value, "\\d{3,}"));
    }
    return isValue(value) || SecretShapes.isSetting(value) || SecretNames.holdsSetting(name);
  }

  /** Whether the word at {@code at} among a server's arguments is known to hold no secret. */
  public static boolean isArgument(List<String> arguments, int at) {
    String word = arguments.get(at);
    if (!Redactor.maskWords(arguments).get(at).equals(word)) {
      return false;
    }
    if (word.startsWith("-")) {
      String[] option = word.split("=", 2);
      return Regex.matches(option[0], FLAG)
          && (option.length == 1 || isValueOf(option[0], option[1]));
    }
    boolean isSubcommand =
        (at == 0 && Regex.matches(word, "[a-z][a-z-]*")) || Regex.matches(word, SUBCOMMAND);
    return isSubcommand || isValueOf(at == 0 ? "" : arguments.get(at - 1), word);
  }

  /** A long option says what its value is. One letter, or a mere position, does not. */
  private static boolean isValueOf(String flag, String value) {
    return isValue(value)
        || Regex.matches(value, "(?i)[\\w./-]+\\.(?:json|ya?ml|toml|ini|conf|db|sqlite3?)")
        || (Regex.matches(flag, "--?[\\w.-]{3,}+")
            && !SecretNames.mayGrantAccess(flag)
            && !Regex.matches(flag, "(?i).*(?:login|licen[sc]e|code).*")
            && Regex.matches(value, "(?:\\w+://)?[\\w.,/+-]++(?::\\d++[\\w./-]*+)?")
            && !SecretShapes.looksGenerated(value));
  }
}

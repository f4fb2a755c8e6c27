package dev.mcpswap.splice.yaml;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.JsonLayout;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * How values are spelled in YAML.
 *
 * @param step one level of indentation
 */
record YamlText(String lineEnding, String step) {
  static final String MERGE_KEY = "<<";

  private static final String SAFE = "(?:-{0,2}[A-Za-z]|[_/])[\\w./@=+-]*";

  /** What some version of YAML takes for other than text. */
  private static final String KEYWORDS = "(?i)true|false|null|yes|no|on|off|y|n|-?inf(inity)?|nan";

  /** What a scalar without quotes means. A number that JSON could not spell stays text. */
  static Value meaningOf(String plain, boolean asYaml11) {
    if (plain.isEmpty()) {
      return Value.textOrNull(null);
    }
    if (asYaml11 && Regex.matches(plain, "yes|Yes|YES|on|On|ON|no|No|NO|off|Off|OFF")) {
      return Value.of(Regex.matches(plain, "(?i)yes|on"));
    }
    if (Regex.matches(plain, "true|True|TRUE|false|False|FALSE|null|Null|NULL|~")) {
      return new Value.Literal(plain.equals("~") ? "null" : plain.toLowerCase(Locale.ROOT));
    }
    boolean number = Regex.matches(plain, "-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    return number ? new Value.Literal(plain) : Value.of(plain);
  }

  /** Whether {@code value} takes lines of its own in a block. */
  static boolean isBlock(Value value) {
    return !value.items().isEmpty() || !value.members().isEmpty();
  }

  /** On one line. */
  static String inline(Value value) {
    if (value instanceof Value.Text text) {
      return string(text.text());
    }
    if (value instanceof Value.Literal literal) {
      return literal.spelling();
    }
    List<String> parts = new ArrayList<>();
    value.items().forEach(item -> parts.add(inline(item)));
    value.members().forEach((key, member) -> parts.add(inlineMember(key, member)));
    String body = String.join(", ", parts);
    return value instanceof Value.Array ? "[" + body + "]" : "{" + body + "}";
  }

  static String inlineMember(String key, Value value) {
    return string(key) + ": " + inline(value);
  }

  /** In the kind of quotes that {@code quote} opens, if those can hold the text. */
  static String quotedLike(byte quote, String text) {
    return quote == '\'' && Regex.matches(text, "[ -~]*")
        ? "'" + text.replace("'", "''") + "'"
        : quoted(text);
  }

  /** JSON's escapes serve, but YAML also needs them for its own line breaks and marks. */
  private static String quoted(String text) {
    return Regex.of("[\\u2028\\u2029\\ufeff\\ufffe\\uffff]")
        .matcher(JsonLayout.quote(text, false))
        .replaceAll(sign -> "\\\\u" + HexFormat.of().toHexDigits(sign.group().charAt(0)));
  }

  /** The whole lines of a block's members or items. */
  String block(Value value, String indent) {
    StringBuilder lines = new StringBuilder();
    for (Value item : value.items()) {
      lines.append(indent).append("- ").append(inline(item)).append(lineEnding);
    }
    for (String key : value.members().keySet()) {
      Value member = value.get(key);
      if (isBlock(member)) {
        lines.append(indent + string(key) + ":" + lineEnding + block(member, indent + step));
      } else {
        lines.append(indent + inlineMember(key, member) + lineEnding);
      }
    }
    return lines.toString();
  }

  private static String string(String text) {
    return Regex.matches(text, SAFE) && !Regex.matches(text, KEYWORDS) ? text : quoted(text);
  }
}

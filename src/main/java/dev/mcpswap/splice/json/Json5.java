package dev.mcpswap.splice.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.regex.Matcher;

/** What JSON5 has beyond JSONC. Jackson accepts it, but does not give all of it its meaning. */
final class Json5 {
  static final JsonFactory FACTORY =
      JsonTokens.builder(true)
          .enable(
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private static final String ESCAPE = "(?s)\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|\r\n|.)";

  private Json5() {}

  /** The string at {@code quote}. Jackson would keep the line break of a continued line. */
  static String string(byte[] bytes, int quote) {
    int length = JsonTrivia.endOfString(bytes, quote) - quote - 2;
    return Regex.of(ESCAPE)
        .matcher(new String(bytes, quote + 1, length, UTF_8))
        .replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape.group(1))));
  }

  /** A number as plain JSON spells it, since it may be copied to the state file; else as text. */
  static Value number(String spelling) {
    String plain =
        spelling
            .replaceFirst("^\\+", "")
            .replaceFirst("(?<!\\d)\\.", "0.")
            .replaceFirst("\\.(?!\\d)", "");
    return Regex.matches(plain, "-?\\d.*") ? new Value.Literal(plain) : Value.of(spelling);
  }

  private static String meaningOf(String escape) {
    if (Regex.matches(escape, "[ux].+")) {
      return Character.toString(Integer.parseInt(escape.substring(1), 16));
    }
    if (Regex.matches(escape, "\r\n|[\r\n\\u2028\\u2029]")) {
      return "";
    }
    int control = "bfnrtv0".indexOf(escape);
    return control < 0 ? escape : String.valueOf("\b\f\n\r\t\13\0".charAt(control));
  }
}

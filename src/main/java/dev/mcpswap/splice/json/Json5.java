package dev.mcpswap.splice.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.math.BigInteger;
import java.util.Arrays;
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

  private static final String HEXADECIMAL = "0[xX]\\p{XDigit}{1,100}";

  /** JavaScript's further spaces, as the bytes of their UTF-8. */
  private static final String SPACE =
      "[\\x0B\\f]|\\xC2\\xA0|\\xE1\\x9A\\x80|\\xE2\\x80[\\x80-\\x8A\\xA8\\xA9\\xAF]|\\xE2\\x81\\x9F|\\xE3\\x80\\x80|\\xEF\\xBB\\xBF";

  /** A string or a comment, in which nothing is masked; a hexadecimal number; or such a space. */
  private static final String TOKEN =
      "(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\r\n"
          + "]*+|/\\*.*?\\*/|(?<![\\w$])("
          + HEXADECIMAL
          + ")|("
          + SPACE
          + ")";

  private Json5() {}

  /** The text with digits and blanks in the place of what Jackson rejects. Keeps offsets. */
  static byte[] masked(byte[] bytes, int start, int end) {
    byte[] masked = bytes.clone();
    Matcher token = Regex.of(TOKEN).matcher(new String(bytes, ISO_8859_1)).region(start, end);
    while (token.find()) {
      if (token.group(1) != null || token.group(2) != null) {
        Arrays.fill(
            masked, token.start(), token.end(), (byte) (token.group(1) == null ? ' ' : '1'));
      }
    }
    return masked;
  }

  /** The string at {@code quote}. Jackson would keep the line break of a continued line. */
  static String string(byte[] bytes, int quote) {
    int length = JsonTrivia.endOfString(bytes, quote) - quote - 2;
    return Regex.of(ESCAPE)
        .matcher(new String(bytes, quote + 1, length, UTF_8))
        .replaceAll(escape -> Matcher.quoteReplacement(meaningOf(escape.group(1))));
  }

  /** A number as plain JSON spells it, since it may be copied to the state file; else as text. */
  static Value number(byte[] bytes, int start) {
    String spelling =
        new String(bytes, start, JsonTrivia.endOfLiteral(bytes, start) - start, UTF_8);
    if (Regex.matches(spelling, "[-+]?" + HEXADECIMAL)) {
      return new Value.Literal(new BigInteger(spelling.replaceFirst("0[xX]", ""), 16).toString());
    }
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

package dev.mcpswap.core.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mcpswap.core.Regex;
import java.util.Base64;
import java.util.UUID;

/** What a value looks like: generated, as a secret is, or written for people to read. */
final class SecretShapes {
  private static final String LITERAL = "(?i:true|false|null|none|nil|undefined|yes|no|on|off)";

  private static final String SETTING =
      "[A-Za-z]{1,5}|[\\d.]{1,5}|warning|verbose|default|production|development|localhost"
          + "|127\\.0\\.0\\.1|0\\.0\\.0\\.0";

  /** Such as "Server", "API", "oauth2" or "20241022". */
  private static final String NAME_PART =
      "[A-Z]?[a-z]{0,14}|[A-Z]{1,10}|[A-Za-z]{0,10}\\d{1,8}[a-z]{0,3}";

  private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  private static final String PLACEHOLDER =
      "(?:\\w{1,10} )?(?:<[\\w -]++>?\\W*+|\\$\\{?[A-Z_]++}?|\\{\\w++}|(?i:your)[_-].*"
          + "|[A-Z]++_[A-Z_]++|\\W*+)";

  private SecretShapes() {}

  static boolean looksRandom(String word) {
    return word.length() >= 24
        && Regex.matches(word, "(?=[^A-Za-z]*+[A-Za-z])(?=(?:\\D*+\\d){3})\\w[\\w+=-]*+")
        && (!isMadeOfWords(word) || Regex.matches(word, UUID));
  }

  /** As {@link #looksRandom}, for a value that is known as a whole and so may be short. */
  static boolean looksGenerated(String value) {
    return looksRandom(value)
        || (Regex.matches(value, "(?=[^A-Za-z]*+[A-Za-z])(?=\\D*+\\d)[\\w+/=!#$%&*^-]{8,}+")
            && !isMadeOfWords(value.replace('/', '-')));
  }

  /** A UUID, or a short code in capitals, such as that of a chat channel. */
  static boolean looksLikeAnId(String value) {
    return Regex.matches(value, UUID + "|[A-Z\\d]{1,12}");
  }

  /** Such as "postgres", "created_at" or "1234". No word has five consonants in a row. */
  static boolean couldBeAWord(String value) {
    return Regex.matches(
        value,
        "(?!.*[b-df-hj-np-tv-xz]{5})[A-Z]?[a-z]{1,14}(?:_[a-z]{1,14})?|[A-Z]{1,10}|\\d{1,8}");
  }

  /** A slug, or the name of a package, a model or a function. */
  static boolean isMadeOfWords(String text) {
    return Regex.of("[_.+-]").splitAsStream(text).allMatch(part -> Regex.matches(part, NAME_PART));
  }

  /** One word of a sentence, with its punctuation. */
  static boolean isProse(String word) {
    return Regex.matches(
        word, "[(`]?(?:[A-Z]?[a-z]{1,14}(?:[-/][a-z]{1,14})?|[A-Z]{1,3}|\\d{1,5})\\W{0,3}");
  }

  /** Such as "debug" or "8080": under a harmless name, a setting rather than a secret. */
  static boolean isSetting(String value) {
    return Regex.matches(value, SETTING);
  }

  static boolean isLiteral(String value) {
    return Regex.matches(value, LITERAL + "\\W{0,3}");
  }

  /** What documentation writes where the secret would go. */
  static boolean isPlaceholder(String value) {
    return Regex.matches(value, PLACEHOLDER);
  }

  /** A password or a base64 key may start with a slash too, so that alone is not enough. */
  static boolean isPath(String value) {
    boolean base64 =
        Regex.matches(value, "[A-Za-z\\d+/=]{20,}+")
            && value.chars().filter(Character::isUpperCase).count() * 5 >= value.length();
    return !base64
        && Regex.matches(value, "(?:~/|\\.\\.?/|/[\\w. @-]++/|[A-Za-z]:[\\\\/](?!/)).*+");
  }

  /** A folder such as /app, or a service's address with nothing in it that could be a key. */
  static boolean isPlainPlace(String value) {
    return Regex.matches(value, "/[a-z]++|https?://[\\w.-]++(?::\\d++)?(?:/api)?(?:/v\\d)?/?");
  }

  /** Whether this is {@code user:password} in base64, rather than the word after "basic". */
  static boolean isBasicLogin(String word) {
    return word.length() % 4 == 0
        && Regex.matches(word, "[A-Za-z\\d+/]{2,}+={0,2}")
        && Regex.matches(
            new String(Base64.getDecoder().decode(word), ISO_8859_1), "[ -9;-~]*+:[ -~]*+");
  }
}

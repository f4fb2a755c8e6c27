package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import java.util.Locale;
import java.util.regex.Matcher;

/** What the name of a variable, a flag or a key says about its value. */
final class SecretNames {
  private static final String WORD =
      "(?:token|secret|passw(?:or)?d|passphrase|key|auth(?:orization)?|credential|creds|private"
          + "|bearer|jwt|cookie|dsn|connection.?string|(?<![a-z])(?:pat|pass|pwd?|otp|pin(?![a-z])))";

  private static final String ANYWHERE = "(?i)" + WORD + "(?!h|word|board)";

  /** A word may be run together with the one before it, as in PGPASSWORD, but must end. */
  private static final String WHOLE = "(?<!mon|don|hot|tur|hoc|go)" + WORD + "s?(?![a-z])";

  /** These say where a secret is, whether there is one, or something else about it. */
  private static final String ABOUT_ONE =
      "^_*+(?:no|disable|enable|skip|public)_[a-z]++$|(?:max|min|num)_\\w*(?:tokens|keys)$"
          + "|(?:^|_)(?:page|next|continuation|pagination|progress)_token$"
          + "|_(?:file|path|dir|sock|url|uri|endpoint|host|port|server|mode|type|method|provider"
          + "|name|var|count|limit|ttl|timeout|enabled|error)$";

  private SecretNames() {}

  /** A wide guess, for where a wrong yes costs little. It takes in what only leads to a secret. */
  static boolean mayGrantAccess(String name) {
    return !isWorkingFolder(name) && Regex.contains(name, ANYWHERE);
  }

  /** Whether the text sets something of such a name, as a variable of options may. */
  static boolean setsAccess(String text) {
    String setting =
        "(?i)" + WORD + "s?[\"']?(?:=|:(?!/))|(?<!\\S)--[\\w.-]{0,60}" + WORD + "|\\bbearer ";
    return Regex.contains(text, setting);
  }

  /** A narrow guess: the value is the secret itself. */
  static boolean holdsSecret(String name) {
    String words = words(name);
    return Regex.contains(words, WHOLE) && !Regex.contains(words, ABOUT_ONE);
  }

  /** Narrower still, to tell {@code api_key} from {@code auth.ts}. */
  static boolean endsInSecret(String name) {
    return holdsSecret(name) && Regex.contains(words(name), WHOLE + "$");
  }

  /** Whether the value names a thing, however random it looks. */
  static boolean holdsId(String name) {
    return Regex.matches(words(name), "(?:.*_)?(?:(?:uu|gu)?ids?|ref|sha|commit|version|name)");
  }

  /** Whether the name says that its value is a setting, which no password is. */
  static boolean holdsSetting(String name) {
    String setting = "(?:^|_)(?:log|level|env|region|format|lang|locale|tz|user|model)$";
    return holdsId(name) || Regex.contains(words(name), ABOUT_ONE + "|" + setting);
  }

  /** Such as {@code sort_key}: most keys are those of maps and tables, and open nothing. */
  static boolean mayBeKeyOfData(String name) {
    return Regex.matches(
        words(name),
        "(?:(?:.*_)?(?:sort|order|group|partition|primary|foreign|cache|project|issue|space|object|s3)_)?key");
  }

  static boolean isSecretFlag(String word) {
    return Regex.matches(word, "--?[\\w.-]{1,100}+") && (holdsSecret(word) || isHeaderFlag(word));
  }

  static boolean isHeaderFlag(String word) {
    return Regex.matches(word, "-H|(?i)--?[\\w.-]{0,60}headers?(?:[._-]json)?");
  }

  /** Whether every value under this key counts as secret. */
  static boolean holdsOnlySecrets(String key) {
    return Regex.matches(key, "(?i)env(?:s|ironment)?|.{0,60}header.*");
  }

  /** The shell's own. In a connection string, PWD is a password all the same. */
  static boolean isWorkingFolder(String name) {
    return name.equals("PWD") || name.equals("OLDPWD");
  }

  /** Both {@code apiKey} and {@code API-KEY} as {@code api_key}. */
  private static String words(String name) {
    String end = name.substring(Math.max(0, name.length() - 100));
    Matcher gaps = Regex.of("(?<=[a-z])(?=[A-Z])|[.-]").matcher(end);
    return gaps.replaceAll("_").toLowerCase(Locale.ROOT);
  }
}

package dev.mcpswap.model;

import java.util.List;

/** What secrets look like, as regular expressions. Each is bounded, to stay quick on any text. */
final class SecretShapes {
  /** Such as "true", "debug" or "8080": under a harmless name, a setting rather than a secret. */
  static final String PLAIN_SETTING = "[A-Za-z]{1,5}|\\d{1,5}|warning|verbose|default";

  private static final String NAME =
      "(?:token|secret|passw(?:or)?d|passphrase|key|auth(?:orization)?|credential|creds|private"
          + "|bearer|jwt|(?<=[_-])pwd|cookie|dsn|connection.?string|(?<![a-z])(?:pat|pass|pw))";

  /** A secret's word as one of a flag's, unless the last says that the value only points to it. */
  private static final String FLAG_NAME =
      "[\\w.-]{0,60}(?:"
          + NAME
          + "s?|headers?)(?:[._-][\\w.-]{1,40}+)?"
          + "(?<!file|path|dir|url|mode|type|port|server)";

  static final String SECRET_NAME = "(?i)" + NAME + "(?!h|word|board)";
  static final String SECRET_FLAG = "(?i)--?(?:" + FLAG_NAME + "|(?-i:H))";

  /** The keys of an entry under which every value counts as secret. */
  static final String HIDDEN_KEY = "(?i)env(ironment)?|.*headers?.*";

  /** {@code NAME=value}, but not {@code package==1.0}. The group is the value. */
  static final String VARIABLE = "(?s)(?:--env=|-e=?)?[A-Za-z_]\\w*=(?!=)(.+)";

  static final String RANDOM_LOOKING = "(?=.*\\d.*\\d.*\\d)(?=.*[A-Za-z])[\\w+=-]{24,}";

  private static final String QUOTED_OR_WORD = "(\"[^\"]*+\"|'[^']*+'|[^\\s\"',;&]++)";

  /** In each, the first group is the secret. */
  static final List<String> IN_TEXT =
      List.of(
          // On the web an @ may also stand in the path; in a database's URL the password has it.
          "(?<!http|https|ssh|git)://[^/\\s:@]{0,200}+:(\\S{1,500})@",
          "://[^/\\s:@]{0,200}+:(?!\\d++/)([^\\s@]{0,2000}+(?:@[^/\\s@]{0,200}+(?=@)){0,9})@",
          "https?://([^/\\s:@]++)@",
          "\\w:([^\\s@:]{1,200}+)@(?:tcp|unix)\\(",
          "[?&][\\w.%\\[\\]-]{1,100}+=([^&#\\s\"']++)",
          "https?://\\S{1,200}?/((?=[a-z_-]{0,99}\\d)[\\w=-]{28,}+)(?![^/?\\s])",
          "\\b(?:bearer|basic) ++([^\\s\"']{4,}+)",
          NAME + "s?[\"']?(?:=|: ?(?=[\"']))" + QUOTED_OR_WORD,
          "(?:api.?key|authorization|[_-]token|cookie): *+([^\\s\"']++)",
          "(?<!\\S)--" + FLAG_NAME + "(?:=| ++(?!-))" + QUOTED_OR_WORD,
          "(?-i:\\b((?:[sprg]s?k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xai-|AKIA|AIza"
              + "|eyJ|figd_|ntn_|hf_|npm_)[\\w.-]{8,}+))");

  private SecretShapes() {}
}

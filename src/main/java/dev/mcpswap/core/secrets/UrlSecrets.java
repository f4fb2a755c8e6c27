package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Finds the secrets in URLs and in other addresses. */
final class UrlSecrets {
  /** One slash is what is left of two where a URL was taken for a part of a path. */
  private static final String URL = "(?<![\\w+])([\\w+]{2,}+)://?(\\S*?)(?=\\w{0,12}+://|\\s|$)";

  /** In a database's URL the password may hold anything, and the user an @. */
  private static final List<String> PASSWORD = List.of("[^/:]*+:(?!\\d++[\"',])(.+)@(?!sha256:)");

  /** On the web an @ may also stand in the path, and a token in place of the user. */
  private static final List<String> WEB_PASSWORD =
      List.of("[^/:]*+:(?!\\d++[\"',])([^/]+)@", "[^/:@]*+:(?!\\d++[/?\"',])([^@]++)@");

  /** With no scheme, only what follows the @ tells a login from {@code owner/repo@main}. */
  private static final String LOGIN =
      "(?<![\\w@/.$#-])[\\w.$#-]{1,60}+[:/]([^\\s/]{1,100})@(?=//|(?:tcp|unix)?\\("
          + "|(?!sha256:)[\\w.-]{1,100}+:\\d|(?!v?\\d++\\.\\d++[./]\\d*+[/+-])"
          + "(?:localhost|[\\w-]{1,60}+\\.[\\w.-]{1,100}+)/)";

  private static final String ORACLE_LOGIN = ":(?:thin|oci):\\w++/([^\\s/]{1,100})@";

  /** A page's title with its id, or a commit. */
  private static final String PUBLIC_ID = "[A-Za-z][a-z]*+-[A-Za-z][a-z]*+-.*|[\\da-f]{40}";

  private UrlSecrets() {}

  /**
   * The secrets in {@code text}.
   *
   * @param strict whether a URL is a server's own, and not perhaps a link to documentation
   */
  static List<Span> in(String text, boolean strict) {
    List<Span> spans = new ArrayList<>();
    if (text.contains(":/")) {
      Matcher url = Regex.of(URL).matcher(text);
      while (url.find()) {
        for (Span span : afterScheme(url.group(1), url.group(2), strict)) {
          spans.add(span.shifted(url.start(2)));
        }
      }
    }
    if (text.contains("@")) {
      for (String shape : List.of(LOGIN, ORACLE_LOGIN)) {
        Regex.of(shape).matcher(text).results().forEach(m -> spans.add(Span.of("password", m)));
      }
    }
    Matcher query = Regex.of("[?&]([\\w.%\\[\\]-]{1,100}+)=([^&#\\s\"']++)").matcher(text);
    while (query.find()) {
      if (strict
          || Regex.matches(query.group(1), "(?i)sig|.*signature")
          || SecretShapes.looksRandom(query.group(2))) {
        spans.add(new Span(query.group(1), query.start(2), query.end(2)));
      }
    }
    return spans;
  }

  private static List<Span> afterScheme(String scheme, String rest, boolean strict) {
    List<Span> spans = new ArrayList<>();
    boolean http = Regex.matches(scheme, "(?i).*(?:http|ws)s?");
    boolean web = http || Regex.matches(scheme, "(?i).*(?:ssh|git)");
    for (String shape : web ? WEB_PASSWORD : PASSWORD) {
      Matcher password = Regex.of(shape).matcher(rest);
      if (password.lookingAt()) {
        spans.add(Span.of("password", password));
      }
    }
    if (!http) {
      return spans;
    }
    Matcher user = Regex.of("([^/:@]++)@").matcher(rest);
    if (user.lookingAt()) {
      spans.add(Span.of("token", user));
    }
    Matcher part = Regex.of("(?<![^/:])([\\w=-]{24,}+)(?!\\.\\w)").matcher(rest);
    while (part.find()) {
      if (SecretShapes.looksRandom(part.group(1))
          && (strict || !Regex.matches(part.group(1), PUBLIC_ID))) {
        spans.add(Span.of("token", part));
      }
    }
    return spans;
  }
}

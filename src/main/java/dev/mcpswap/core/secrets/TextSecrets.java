package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/**
 * Finds the secrets in a text, by their shapes and by the names before them. Each expression is
 * bounded or reads a stretch only once, to stay quick on any text.
 *
 * @param strict true for a part of a launch, where a secret's name is followed by the secret; false
 *     for a program's output, where it may as well be followed by prose or code
 */
record TextSecrets(String text, boolean strict) {
  private static final String NAME_AND_SIGN =
      "(?<![\\w.-])([\\w.-]++)(\\\\{0,7}+[\"'])?( {0,8}+(?:=>|[:=](?![:=])) {0,8}+| {1,8}+)";

  /** The group is the quote, which has backslashes for each string that it stands in. */
  private static final String OPENING_QUOTE = "(\\\\{0,7}+[\"'])";

  private static final String BARE_VALUE =
      "(?i:(?:bearer|basic|token|bot|api-?key) ++)?([^\\s\"',;&]++)";

  private static final String PREFIXED_TOKEN =
      "\\b((?:[sprg]s?k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xai-|AKIA|AIza|eyJ|figd_|ntn_"
          + "|hf_|npm_)[\\w.-]{8,}+)";

  private static final String PRIVATE_KEY =
      "(?s)"
          + PrivateKeyLines.BEGIN
          + "(?=.{0,200}?"
          + PrivateKeyLines.BODY
          + ")(.+?)(?=-----END |\\z)";

  private enum Sign {
    /** {@code name=value}, or a quoted value after any sign. */
    BINDING,
    /** {@code name: value}, which is also how a parameter is described. */
    COLON,
    /** {@code --name value}, which is also how a flag is mentioned. */
    SPACE,
    NONE
  }

  List<Span> find() {
    List<Span> spans = new ArrayList<>(UrlSecrets.in(text, strict));
    spans.addAll(named());
    spans.addAll(shaped(PRIVATE_KEY, body -> true));
    spans.addAll(shaped(PREFIXED_TOKEN, token -> !SecretShapes.isMadeOfWords(token)));
    spans.addAll(shaped("(?i)\\bbasic ++([\\w+/=]++)", SecretShapes::isBasicLogin));
    spans.addAll(
        shaped(
            "(?i)\\bbearer ++([^\\s\"',;\\\\]{4,}+)",
            word -> !SecretShapes.isProse(word) && !SecretShapes.isPlaceholder(word)));
    spans.addAll(shaped("(?i)\\bcookie: *+([\\w.-]++=[^'\\n]*+)", cookies -> true));
    return spans;
  }

  private List<Span> shaped(String shape, Predicate<String> isSecret) {
    List<Span> spans = new ArrayList<>();
    Matcher match = Regex.of(shape).matcher(text);
    while (match.find()) {
      if (isSecret.test(match.group(1))) {
        spans.add(Span.of("token", match));
      }
    }
    return spans;
  }

  private List<Span> named() {
    List<Span> spans = new ArrayList<>();
    Matcher match = Regex.of(NAME_AND_SIGN).matcher(text);
    int from = 0;
    while (match.find(from)) {
      from = match.end();
      Sign sign = sign(match.group(1), match.group(2) != null, match.group(3), from);
      if (sign != Sign.NONE) {
        Span value = valueAt(match.group(1), from);
        if (value.end() > value.start() && !isHarmless(value, sign)) {
          spans.add(value);
        }
        from = value.end();
      }
    }
    return spans;
  }

  /** How a secret's name is joined to the value at {@code at}; NONE for any other name. */
  private Sign sign(String name, boolean nameIsQuoted, String sign, int at) {
    if (sign.isBlank() && !name.startsWith("-")) {
      return Sign.NONE;
    }
    boolean quoted = at(at, OPENING_QUOTE).lookingAt();
    if (sign.isBlank()) {
      boolean takesSecret =
          (name.startsWith("--") || (quoted && name.equals("-H")))
              && !nameIsQuoted
              && !text.startsWith("-", at)
              && SecretNames.isSecretFlag(name);
      return !takesSecret ? Sign.NONE : quoted ? Sign.BINDING : Sign.SPACE;
    }
    if (opensGroup(at) && !sign.equals("=")) {
      // In output this is a schema, or a structure whose own names tell.
      boolean secret = SecretNames.holdsOnlySecrets(name) || SecretNames.holdsSecret(name);
      return strict && secret ? Sign.BINDING : Sign.NONE;
    }
    if (quoted || sign.equals("=")) {
      boolean secret = SecretNames.holdsSecret(name) || SecretNames.isSecretFlag(name);
      return secret ? Sign.BINDING : Sign.NONE;
    }
    // With no space after it, a colon more often starts a line number, a tag or a version.
    boolean colon =
        sign.startsWith(": ")
            || (sign.equals(":")
                && (nameIsQuoted
                    || Regex.matches(name, "(?i)x-.*|authorization|.*api.?key|.*[_-]token")));
    return colon && SecretNames.endsInSecret(name) ? Sign.COLON : Sign.NONE;
  }

  private Span valueAt(String name, int at) {
    Matcher quote = at(at, OPENING_QUOTE);
    if (quote.lookingAt()) {
      int end = text.indexOf(quote.group(1), quote.end());
      while (end > 0 && text.charAt(end - 1) == '\\') {
        end = text.indexOf(quote.group(1), end + 1);
      }
      return new Span(name, quote.end(), end < 0 ? text.length() : end);
    }
    if (strict && opensGroup(at)) {
      return new Span(name, at, endOfGroup(at));
    }
    Matcher bare = at(at, BARE_VALUE);
    return bare.lookingAt() ? Span.of(name, bare) : new Span(name, at, at);
  }

  private boolean isHarmless(Span span, Sign sign) {
    String name = span.name();
    String value = span.in(text);
    if (SecretShapes.isPath(value)
        || (SecretNames.isWorkingFolder(name) && value.startsWith("/"))) {
      return true;
    }
    if (strict) {
      return false;
    }
    if (SecretShapes.isLiteral(value)
        || SecretShapes.isPlaceholder(value)
        || (name.endsWith("tokens") && Regex.matches(value, "\\d++\\W?"))
        || Regex.replaceFirst(value, "^\\w++\\.", "").replace(")", "").equals(name)) {
      return true;
    }
    if (SecretNames.mayBeKeyOfData(name) && Regex.matches(value, "\\D*(?:-\\d++)?\\W?")) {
      return SecretShapes.isMadeOfWords(value) || SecretShapes.isProse(value);
    }
    boolean sentenceGoesOn = at(span.end(), " [A-Za-z]").lookingAt();
    return switch (sign) {
      case COLON ->
          SecretShapes.isProse(value) || (sentenceGoesOn && Regex.matches(value, "[A-Z]{4,5}"));
      case SPACE -> SecretShapes.isProse(value) && (sentenceGoesOn || !name.contains("pass"));
      case BINDING, NONE -> false;
    };
  }

  private boolean opensGroup(int at) {
    return text.startsWith("{", at) || text.startsWith("[", at);
  }

  private int endOfGroup(int start) {
    int depth = 0;
    int end = start;
    do {
      char c = text.charAt(end++);
      depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    } while (depth > 0 && end < text.length());
    return end;
  }

  private Matcher at(int start, String expression) {
    return Regex.of(expression).matcher(text).region(start, text.length());
  }
}

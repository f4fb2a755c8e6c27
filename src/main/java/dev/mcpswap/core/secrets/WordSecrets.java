package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Finds the secrets in a command line, and in the command lines that its words hold. */
final class WordSecrets {
  /** A script in a script in a word. Deeper ones are still searched as text. */
  private static final int MAX_DEPTH = 3;

  /** {@code NAME=value}, but not {@code package==1.0}. */
  private static final String VARIABLE = "(?s)(?:--env=|-e=?)?([A-Za-z_]\\w*+)=(?!=)(.+)";

  private static final String HEADER = "(?s)([\\w-]++):(?!//) *+(.+)";
  private static final String CERTAIN_HEADER_NAME = "X-[\\w-]++|Authorization|Cookie";

  /** What follows these has an equals sign, but is a script or a list of paths. */
  private static final String NO_VARIABLE_FOLLOWS = "-[eilux]{0,4}c|/[cC]|--mount";

  private static final String HAS_OWN_P =
      "(?:.*[/\\\\])?(?:p?npx|bunx|uvx?|dlx|exec|x|run|compose|tsc|mkdir|ssh|conda|nix-shell|gradlew?)(?:\\.\\w+)?";

  /** Or a mapping of ports, or a version of Python. */
  private static final String PORT = "(?:[\\d.]*+:)*+\\d{1,5}(?:/\\w++)?|3\\.[\\d.]++";

  private final List<String> words;
  private final int depth;

  /** Here {@code -e NAME} passes a variable on, and the next word is not its value. */
  private final boolean runsContainer;

  private final boolean hasLogin;

  private WordSecrets(List<String> words, int depth) {
    this.hasLogin =
        words.stream()
            .anyMatch(word -> Regex.matches(word, "-[uU]\\w*|--(?:user(?:name)?|login)(?:=.*)?"));
    this.words = words;
    this.depth = depth;
    this.runsContainer =
        words.stream().anyMatch(w -> Regex.contains(w, "docker|podman|nerdctl|container"));
  }

  /** The secrets of each word. */
  static List<List<Span>> in(List<String> words) {
    return new WordSecrets(words, 0).find();
  }

  private List<List<Span>> find() {
    List<List<Span>> spans = new ArrayList<>();
    boolean amongHeaders = false;
    for (int i = 0; i < words.size(); i++) {
      amongHeaders =
          word(i - 1).startsWith("-") ? SecretNames.isHeaderFlag(word(i - 1)) : amongHeaders;
      int quote = isQuoted(words.get(i)) ? 1 : 0;
      spans.add(inWord(i, amongHeaders).stream().map(span -> span.shifted(quote)).toList());
    }
    return spans;
  }

  private List<Span> inWord(int i, boolean amongHeaders) {
    String word = word(i);
    String previous = word(i - 1);
    if (isValueOfName(i)) {
      return from(0, previous, word);
    }
    Matcher header = Regex.of("(?:-H)?+" + HEADER).matcher(word);
    if (header.matches()
        && !SecretNames.holdsSecret(previous)
        && (amongHeaders || word.startsWith("-H") || word.startsWith("X-"))) {
      // Before a colon that no space follows may as well stand the first half of a login.
      return from(word.contains(": ") ? header.start(2) : 0, header.group(1), word);
    }
    if (SecretNames.isSecretFlag(previous) && !word.startsWith("--")) {
      boolean headerName = isValueOfName(i + 1) && SecretShapes.isMadeOfWords(word);
      return headerName || SecretShapes.isPath(word) ? within(word) : from(0, previous, word);
    }
    int equals = word.indexOf('=');
    if (equals > 0
        && SecretNames.isSecretFlag(word.substring(0, equals))
        && !SecretShapes.isPath(word.substring(equals + 1))) {
      return from(equals + 1, word.substring(0, equals), word);
    }
    Matcher variable = Regex.of(VARIABLE).matcher(word);
    if (variable.matches() && !Regex.matches(previous, NO_VARIABLE_FOLLOWS)) {
      return from(variable.start(2), variable.group(1), word);
    }
    if (Regex.matches(previous, "-u|--user") && Regex.matches(word, "[^:/]++:(?!\\d++$|//).+")) {
      return from(word.indexOf(':') + 1, "password", word);
    }
    if (Regex.matches(previous, "(?i)--?(?:conn\\w*|login|userid)")
        && Regex.matches(word, "\\w++/[^/]++")) {
      return from(word.indexOf('/') + 1, "password", word);
    }
    // After "-u root", digits are a password. Only psql's "-U" goes with a port.
    boolean followsUser = word(i - 3).equals("-u") && !runsContainer;
    if (isPasswordOption(i - 1)
        && !Regex.matches(word, followsUser ? "-.*" : "-.*|" + PORT)
        && !SecretShapes.isPath(word)) {
      return from(0, "password", word);
    }
    if (hasLogin && Regex.matches(word, "-p(?!(?:" + PORT + ")$|ort\\b|ath\\b).{3,}")) {
      return from(2, "password", word);
    }
    return SecretShapes.looksRandom(word)
        ? from(0, SecretNames.holdsId(previous) ? previous : "token", word)
        : within(word);
  }

  /** Runners have a {@code -p} too, for a package or a project. */
  private boolean isPasswordOption(int i) {
    if (!Regex.matches(word(i), hasLogin ? "-[pPwW]" : "-p")) {
      return false;
    }
    int before = i - 1;
    while (word(before).startsWith("-") && !word(before).equals("--")) {
      before--;
    }
    List<String> earlier = words.subList(0, i);
    boolean isCargos =
        earlier.stream().anyMatch(w -> w.endsWith("cargo")) && !earlier.contains("--");
    return !isCargos
        && !Regex.matches(word(before), HAS_OWN_P)
        && (word(i).equals("-p") || !runsContainer);
  }

  /** Some programs take a header or a variable as two words: {@code --headers NAME VALUE}. */
  private boolean isValueOfName(int i) {
    String flag = word(i - 2);
    String name = word(i - 1);
    if (word(i).isEmpty() || word(i).startsWith("-") || !Regex.matches(name, "\\w[\\w-]*+:?")) {
      return false;
    }
    return Regex.matches(name, CERTAIN_HEADER_NAME)
        || Regex.matches(flag, "-H|--headers?")
        || (Regex.matches(flag, "-e|--env") && !runsContainer && SecretNames.holdsSecret(name));
  }

  private List<Span> within(String word) {
    List<Span> spans = new ArrayList<>(new TextSecrets(word, true).find());
    List<Span> parts = depth < MAX_DEPTH ? shellWords(word) : List.of();
    if (parts.size() > 1) {
      List<String> inner = parts.stream().map(part -> part.in(word)).toList();
      List<List<Span>> found = new WordSecrets(inner, depth + 1).find();
      for (int i = 0; i < parts.size(); i++) {
        for (Span span : found.get(i)) {
          spans.add(span.shifted(parts.get(i).start()));
        }
      }
    }
    return spans;
  }

  /** Roughly where a shell would see words, less the quotes around a whole one. */
  private static List<Span> shellWords(String script) {
    List<Span> words = new ArrayList<>();
    int start = 0;
    char quote = 0;
    boolean escaped = false;
    for (int i = 0; i <= script.length(); i++) {
      char c = i < script.length() ? script.charAt(i) : ' ';
      if (i == script.length() || (quote == 0 && !escaped && Character.isWhitespace(c))) {
        if (i > start) {
          words.add(unquoted(script, start, script.charAt(i - 1) == ';' ? i - 1 : i));
        }
        start = i + 1;
      } else if (!escaped && (c == quote || (quote == 0 && (c == '"' || c == '\'')))) {
        quote = c == quote ? 0 : c;
      }
      escaped = !escaped && c == '\\' && quote != '\'';
    }
    return words;
  }

  private static Span unquoted(String script, int start, int end) {
    char first = script.charAt(start);
    boolean quoted =
        end - start > 1 && (first == '"' || first == '\'') && script.charAt(end - 1) == first;
    return quoted ? new Span("", start + 1, end - 1) : new Span("", start, end);
  }

  private static List<Span> from(int start, String name, String word) {
    return List.of(new Span(name, start, word.length()));
  }

  /** Without the quotes that it has in the entry of an agent which hands its words to a shell. */
  private String word(int i) {
    String word = i >= 0 && i < words.size() ? words.get(i) : "";
    return isQuoted(word) ? word.substring(1, word.length() - 1) : word;
  }

  private static boolean isQuoted(String word) {
    char first = word.length() < 2 ? ' ' : word.charAt(0);
    return (first == '\'' || first == '"') && word.indexOf(first, 1) == word.length() - 1;
  }
}

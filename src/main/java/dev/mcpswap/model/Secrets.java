package dev.mcpswap.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;

/**
 * Keeps secrets out of output, in two ways. What mcpswap itself shows of an entry is
 * <em>masked</em> by position and shape. What another program printed is <em>scrubbed</em> of those
 * shapes and of every value that this object has seen masked, since a server may echo anything that
 * it was given.
 */
public final class Secrets {
  public static final String MASK = "***";

  /** Shorter values would blot out ordinary words, and are only hidden next to their names. */
  private static final int MIN_SCRUBBED_LENGTH = 4;

  /** Such as "true", "debug" or "8080": under a harmless name, a setting rather than a secret. */
  private static final String PLAIN_SETTING = "[A-Za-z]{1,5}|\\d{1,5}|warning|verbose|default";

  private static final String NAME =
      "(?:token|secret|passw(?:or)?d|passphrase|key|auth(?:orization)?|credential|creds|private"
          + "|bearer|jwt|(?<=[_-])pwd|cookie|dsn|connection.?string|(?<![a-z])(?:pat|pass|pw))";

  /** A secret's word as one of a flag's, unless the last says that the value only points to it. */
  private static final String FLAG_NAME =
      "[\\w.-]{0,60}(?:"
          + NAME
          + "s?|headers?)(?:[._-][\\w.-]{1,40}+)?"
          + "(?<!file|path|dir|url|mode|type|port|server)";

  private static final String SECRET_NAME = "(?i)" + NAME + "(?!h|word|board)";
  private static final String SECRET_FLAG = "(?i)--?(?:" + FLAG_NAME + "|(?-i:H))";
  private static final String HIDDEN_KEY = "(?i)env(ironment)?|.*headers?.*";
  private static final String VARIABLE = "(?s)(?:--env=|-e=?)?[A-Za-z_]\\w*=(.+)";
  private static final String RANDOM_LOOKING = "(?=.*\\d.*\\d.*\\d)(?=.*[A-Za-z])[\\w+=-]{24,}";

  private static final String QUOTED_OR_WORD = "(\"[^\"]*+\"|'[^']*+'|[^\\s\"',;&]++)";

  /** In each, the first group is the secret. */
  private static final List<String> SHAPES =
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

  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Set<String> shortAssignments = ConcurrentHashMap.newKeySet();

  /** Whether a variable or key of this name is likely to hold a secret. */
  public static boolean isSecretName(String name) {
    return Regex.of(SECRET_NAME).matcher(name).find();
  }

  /** Whether the variable should be kept from code that is not trusted. */
  public static boolean isSecret(String name, String value) {
    return isSecretName(name) || !new Secrets().maskText(value).equals(value);
  }

  /** Remembers every value, as all of an entry's env or headers count as secret. */
  public void learnAll(Map<String, String> values) {
    values.forEach(this::learn);
  }

  private void learn(String name, String value) {
    boolean setting = !isSecretName(name) && Regex.matches(value, PLAIN_SETTING);
    if (!setting) {
      hide(value);
    }
    if (!value.isEmpty() && (setting || value.length() < MIN_SCRUBBED_LENGTH)) {
      shortAssignments.add(name + "=" + value);
    }
  }

  /** Remembers the values that look secret, of variables that a child inherits. */
  public void learnSecret(Map<String, String> variables) {
    variables.forEach(
        (name, value) -> {
          if (isSecretName(name)) {
            hide(value);
          } else {
            maskText(value);
          }
        });
  }

  /** A command line with its secret arguments masked. */
  public List<String> maskWords(List<String> words) {
    List<String> masked = new ArrayList<>();
    String previous = "";
    for (String word : words) {
      Matcher variable = Regex.of(VARIABLE).matcher(word);
      int equals = word.indexOf('=');
      if ((Regex.of(SECRET_FLAG).matcher(previous).matches() && !word.startsWith("--"))
          || (word.length() < 4096
              && !word.startsWith("-")
              && !variable.matches()
              && Regex.of(RANDOM_LOOKING).matcher(word).matches())) {
        masked.add(hide(word));
      } else if (equals > 0 && Regex.of(SECRET_FLAG).matcher(word.substring(0, equals)).matches()) {
        masked.add(word.substring(0, equals + 1) + hide(word.substring(equals + 1)));
      } else if (variable.matches() && !word.contains("==" + variable.group(1).substring(1))) {
        masked.add(word.substring(0, variable.start(1)) + hide(variable.group(1)));
      } else {
        masked.add(maskText(word));
      }
      previous = word.length() < 100 ? word : "";
    }
    return masked;
  }

  /** A config entry with env, headers, secret settings and secret arguments masked. */
  public Value maskEntry(Value entry) {
    Map<String, Value> masked = new LinkedHashMap<>();
    entry
        .members()
        .forEach(
            (key, value) -> {
              boolean hidden = Regex.of(HIDDEN_KEY).matcher(key).matches() || isSecretName(key);
              masked.put(key, hidden ? hideAll(key, value) : maskValue(value));
            });
    return entry.isPresent() ? new Value.Table(masked) : entry;
  }

  /** Text with URL passwords, query values, tokens and secret assignments masked. */
  public String maskText(String text) {
    String masked = text;
    for (String shape : SHAPES) {
      Matcher match = Regex.of("(?i)" + shape).matcher(masked);
      StringBuilder out = new StringBuilder();
      int copied = 0;
      while (match.find()) {
        remember(match.group(1).replaceAll("^[\"']|[\"']$", ""));
        out.append(masked, copied, match.start(1)).append(MASK);
        copied = match.end(1);
      }
      masked = out.append(masked, copied, masked.length()).toString();
    }
    return masked;
  }

  /** Another program's output, made safe to show. */
  public String scrub(String output) {
    return scrub(output, Integer.MAX_VALUE);
  }

  /** The same, cut to {@code limit} characters once no known value can be cut in two. */
  public String scrub(String output, int limit) {
    List<String> longestFirst = new ArrayList<>(seen);
    longestFirst.sort(Comparator.comparingInt(String::length).reversed());
    String scrubbed = output;
    for (String secret : longestFirst) {
      scrubbed = scrubbed.replace(secret, MASK);
    }
    for (String assignment : shortAssignments) {
      String name = assignment.substring(0, assignment.indexOf('=') + 1);
      scrubbed = scrubbed.replace(assignment, name + MASK);
    }
    return new Secrets().maskText(scrubbed.substring(0, Math.min(limit, scrubbed.length())));
  }

  private Value maskValue(Value value) {
    if (value instanceof Value.Text text) {
      return Value.of(maskText(text.text()));
    }
    if (!(value instanceof Value.Array)) {
      return value instanceof Value.Table ? maskEntry(value) : value;
    }
    if (value.stringItems().size() == value.items().size()) {
      return Value.strings(maskWords(value.stringItems()));
    }
    return hideAll("", value);
  }

  private Value hideAll(String name, Value value) {
    if (value instanceof Value.Table) {
      Map<String, Value> hidden = new LinkedHashMap<>();
      value.members().forEach((key, member) -> hidden.put(key, hideAll(key, member)));
      return new Value.Table(hidden);
    }
    value.string().ifPresent(text -> learn(name, text));
    return Value.of(MASK);
  }

  /** A server may print a part of a value, one of its lines, or the value as JSON spells it. */
  private String hide(String value) {
    remember(value);
    value.lines().forEach(this::remember);
    remember(value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n"));
    remember(Regex.replaceFirst(value, "^[\\w-]+: *", ""));
    maskText(value);
    return MASK;
  }

  private void remember(String secret) {
    if (secret.strip().length() >= MIN_SCRUBBED_LENGTH) {
      seen.add(secret);
    }
  }
}

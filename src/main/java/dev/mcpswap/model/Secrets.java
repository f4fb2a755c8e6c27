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

  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Set<String> shortAssignments = ConcurrentHashMap.newKeySet();

  /** Whether a variable or key of this name is likely to hold a secret. */
  public static boolean isSecretName(String name) {
    return Regex.of(SecretShapes.SECRET_NAME).matcher(name).find();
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
    boolean setting = !isSecretName(name) && Regex.matches(value, SecretShapes.PLAIN_SETTING);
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
      Matcher variable = Regex.of(SecretShapes.VARIABLE).matcher(word);
      int equals = word.indexOf('=');
      boolean followsFlag =
          Regex.matches(previous, SecretShapes.SECRET_FLAG) && !word.startsWith("--");
      if (followsFlag || (!variable.matches() && looksRandom(word))) {
        masked.add(hide(word));
      } else if (equals > 0 && Regex.matches(word.substring(0, equals), SecretShapes.SECRET_FLAG)) {
        masked.add(word.substring(0, equals + 1) + hide(word.substring(equals + 1)));
      } else if (variable.matches()) {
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
              boolean hidden = Regex.matches(key, SecretShapes.HIDDEN_KEY) || isSecretName(key);
              masked.put(key, hidden ? hideAll(key, value) : maskValue(value));
            });
    return entry.isPresent() ? new Value.Table(masked) : entry;
  }

  /** Text with URL passwords, query values, tokens and secret assignments masked. */
  public String maskText(String text) {
    String masked = text;
    for (String shape : SecretShapes.IN_TEXT) {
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

  private static boolean looksRandom(String word) {
    return word.length() < 4096
        && !word.startsWith("-")
        && Regex.matches(word, SecretShapes.RANDOM_LOOKING);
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

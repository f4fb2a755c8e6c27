package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Masks secrets by their position and shape. It remembers nothing; see {@link KnownSecrets}. */
public final class Redactor {
  public static final String MASK = "***";

  /** A masked value, and the variable, flag or key that it stood under. */
  record Found(String name, String value) {}

  record Redacted<T>(T shown, List<Found> found) {}

  private Redactor() {}

  /** A command line with its secret arguments masked. */
  public static List<String> maskWords(List<String> words) {
    return words(words).shown();
  }

  /** One part of a launch, such as its URL or its program, with its secrets masked. */
  public static String maskText(String text) {
    return word(text).shown();
  }

  /** A config entry with env, headers, secret settings and secret arguments masked. */
  public static Value maskEntry(Value entry) {
    return entry(entry).shown();
  }

  /** Whether anything about the variable suggests a secret. A no proves nothing. */
  public static boolean isSecret(String name, String value) {
    return SecretNames.mayGrantAccess(name)
        || SecretNames.setsAccess(value)
        || (SecretShapes.looksGenerated(value)
            && !SecretShapes.isPath(value)
            && !SecretNames.holdsId(name)
            && !value.startsWith("-"))
        || !value(value).found().isEmpty();
  }

  /** Whether a parameter or a header is a credential, and so no setting of the server. */
  public static boolean isCredential(String name, String value) {
    return (SecretNames.endsInSecret(name) && !SecretNames.mayBeKeyOfData(name))
        || name.equals("key")
        || isSecret("", value);
  }

  static Redacted<List<String>> words(List<String> words) {
    List<List<Span>> spans = WordSecrets.in(words);
    List<String> shown = new ArrayList<>();
    List<Found> found = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      shown.add(collect(masked(words.get(i), spans.get(i)), found));
    }
    return new Redacted<>(shown, found);
  }

  private static Redacted<String> word(String word) {
    return masked(word, WordSecrets.in(List.of(word)).get(0));
  }

  /** A variable's value, which is not read as a command line. */
  static Redacted<String> value(String value) {
    return masked(value, new TextSecrets(value, true).find());
  }

  /** What a program printed, which is mostly prose, paths and links. */
  static String output(String text) {
    return masked(text, new TextSecrets(text, false).find()).shown();
  }

  static Redacted<Value> entry(Value entry) {
    List<Found> found = new ArrayList<>();
    return new Redacted<>(maskValue(entry, found), found);
  }

  private static Value maskValue(Value value, List<Found> found) {
    if (value instanceof Value.Text text) {
      return Value.of(collect(word(text.text()), found));
    }
    if (value instanceof Value.Array) {
      return value.stringItems().size() == value.items().size()
          ? Value.strings(collect(words(value.stringItems()), found))
          : hideAll("", value, found);
    }
    Map<String, Value> masked = new LinkedHashMap<>();
    for (String key : value.members().keySet()) {
      boolean hidden = SecretNames.holdsOnlySecrets(key) || SecretNames.mayGrantAccess(key);
      Value member = value.get(key);
      masked.put(key, hidden ? hideAll(key, member, found) : maskValue(member, found));
    }
    return value instanceof Value.Table ? new Value.Table(masked) : value;
  }

  private static Value hideAll(String name, Value value, List<Found> found) {
    if (value instanceof Value.Table) {
      Map<String, Value> hidden = new LinkedHashMap<>();
      value.members().forEach((key, member) -> hidden.put(key, hideAll(key, member, found)));
      return new Value.Table(hidden);
    }
    value.string().ifPresent(text -> found.add(new Found(name, text)));
    return Value.of(MASK);
  }

  /** Spans that overlap become one mask. */
  private static Redacted<String> masked(String text, List<Span> spans) {
    List<Span> ordered = new ArrayList<>(spans);
    // Comparator.comparing is a lambda that the class-data archive cannot hold.
    ordered.sort((one, other) -> one.start() - other.start());
    StringBuilder shown = new StringBuilder();
    List<Found> found = new ArrayList<>();
    int copied = 0;
    for (Span span : ordered) {
      found.add(new Found(span.name(), span.in(text)));
      if (span.start() >= copied) {
        shown.append(text, copied, span.start()).append(MASK);
      }
      copied = Math.max(copied, span.end());
    }
    return new Redacted<>(shown.append(text, copied, text.length()).toString(), found);
  }

  private static <T> T collect(Redacted<T> redacted, List<Found> found) {
    found.addAll(redacted.found());
    return redacted.shown();
  }
}

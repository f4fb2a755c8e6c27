package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor.Found;
import dev.mcpswap.core.secrets.Redactor.Redacted;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The secrets that a child process or a remote server was given. Either may echo them, so whoever
 * hands one over remembers it here first, and all that comes back is scrubbed.
 *
 * <p>Diagnostics are scrubbed of whatever may be a secret. An answer is what the user came to read,
 * so it loses only what certainly is one.
 */
public final class KnownSecrets {
  private static final String MASK = Redactor.MASK;

  /** Shorter values would blot out ordinary words, and are only hidden next to their names. */
  private static final int MIN_SCRUBBED_LENGTH = 4;

  /** A shorter secret could by chance be a part of a hash or an id. */
  private static final int MIN_LENGTH_WITHIN_WORDS = 10;

  /** Every known text costs a pass over all output. */
  private static final int MAX_PARTS = 500;

  /** One cookie of several, the token after its scheme, an item of a list or a string in JSON. */
  private static final String PART =
      "[\\s;,&\\\\\"'{}\\[\\]]*+(?:([\\w.-]++)(?:=(?=[^=\\s])|\\\\*+[\"']?:(?!//)))?+["
          + " \\\\\"']*+([^\\s;,&\\\\\"'{}\\[\\]]*+)";

  /** Each text that is not to be shown, with what is shown in its place. */
  private final Map<String, String> known = new HashMap<>();

  /** Those of them that are a secret wherever they stand. */
  private final Set<String> certain = new HashSet<>();

  /** Those that may be one. A log outlasts the glance at an answer, so it loses these. */
  private final Set<String> suspect = new HashSet<>();

  /** Most runs never scrub anything, so taking the values apart waits until one does. */
  private final Queue<Runnable> unlearned = new ConcurrentLinkedQueue<>();

  /** Remembers every value, as all of an entry's env or headers count as secret. */
  public void rememberValues(Map<String, String> values) {
    unlearned.add(() -> values.forEach(this::learn));
  }

  /** Remembers the values that look secret, of variables that a child inherits. */
  public void rememberInherited(Map<String, String> variables) {
    unlearned.add(() -> variables.forEach(this::learnIfSecret));
  }

  /** Remembers the secret arguments of a command line, or the secrets in a URL. */
  public void rememberWords(List<String> words) {
    unlearned.add(() -> learnFrom(Redactor.words(words)));
  }

  /** Remembers an entry's env, headers, secret settings and secret arguments. */
  public void rememberEntry(Value entry) {
    unlearned.add(() -> learnFrom(Redactor.entry(entry)));
  }

  /** A tool's result or definition, less the exact values of those that certainly are secrets. */
  public Value scrubAnswer(Value answer) {
    return new ValueScrubber(this::scrubAnswer, false).scrub(answer);
  }

  public String scrubAnswer(String answer) {
    return without(certain, answer);
  }

  private synchronized String without(Set<String> secrets, String answer) {
    learnAll();
    String scrubbed = answer;
    for (String secret : longestFirst(secrets.stream().filter(answer::contains))) {
      scrubbed =
          secret.length() >= MIN_LENGTH_WITHIN_WORDS
              ? scrubbed.replace(secret, MASK)
              : scrubbed.replaceAll(
                  "(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
    }
    return scrubbed;
  }

  /** A message that is to be stored, and so also loses what only its name or shape gives away. */
  public Value scrubForStorage(Value message) {
    return new ValueScrubber(text -> Redactor.output(without(suspect, text)), true).scrub(message);
  }

  /** Another program's diagnostics, made safe to show. */
  public String scrub(String output) {
    return scrub(output, Integer.MAX_VALUE);
  }

  /** The same, cut to {@code limit} characters once no known value can be cut in two. */
  public synchronized String scrub(String output, int limit) {
    learnAll();
    String scrubbed = output;
    for (String text : longestFirst(known.keySet().stream().filter(output::contains))) {
      scrubbed = scrubbed.replace(text, known.getOrDefault(text, MASK));
    }
    return Redactor.output(scrubbed.substring(0, Math.min(limit, scrubbed.length())));
  }

  private static List<String> longestFirst(Stream<String> texts) {
    return texts.sorted(Comparator.comparingInt(text -> -text.length())).toList();
  }

  private void learnAll() {
    while (!unlearned.isEmpty()) {
      unlearned.remove().run();
    }
  }

  private void learnIfSecret(String name, String value) {
    if (SecretNames.mayGrantAccess(name) && SecretNames.holdsSecret(name)) {
      learn(name, value);
    } else {
      learnWithin(value);
    }
  }

  private void learnFrom(Redacted<?> redacted) {
    redacted.found().stream().distinct().forEach(found -> learn(found.name(), found.value()));
  }

  /** A server may print a part of a value, one of its lines, or the value as JSON spells it. */
  private void learn(String name, String value) {
    learnWithin(value);
    if (isOrdinary(name, value)) {
      rememberBeside(name, value);
      return;
    }
    hide(name, value);
    if (value.contains("\n")) {
      value.lines().filter(line -> !isOrdinary(name, line)).forEach(line -> hide("", line));
    }
    Matcher part = Regex.of(PART).matcher(value);
    for (int i = 0; i < MAX_PARTS && part.find(); i++) {
      // In "Bearer x", the value's name is that of the last word.
      boolean named =
          SecretNames.holdsId(name)
              || (part.end() == value.length() && SecretNames.holdsSecret(name));
      String unnamed = named ? name : "";
      learnPart(part.group(1) == null ? unnamed : part.group(1), part.group(2));
    }
  }

  private void learnWithin(String value) {
    for (Found found : Redactor.value(value).found()) {
      learnPart(found.name(), found.value());
    }
  }

  /** A word of a longer value is only a word, unless its own name says otherwise. */
  private void learnPart(String name, String part) {
    if (isOrdinary(name, part) || (SecretShapes.isProse(part) && !SecretNames.holdsSecret(name))) {
      rememberBeside(name, part);
    } else {
      hide(name, part);
    }
  }

  private void hide(String name, String value) {
    String asJson = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    known.put(value, MASK);
    known.put(asJson, MASK);
    List<String> spellings = List.of(value, asJson);
    boolean isSetting = SecretShapes.couldBeAWord(value) || Harmless.isVariable(name, value);
    suspect.addAll(isSetting && !SecretNames.holdsSecret(name) ? List.of() : spellings);
    certain.addAll(isCertain(name, value) ? spellings : List.of());
  }

  /** Most variables are settings, such as a database's name, which answers rightly mention. */
  private static boolean isCertain(String name, String value) {
    boolean namesData = SecretNames.mayBeKeyOfData(name) && !name.equals("KEY");
    return (SecretNames.holdsSecret(name) && !namesData)
        ? !SecretShapes.couldBeAWord(value)
        : (SecretShapes.looksGenerated(value)
            && !SecretNames.holdsId(name)
            && !SecretShapes.looksLikeAnId(value));
  }

  private void rememberBeside(String name, String value) {
    if (!name.isEmpty() && !value.isBlank()) {
      known.put(name + "=" + value, name + "=" + MASK);
      if (name.startsWith("-")) {
        known.put(name + " " + value, name + " " + MASK);
      }
    }
  }

  /** Whether hiding the value everywhere would blot out paths, links or common words. */
  private static boolean isOrdinary(String name, String value) {
    return value.strip().length() < MIN_SCRUBBED_LENGTH
        || SecretShapes.isLiteral(value)
        || SecretShapes.isPath(value)
        || ((SecretShapes.isSetting(value) || SecretShapes.isPlainPlace(value))
            && !SecretNames.holdsSecret(name));
  }
}

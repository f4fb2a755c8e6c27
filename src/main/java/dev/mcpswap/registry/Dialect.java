package dev.mcpswap.registry;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.RelayCall;
import dev.mcpswap.model.Shell;
import dev.mcpswap.model.Value;
import dev.mcpswap.secrets.Redactor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The shape of a server entry.
 *
 * @param localTypes the values of {@code type} that start a process; the first is the one to write
 * @param httpKeys what belongs to a remote server, and has to go when the entry gets a command
 * @param winningUrls the URL keys that beat a {@code command} beside them
 * @param switches settings that turn the entry off, with the value that does so
 */
public record Dialect(
    Shape shape,
    List<String> localTypes,
    List<String> httpKeys,
    List<String> winningUrls,
    RemoteShape remote,
    Map<String, Boolean> switches,
    Set<Trait> traits) {

  private static final List<String> URL_KEYS = List.of("httpUrl", "serverUrl", "url");
  private static final List<String> PROCESS_KEYS = List.of("args", "env", "env_vars", "cwd");
  private static final String TYPE = "type";
  private static final String COMMAND = "command";
  private static final String ARGS = "args";

  /** Where the command line and the variables stand. */
  public enum Shape {
    COMMAND_AND_ARGS("env"),
    COMMAND_ARRAY("environment");

    private final String envKey;

    Shape(String envKey) {
      this.envKey = envKey;
    }
  }

  /** Further habits of a CLI. */
  public enum Trait {
    /** Its own entries state their {@code type}, so new ones do too. */
    WRITES_TYPE,
    NEEDS_TYPE,
    /** A remote {@code type} with a URL beats a {@code command}. */
    TYPE_DECIDES,
    /**
     * A key of the other transport, or a value of the wrong type, stops the whole config loading.
     */
    STRICT,
    /** A value of the wrong type beside a {@code command} stops the whole config loading. */
    STRICT_TYPES,
    /** Takes a {@code command} without {@code args} for a whole command line. */
    SPLITS_COMMAND,
    /** Loses a server that has a number among its variables. */
    NEEDS_STRING_ENV,
    USES_CWD
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public String envKey() {
    return shape.envKey;
  }

  /** The keys that mcpswap owns in any entry that it swaps. */
  public List<String> launchKeys() {
    List<String> keys = new ArrayList<>(List.of(TYPE, COMMAND));
    if (shape == Shape.COMMAND_AND_ARGS) {
      keys.add(ARGS);
    }
    keys.addAll(httpKeys);
    return keys;
  }

  /** The keys that have to go when the entry gets a URL, besides its command line. */
  public List<String> processKeys() {
    return has(Trait.STRICT) ? PROCESS_KEYS : List.of();
  }

  /** The keys of {@code entry} that say what is sent to a remote server, or are named as if so. */
  public List<String> credentialKeys(Value entry) {
    return entry.members().keySet().stream()
        .filter(
            key ->
                httpKeys.contains(key)
                    ? !URL_KEYS.contains(key)
                    : RemoteShape.mayBeCredential(key, entry.get(key)))
        .toList();
  }

  /** The entry's command line as written, before any expansion; empty if it has none. */
  public List<Value.Text> words(Value entry) {
    List<Value> words = new ArrayList<>(entry.get(COMMAND).items());
    if (entry.get(COMMAND) instanceof Value.Text command) {
      if (has(Trait.SPLITS_COMMAND) && entry.get(ARGS).items().isEmpty()) {
        return SplitCommand.words(command);
      }
      words.add(command);
      words.addAll(entry.get(ARGS).items());
    }
    List<Value.Text> texts = new ArrayList<>();
    for (Value word : words) {
      texts.add(asText(word));
    }
    return texts;
  }

  /** The same as plain strings, and without mcpswap's own relay. */
  public List<String> commandLine(Value entry) {
    return Value.array(RelayCall.without(words(entry))).stringItems();
  }

  public Map<String, Value.Text> env(Value entry) {
    Map<String, Value.Text> env = new LinkedHashMap<>();
    entry.get(envKey()).members().forEach((name, value) -> env.put(name, asText(value)));
    return env;
  }

  /** The URL that the CLI connects to, if it does that instead of starting a command. */
  public Optional<Value.Text> url(Value entry) {
    String type = entry.get(TYPE).string().orElse(localTypes.get(0));
    boolean remote =
        words(entry).isEmpty() || (has(Trait.TYPE_DECIDES) && !localTypes.contains(type));
    return (remote ? URL_KEYS : winningUrls)
        .stream().map(entry::get).filter(Value::isPresent).map(Dialect::asText).findFirst();
  }

  /** The entry's URL or command line on one line, safe to show. */
  public String describe(Value entry) {
    return url(entry)
        .map(url -> Redactor.maskText(url.text()))
        .orElseGet(() -> Shell.join(Redactor.maskWords(commandLine(entry))));
  }

  public boolean hasLaunch(Value entry) {
    return !words(entry).isEmpty() || url(entry).isPresent();
  }

  /** A remote entry's headers, with those that it takes from the agent's variables. */
  public Map<String, Value.Text> headers(
      Value entry, Function<String, Optional<String>> variables) {
    Function<String, Value> owned = key -> httpKeys.contains(key) ? entry.get(key) : Value.ABSENT;
    Map<String, Value.Text> headers = new LinkedHashMap<>();
    owned
        .apply("headers")
        .or(owned.apply("http_headers"))
        .members()
        .forEach((name, value) -> headers.put(name, asText(value)));
    owned
        .apply("env_http_headers")
        .members()
        .forEach(
            (name, variable) ->
                variable
                    .string()
                    .flatMap(variables)
                    .ifPresent(value -> headers.put(name, Value.of(value))));
    owned
        .apply("bearer_token_env_var")
        .string()
        .flatMap(variables)
        .ifPresent(token -> headers.put("Authorization", Value.of("Bearer " + token)));
    return headers;
  }

  /** The setting by which the entry turns itself off. */
  public Optional<String> switchedOffBy(Value entry) {
    return switches.keySet().stream()
        .sorted()
        .filter(key -> entry.get(key).is(switches.getOrDefault(key, false)))
        .findFirst();
  }

  /**
   * The keys that the CLI rejects beside the entry's kind of launch, along with its whole config.
   */
  public List<String> misfits(Value entry) {
    if (!has(Trait.STRICT) || !hasLaunch(entry)) {
      return List.of();
    }
    List<String> foreign = entry.get(COMMAND).isPresent() ? httpKeys : PROCESS_KEYS;
    return foreign.stream().filter(key -> entry.get(key).isPresent()).toList();
  }

  /** Why this entry stops the CLI from loading its whole config. */
  public Optional<String> fatalFlaw(Value entry) {
    boolean hasCommand = entry.get(COMMAND).isPresent();
    if (has(Trait.STRICT)) {
      return misfits(entry).stream()
          .findFirst()
          .map(key -> "`" + key + "` beside `" + (hasCommand ? COMMAND : "url") + "`")
          .or(() -> mistyped(entry));
    }
    if (has(Trait.STRICT_TYPES) && hasCommand && !entry.get("url").isPresent()) {
      return mistyped(entry);
    }
    if (shape == Shape.COMMAND_ARRAY && entry.get(COMMAND) instanceof Value.Text) {
      return Optional.of("a `command` that is not an array");
    }
    boolean untyped =
        hasCommand && !entry.get(TYPE).isPresent() && !entry.get("enabled").isPresent();
    return has(Trait.NEEDS_TYPE) && untyped ? Optional.of("no `type`") : Optional.empty();
  }

  /** Why the CLI passes over this entry. */
  public Optional<String> flaw(Value entry) {
    if (!hasLaunch(entry)) {
      return Optional.of("neither a command nor a URL");
    }
    if (has(Trait.NEEDS_TYPE) && !entry.get(TYPE).isPresent()) {
      return Optional.of("no `type`");
    }
    return entry.get(envKey()).members().entrySet().stream()
        .filter(each -> has(Trait.NEEDS_STRING_ENV) && each.getValue().string().isEmpty())
        .findFirst()
        .map(each -> "a value for " + each.getKey() + " that is not a string");
  }

  /** {@code entry}, which may be absent, made to run {@code words}; its settings stay. */
  public Value launching(Value entry, List<Value.Text> words, Map<String, Value.Text> env) {
    Value result = withLocalType(entry);
    if (shape == Shape.COMMAND_ARRAY) {
      result = result.with(COMMAND, Value.array(words));
    } else {
      boolean wouldSplit = has(Trait.SPLITS_COMMAND) && words.size() == 1;
      result = result.with(COMMAND, wouldSplit ? SplitCommand.quoted(words.get(0)) : words.get(0));
      if (words.size() > 1 || !entry.isPresent() || entry.get(ARGS).isPresent()) {
        result = result.with(ARGS, Value.array(words.subList(1, words.size())));
      }
    }
    for (String key : httpKeys) {
      result = result.with(key, Value.ABSENT);
    }
    for (Map.Entry<String, Value.Text> variable : env.entrySet()) {
      result = result.with(KeyPath.of(envKey(), variable.getKey()), variable.getValue());
    }
    return result;
  }

  private Optional<String> mistyped(Value entry) {
    Value args = entry.get(ARGS);
    if (entry.get(COMMAND).isPresent() && entry.get(COMMAND).string().isEmpty()) {
      return Optional.of("a `command` that is not a string");
    }
    if (args.isPresent() && !args.equals(Value.strings(args.stringItems()))) {
      return Optional.of("`args` that are not an array of strings");
    }
    if (entry.get(envKey()).members().values().stream().anyMatch(v -> v.string().isEmpty())) {
      return Optional.of("a value under `" + envKey() + "` that is not a string");
    }
    return Optional.of("`bearer_token`")
        .filter(any -> has(Trait.STRICT) && entry.get("bearer_token").isPresent());
  }

  private Value withLocalType(Value entry) {
    Value type = entry.get(TYPE);
    boolean fine =
        type.isPresent()
            ? localTypes.contains(type.string().orElse(""))
            : entry.isPresent() && !has(Trait.NEEDS_TYPE);
    if (fine) {
      return entry;
    }
    return entry.with(TYPE, has(Trait.WRITES_TYPE) ? Value.of(localTypes.get(0)) : Value.ABSENT);
  }

  private static Value.Text asText(Value value) {
    if (value instanceof Value.Text text) {
      return text;
    }
    return Value.of(value instanceof Value.Literal literal ? literal.spelling() : "");
  }
}

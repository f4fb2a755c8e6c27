package dev.mcpswap.registry.entry;

import dev.mcpswap.model.Value;
import dev.mcpswap.registry.Dialect;
import dev.mcpswap.registry.Dialect.Trait;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a client objects to in an entry. */
public record EntryFlaws(Dialect dialect, Value entry) {

  /** The keys that it rejects beside the entry's kind of launch, along with its whole config. */
  public List<String> misfits() {
    if (!dialect.has(Trait.STRICT) || !dialect.hasLaunch(entry)) {
      return List.of();
    }
    List<String> foreign = command().isPresent() ? dialect.remote().keys() : dialect.processKeys();
    return foreign.stream().filter(this::has).toList();
  }

  /** Why the entry stops it from loading its whole config. */
  public Optional<String> fatal() {
    boolean hasCommand = command().isPresent();
    if (dialect.has(Trait.STRICT)) {
      return misfits().stream()
          .findFirst()
          .map(key -> "`" + key + "` beside `" + (hasCommand ? "command" : "url") + "`")
          .or(this::mistyped);
    }
    if (dialect.has(Trait.STRICT_TYPES) && hasCommand && !has("url")) {
      return mistyped();
    }
    if (dialect.shape().form() == Shape.Form.ARRAY && command() instanceof Value.Text) {
      return Optional.of("a `command` that is not an array");
    }
    if (dialect.has(Trait.REJECTS_MISSING_ARGS)
        && command() instanceof Value.Text
        && !has(Shape.ARGS)
        && !has("url")) {
      return Optional.of("no `args`");
    }
    if (dialect.has(Trait.REJECTS_DISABLED_KEY) && has("disabled")) {
      return Optional.of("the key `disabled`");
    }
    boolean untyped = hasCommand && !has("type") && !has("enabled");
    return Optional.of("no `type`")
        .filter(any -> untyped && dialect.has(Trait.REJECTS_MISSING_TYPE));
  }

  /** Why it passes over the entry. */
  public Optional<String> skipped() {
    if (!dialect.hasLaunch(entry)) {
      return Optional.of("neither a command nor a URL");
    }
    List<String> missing = dialect.shape().missingFrom(entry);
    if (dialect.has(Trait.NEEDS_TYPE) && !has("type")) {
      missing.add("type");
    }
    if (dialect.has(Trait.NEEDS_ARGS) && dialect.url(entry).isEmpty() && !has(Shape.ARGS)) {
      missing.add(Shape.ARGS);
    }
    if (!missing.isEmpty()) {
      return Optional.of("no `" + String.join("` and no `", missing) + "`");
    }
    return env().entrySet().stream()
        .filter(each -> dialect.has(Trait.NEEDS_STRING_ENV) && each.getValue().string().isEmpty())
        .findFirst()
        .map(each -> "a value for " + each.getKey() + " that is not a string");
  }

  private Optional<String> mistyped() {
    Value args = entry.get(Shape.ARGS);
    if (command().isPresent() && command().string().isEmpty()) {
      return Optional.of("a `command` that is not a string");
    }
    if (args.isPresent() && !args.equals(Value.strings(args.stringItems()))) {
      return Optional.of("`args` that are not an array of strings");
    }
    if (env().values().stream().anyMatch(value -> value.string().isEmpty())) {
      return Optional.of("a value under `" + dialect.envKey() + "` that is not a string");
    }
    return Optional.of("`bearer_token`")
        .filter(any -> dialect.has(Trait.STRICT) && has("bearer_token"));
  }

  private boolean has(String key) {
    return dialect.shape().launchIn(entry).get(key).isPresent();
  }

  private Value command() {
    return dialect.shape().launchIn(entry).get(dialect.shape().commandKey());
  }

  private Map<String, Value> env() {
    return entry.at(dialect.envPath(entry)).members();
  }
}

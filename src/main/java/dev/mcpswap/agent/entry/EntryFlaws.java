package dev.mcpswap.agent.entry;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Dialect.Trait;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an agent objects to in an entry. */
public record EntryFlaws(Dialect dialect, Value entry) {

  /** The keys that it rejects beside the entry's kind of launch, along with its whole config. */
  public List<String> misfits() {
    if (!dialect.has(Trait.STRICT) || !dialect.hasLaunch(entry)) {
      return List.of();
    }
    List<String> foreign =
        new ArrayList<>(command().isPresent() ? dialect.remote().keys() : dialect.processKeys());
    foreign.retainAll(entry.members().keySet());
    return foreign;
  }

  /** Why the entry stops it from loading its whole config. */
  public Optional<String> fatal() {
    boolean hasCommand = command().isPresent();
    if (dialect.has(Trait.STRICT)) {
      List<String> misfits = misfits();
      String launch = hasCommand ? "`command`" : "`url`";
      return misfits.isEmpty()
          ? mistyped()
          : Optional.of("`" + misfits.get(0) + "` beside " + launch);
    }
    if (dialect.has(Trait.STRICT_TYPES) && hasCommand && !has("url")) {
      return mistyped();
    }
    boolean isText = command() instanceof Value.Text;
    if (dialect.shape().form() == Shape.Form.ARRAY && isText) {
      return Optional.of("a `command` that is not an array");
    }
    if (dialect.has(Trait.REJECTS_MISSING_ARGS) && isText && !has(Shape.ARGS) && !has("url")) {
      return Optional.of("no `args`");
    }
    if (dialect.has(Trait.REJECTS_DISABLED_KEY) && has("disabled")) {
      return Optional.of("the key `disabled`");
    }
    boolean untyped = hasCommand && !has("type") && !has("enabled");
    return untyped && dialect.has(Trait.REJECTS_MISSING_TYPE)
        ? Optional.of("no `type`")
        : Optional.empty();
  }

  /** Why it passes over the entry. */
  public Optional<String> skipped() {
    if (!dialect.hasLaunch(entry)) {
      return Optional.of("neither a command nor a URL");
    }
    if (dialect.has(Trait.NEEDS_TYPE_FOR_URL) && dialect.url(entry).isPresent() && !has("type")) {
      return Optional.of("a URL, but no `\"type\": \"" + dialect.remote().type() + "\"`");
    }
    List<String> missing = dialect.shape().neededBy(entry);
    if (dialect.has(Trait.NEEDS_TYPE) && !has("type")) {
      missing.add("type");
    }
    if (dialect.has(Trait.NEEDS_ARGS) && dialect.url(entry).isEmpty() && !has(Shape.ARGS)) {
      missing.add(Shape.ARGS);
    }
    if (!missing.isEmpty()) {
      return Optional.of("no `" + String.join("` and no `", missing) + "`");
    }
    String variable = dialect.has(Trait.NEEDS_STRING_ENV) ? variableThatIsNoString() : null;
    if (variable != null) {
      return Optional.of("a value for " + variable + " that is not a string");
    }
    return dialect.has(Trait.NEEDS_VALID_TYPES)
        ? mistyped().or(this::mistypedSetting)
        : Optional.empty();
  }

  private Optional<String> mistypedSetting() {
    String synonym = dialect.shape().synonyms().get(dialect.envKey());
    if (synonym != null && has(synonym) && has(dialect.envKey())) {
      return Optional.of("both `" + dialect.envKey() + "` and `" + synonym + "`");
    }
    Value env = entry.at(dialect.envPath(entry));
    if (env.isPresent() && !(env instanceof Value.Table)) {
      return Optional.of("a value for `" + dialect.envKey() + "` that is not a map");
    }
    return dialect.switches().keySet().stream()
        .filter(key -> has(key) && !entry.get(key).is(true) && !entry.get(key).is(false))
        .findFirst()
        .map(key -> "a value for `" + key + "` that is neither true nor false");
  }

  private Optional<String> mistyped() {
    Value args = entry.get(Shape.ARGS);
    if (command().isPresent() && command().string().isEmpty()) {
      return Optional.of("a `command` that is not a string");
    }
    if (args.isPresent() && !args.equals(Value.strings(args.stringItems()))) {
      return Optional.of("`args` that are not an array of strings");
    }
    String variable = variableThatIsNoString();
    if (variable != null) {
      return Optional.of(
          "a value for " + variable + " under `" + dialect.envKey() + "` that is not a string");
    }
    return dialect.has(Trait.STRICT) && has("bearer_token")
        ? Optional.of("`bearer_token`")
        : Optional.empty();
  }

  private boolean has(String key) {
    return dialect.shape().launchIn(entry).get(key).isPresent();
  }

  private Value command() {
    Shape shape = dialect.shape();
    return shape.launchIn(entry).get(shape.spelled(shape.commandKey(), entry));
  }

  private @Nullable String variableThatIsNoString() {
    Value env = entry.at(dialect.envPath(entry));
    for (String name : env.members().keySet()) {
      if (env.get(name).string().isEmpty()) {
        return name;
      }
    }
    return null;
  }
}

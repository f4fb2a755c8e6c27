package dev.mcpswap.checkout.watch;

import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which parts of a watched entry come from {@code .mcpswap.toml}, so that a relay can follow an
 * edit of that file.
 *
 * @param arguments how many words at the end of the launch are the server's arguments
 * @param ownArguments what takes their place without {@code args}; null if that cannot be told in
 *     advance
 * @param givenEnv the variables that the user gave, which beat the settings
 * @param addedEnv those that the entry has only because of the settings
 */
public record SettingsInEntry(
    int arguments,
    From source,
    @Nullable List<String> ownArguments,
    List<String> givenEnv,
    List<String> addedEnv) {
  /** Where the arguments come from. */
  public enum From {
    USER,
    ENTRY,
    SETTINGS
  }

  /** The server's arguments, where the entry has {@code written}. */
  public List<String> arguments(List<String> written, ProjectSettings now) {
    if (source == From.USER || (source == From.ENTRY && now.args() == null)) {
      return written;
    }
    List<String> wanted = now.args() == null ? ownArguments : now.args();
    if (wanted == null) {
      throw new Problem(
          ProjectSettings.FILE
              + " no longer sets the arguments, and only the agent can fill in the entry's own; run"
              + " `mcpswap use-local`, and reconnect the server");
    }
    return wanted;
  }

  /** The server's variables, where the agent gives {@code passed}. */
  public Map<String, String> env(Map<String, String> passed, ProjectSettings now) {
    Map<String, String> env = new HashMap<>(passed);
    env.keySet().removeAll(addedEnv);
    now.env()
        .forEach(
            (name, value) ->
                env.put(name, givenEnv.contains(name) ? passed.getOrDefault(name, value) : value));
    return env;
  }

  Value toValue() {
    return Value.table()
        .with("arguments", Value.of(arguments))
        .with("source", source.name())
        .with("ownArguments", ownArguments == null ? Value.ABSENT : Value.strings(ownArguments))
        .with("givenEnv", Value.strings(givenEnv))
        .with("addedEnv", Value.strings(addedEnv));
  }

  static SettingsInEntry of(Value all) {
    Value own = all.get("ownArguments");
    int count = all.get("arguments").whole().orElse(0L).intValue();
    From source = From.valueOf(all.get("source").string().orElse(From.USER.name()));
    return new SettingsInEntry(
        count,
        source,
        own.isPresent() ? own.stringItems() : null,
        all.get("givenEnv").stringItems(),
        all.get("addedEnv").stringItems());
  }
}

package dev.mcpswap.config.plan;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What an entry is to start or contact. Its strings are spelled for the agent already. */
public sealed interface NewLaunch {
  /** What {@code entry}, which may be absent, becomes. */
  Value applyTo(Value entry, Dialect dialect);

  /** The fields that it sets in {@code entry} or takes out, besides the dialect's launch keys. */
  List<KeyPath> otherFields(Value entry, Dialect dialect);

  /**
   * A process.
   *
   * @param env only the variables to set
   * @param settings what else to set, such as {@code cwd}; absent for nothing
   */
  record Command(List<Value.Text> words, Map<String, Value.Text> env, Value settings)
      implements NewLaunch {
    @Override
    public Value applyTo(Value entry, Dialect dialect) {
      return dialect.launching(entry.mergedWith(settings), words, env);
    }

    @Override
    public List<KeyPath> otherFields(Value entry, Dialect dialect) {
      List<KeyPath> fields = new ArrayList<>(fieldsOf(settings, settings.members().keySet()));
      env.keySet().forEach(name -> fields.add(dialect.envPath(entry).child(name)));
      return fields;
    }
  }

  /** A server that is running already. */
  record Remote(Value.Text url, Map<String, Value.Text> headers) implements NewLaunch {
    @Override
    public Value applyTo(Value entry, Dialect dialect) {
      return dialect.connecting(entry, url, headers);
    }

    @Override
    public List<KeyPath> otherFields(Value entry, Dialect dialect) {
      List<KeyPath> fields = fieldsOf(entry, dialect.processKeys());
      for (String key : dialect.credentialKeys(entry)) {
        fields.add(KeyPath.of(key));
        fields.add(dialect.shape().launchPath(entry).child(key));
      }
      return fields;
    }
  }

  /** A map's members are owned one by one, so that a later swap can own some more. */
  private static List<KeyPath> fieldsOf(Value entry, Collection<String> keys) {
    List<KeyPath> fields = new ArrayList<>();
    for (String key : keys) {
      if (entry.get(key) instanceof Value.Table table) {
        table.members().keySet().forEach(name -> fields.add(KeyPath.of(key, name)));
      } else if (entry.get(key).isPresent()) {
        fields.add(KeyPath.of(key));
      }
    }
    return fields;
  }
}

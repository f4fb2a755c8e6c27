package dev.mcpswap.config.layers.settings;

import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Place.Plugins;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An installed plugin, whether or not it is enabled.
 *
 * @param id what the agent's settings and commands call it
 * @param variables the value of each of its variables, by the way that entries spell them
 * @param unknown its variables whose values are kept where mcpswap does not look, such as a
 *     keychain
 */
record Plugin(
    Plugins kind, String id, String name, Map<String, String> variables, List<String> unknown) {

  /** {@code written} with the plugin's variables put in. */
  Value resolve(Value written) {
    if (written instanceof Value.Text text) {
      String resolved = text.text();
      for (Map.Entry<String, String> variable : variables.entrySet()) {
        resolved = resolved.replace(variable.getKey(), variable.getValue());
      }
      return Value.of(resolved);
    }
    if (written instanceof Value.Array) {
      return Value.array(written.items().stream().map(this::resolve).toList());
    }
    Value resolved = written;
    for (String key : written.members().keySet()) {
      resolved = resolved.with(key, resolve(written.get(key)));
    }
    return resolved;
  }

  /** Where the entry {@code written} for {@code server} comes from. */
  LayerSource.InPlugin source(Path file, String server, Value written) {
    String text = Json.compact(written);
    List<String> ofFolder = new ArrayList<>();
    for (Map.Entry<String, String> variable : kind.variables().entrySet()) {
      if (variable.getValue().equals(Condition.FOLDER)
          && text.contains(spelled(variable.getKey()))) {
        ofFolder.add(spelled(variable.getKey()));
      }
    }
    String known = kind.serverName().replace(Plugins.NAME, name).replace(Condition.SERVER, server);
    String switchOff = kind.switchOff().replace(Condition.PLUGIN, Shell.quote(id));
    List<String> unresolved = unknown.stream().filter(text::contains).toList();
    return new LayerSource.InPlugin(file, id, known, switchOff, unresolved, ofFolder);
  }

  static String spelled(String variable) {
    return "${" + variable + "}";
  }
}

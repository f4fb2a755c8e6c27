package dev.mcpswap.launch.start;

import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.agent.VariableSource.Caller;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.DotEnv;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The environment of a running agent: the caller's, and what it loads from files. A project's files
 * count as if its folder were trusted.
 *
 * @param expandable those that it has when it expands an entry
 * @param loaded those that came from a file
 */
public record AgentVariables(
    Map<String, String> all, Map<String, String> expandable, Map<String, String> loaded) {

  public static AgentVariables of(ConfigLayers layers) {
    Map<String, String> caller = layers.host().env();
    Map<String, String> all = new HashMap<>();
    Map<String, String> expandable = new HashMap<>();
    for (VariableSource source : layers.agent().cli().launchRules().variables()) {
      Map<String, String> found = new HashMap<>();
      if (source instanceof VariableSource.DotEnvFile file) {
        found.putAll(read(file, layers));
      } else if (source instanceof VariableSource.Settings settings) {
        found.putAll(read(settings, layers));
      } else {
        found.putAll(caller);
        if (source == Caller.UNLESS_EMPTY) {
          found
              .entrySet()
              .removeIf(each -> each.getValue().isEmpty() && all.containsKey(each.getKey()));
        }
      }
      all.putAll(found);
      if (!(source instanceof VariableSource.Settings settings && settings.late())) {
        expandable.putAll(found);
      }
    }
    Map<String, String> loaded = new HashMap<>(all);
    loaded.entrySet().removeAll(caller.entrySet());
    return new AgentVariables(all, expandable, loaded);
  }

  private static Map<String, String> read(VariableSource.DotEnvFile file, ConfigLayers layers) {
    Stream<Path> nearest =
        FileContents.upwards(layers.folder()).stream()
            .flatMap(folder -> file.nearest().stream().map(folder::resolve));
    Stream<Path> otherwise =
        file.otherwise().stream().map(place -> InstalledAgent.pathOf(place, layers.host()));
    // A virtual environment of that name ends the agents' search too.
    Optional<Path> found = Stream.concat(nearest, otherwise).filter(Files::exists).findFirst();
    if (found.isEmpty()) {
      return Map.of();
    }
    String text = FileContents.readOrEmpty(found.get());
    return file.substitutes() ? DotEnv.substituting(text, layers.host().env()) : DotEnv.plain(text);
  }

  private static Map<String, String> read(VariableSource.Settings settings, ConfigLayers layers) {
    Map<String, String> found = new HashMap<>();
    Value env = layers.setting(settings.place(), KeyPath.of("env"));
    for (String name : env.members().keySet()) {
      Value value = env.get(name);
      found.put(
          name,
          value instanceof Value.Literal literal ? literal.spelling() : value.string().orElse(""));
    }
    return found;
  }
}

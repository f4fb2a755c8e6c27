package dev.mcpswap.agent;

import java.util.List;

/** Where an agent gets variables of its own, which it expands in entries and passes to servers. */
public sealed interface VariableSource {
  /** The environment that the agent is started in. */
  enum Caller implements VariableSource {
    ALL,
    /** An empty variable gives way to a lower source. */
    UNLESS_EMPTY
  }

  /**
   * The first {@code .env} file that exists.
   *
   * @param nearest looked for in the agent's folder, and then in each folder above it
   * @param substitutes whether its values may use other variables
   */
  record DotEnvFile(List<String> nearest, List<Place.User> otherwise, boolean substitutes)
      implements VariableSource {}

  /**
   * The {@code env} table of a JSON file.
   *
   * @param late whether the agent reads it only after it has expanded its entries
   */
  record Settings(Place place, boolean late) implements VariableSource {}

  static VariableSource dotEnv(List<String> nearest, Place.User... otherwise) {
    return new DotEnvFile(nearest, List.of(otherwise), false);
  }

  static VariableSource dotEnv(Place.User file) {
    return dotEnv(List.of(), file);
  }

  static VariableSource substitutingDotEnv(Place.User file) {
    return new DotEnvFile(List.of(), List.of(file), true);
  }

  static VariableSource settings(Place place) {
    return new Settings(place, false);
  }

  static VariableSource lateSettings(Place place) {
    return new Settings(place, true);
  }
}

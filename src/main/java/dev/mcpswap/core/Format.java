package dev.mcpswap.core;

/** The syntax of a config file. */
public enum Format {
  /** Strict JSON. */
  JSON,
  /** JSON with comments and trailing commas. */
  JSONC,
  /** JSONC with bare keys, single quotes, and JavaScript's numbers and escapes. */
  JSON5,
  TOML,
  YAML,
  /**
   * As Python reads it: {@code <<} merges maps, {@code no} is false, and of two equal keys the last
   * counts.
   */
  YAML_1_1;

  public boolean isYaml() {
    return this == YAML || this == YAML_1_1;
  }
}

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
  YAML
}

package dev.mcpswap.model;

import dev.mcpswap.core.Value;

/**
 * A tool as a model is offered it.
 *
 * @param namespace empty unless the API groups tools
 * @param schema absent if the agent sent none
 */
public record ModelTool(String namespace, String name, String description, Value schema) {
  /** Every API names these two fields alike, and so does MCP. */
  public static ModelTool of(Value definition, String schemaKey) {
    return new ModelTool(
        "",
        definition.get("name").string().orElse(""),
        definition.get("description").string().orElse(""),
        definition.get(schemaKey));
  }

  ModelTool in(String group) {
    return new ModelTool(group, name, description, schema);
  }

  public String fullName() {
    return namespace.isEmpty() ? name : namespace + "__" + name;
  }

  /** In the form of MCP. */
  public Value json() {
    return Value.table()
        .with("name", fullName())
        .with("description", description)
        .with("inputSchema", schema);
  }
}

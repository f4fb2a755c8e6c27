package dev.mcpswap.model;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;

/** A call that the model makes. */
record ModelCall(String id, ModelTool tool, Value arguments) {
  String argumentsAsText() {
    return Json.compact(arguments);
  }
}

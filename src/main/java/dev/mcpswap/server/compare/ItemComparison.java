package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares two versions of a tool, prompt or resource, field by field. */
final class ItemComparison {
  private ItemComparison() {}

  static Changes of(Value before, Value after, KnownSecrets secrets) {
    Changes findings = new Changes(secrets);
    for (String key : SchemaComparison.keys(before, after)) {
      Value was = before.get(key);
      Value is = after.get(key);
      switch (key) {
        case "inputSchema" -> SchemaComparison.ofInputs("input", was, is, findings);
        case "arguments" ->
            SchemaComparison.ofInputs("argument", asSchema(was), asSchema(is), findings);
        case "outputSchema" -> compareOutputs(was, is, findings);
        case "annotations" -> compareHints(was, is, findings.at("annotation"));
        case "execution" -> findings.at(key).compare("", was, is, needsTask(is) && !needsTask(was));
        default -> findings.at(key).compare("", was, is, false);
      }
    }
    return findings;
  }

  private static void compareOutputs(Value was, Value is, Changes findings) {
    boolean had = was instanceof Value.Table;
    if (had && is instanceof Value.Table) {
      SchemaComparison.ofOutputs(was, is, findings);
    } else if (had || is instanceof Value.Table) {
      findings.at("output schema").note("", had ? "removed" : "added", had);
    }
  }

  /** Agents refuse a tool that may write, or ask first, where they ran one that only reads. */
  private static void compareHints(Value was, Value is, Changes.Place place) {
    for (String hint : SchemaComparison.keys(was, is)) {
      boolean breaks = hint.equals("readOnlyHint") && was.get(hint).is(true);
      place.compare(hint, was.get(hint), is.get(hint), breaks);
    }
  }

  private static boolean needsTask(Value execution) {
    return execution.get("taskSupport").equals(Value.of("required"));
  }

  /** A prompt's arguments, in the shape of a tool's input. */
  private static Value asSchema(Value arguments) {
    Map<String, Value> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Value argument : arguments.items()) {
      String name = argument.get("name").string().orElse("");
      properties.put(name, argument.with("required", Value.ABSENT));
      if (argument.get("required").is(true)) {
        required.add(name);
      }
    }
    return Value.table()
        .with("properties", new Value.Table(properties))
        .with("required", Value.strings(required));
  }
}

package dev.mcpswap.server.probe;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import dev.mcpswap.server.schema.SchemaReader;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One input of a tool, in the terms that somebody needs who is to call it.
 *
 * @param type such as {@code string}, {@code integer[] or null}, <code>{id, note?}</code> or {@code
 *     "a" or "b"}
 * @param schemas its alternatives
 * @param fallback its default; absent without one
 */
public record ToolInput(
    String name,
    String type,
    List<Schema> schemas,
    boolean required,
    Value fallback,
    String description) {

  /** In the server's order. Of several ways to call the tool, all have to require an input. */
  public static List<ToolInput> allOf(Value tool) {
    SchemaReader reader = new SchemaReader(tool.get("inputSchema"));
    Map<String, List<Schema>> inputs = new LinkedHashMap<>();
    List<Set<String>> required = new ArrayList<>();
    for (Schema way : reader.alternatives(tool.get("inputSchema"))) {
      way.get("properties")
          .members()
          .forEach(
              (name, part) ->
                  inputs
                      .computeIfAbsent(name, any -> new ArrayList<>())
                      .addAll(reader.alternatives(part)));
      List<String> names = way.get("required").stringItems();
      names.forEach(
          name ->
              inputs.computeIfAbsent(
                  name, any -> new ArrayList<>(reader.alternatives(Value.ABSENT))));
      required.add(new HashSet<>(names));
    }
    List<ToolInput> all = new ArrayList<>();
    inputs.forEach(
        (name, schemas) ->
            all.add(
                new ToolInput(
                    name,
                    String.join(" or ", typeNames(schemas, reader, true)),
                    schemas,
                    required.stream().allMatch(names -> names.contains(name)),
                    first(schemas, "default"),
                    first(schemas, "description").string().orElse(""))));
    return all;
  }

  private static Value first(List<Schema> schemas, String keyword) {
    return schemas.stream().map(schema -> schema.get(keyword)).reduce(Value.ABSENT, Value::or);
  }

  private static Set<String> typeNames(List<Schema> schemas, SchemaReader reader, boolean outer) {
    Set<String> names = new LinkedHashSet<>();
    for (Schema schema : schemas) {
      if (schema.values().isPresent()) {
        schema.values().items().forEach(value -> names.add(Json.compact(value)));
      } else if (schema.takesAnyType()) {
        names.add("any");
      } else {
        for (String type : schema.types()) {
          names.add(
              switch (type) {
                case "array" -> outer ? arrayName(schema, reader) : type;
                case "object" -> objectName(schema);
                default -> type;
              });
        }
      }
    }
    return names;
  }

  private static String objectName(Schema object) {
    Set<String> required = new HashSet<>(object.get("required").stringItems());
    List<String> fields = new ArrayList<>();
    object
        .get("properties")
        .members()
        .forEach(
            (name, part) -> {
              // A constant is what tells one alternative from the next.
              List<Value> values = new Schema(part).values().items();
              fields.add(
                  name
                      + (required.contains(name) ? "" : "?")
                      + (values.size() == 1 ? ": " + Json.compact(values.get(0)) : ""));
            });
    return fields.isEmpty() ? "object" : "{" + String.join(", ", fields) + "}";
  }

  private static String arrayName(Schema array, SchemaReader reader) {
    if (!array.firstItems().isEmpty()) {
      return array.firstItems().stream()
          .map(item -> String.join(" or ", typeNames(reader.alternatives(item), reader, false)))
          .collect(Collectors.joining(", ", "[", "]"));
    }
    Set<String> items = typeNames(reader.alternatives(array.get("items")), reader, false);
    String joined = String.join(" or ", items);
    return (items.size() == 1 ? joined : "(" + joined + ")") + "[]";
  }
}

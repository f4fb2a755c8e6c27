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
      Value properties = way.get("properties");
      for (String name : properties.members().keySet()) {
        List<Schema> schemas = inputs.computeIfAbsent(name, any -> new ArrayList<>());
        schemas.addAll(reader.alternatives(properties.get(name)));
      }
      List<String> names = way.get("required").stringItems();
      for (String name : names) {
        inputs.computeIfAbsent(name, any -> new ArrayList<>(reader.alternatives(Value.ABSENT)));
      }
      required.add(new HashSet<>(names));
    }
    List<ToolInput> all = new ArrayList<>();
    for (String name : inputs.keySet()) {
      List<Schema> schemas = inputs.get(name);
      String type = String.join(" or ", typeNames(schemas, reader, true));
      boolean always = required.stream().allMatch(names -> names.contains(name));
      String description = first(schemas, "description").string().orElse("");
      all.add(new ToolInput(name, type, schemas, always, first(schemas, "default"), description));
    }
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
    for (String name : object.get("properties").members().keySet()) {
      // A constant is what tells one alternative from the next.
      Value constant = object.constantOf(name);
      String field = required.contains(name) ? name : name + "?";
      fields.add(constant.isPresent() ? field + ": " + Json.compact(constant) : field);
    }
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

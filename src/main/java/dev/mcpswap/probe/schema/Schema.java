package dev.mcpswap.probe.schema;

import dev.mcpswap.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One alternative of a JSON Schema, as a single table of keywords; see {@link SchemaReader}. */
public record Schema(Value keywords) {
  /** The keywords that describe a value, and refuse none. */
  public static final Set<String> ANNOTATIONS =
      Set.of(
          "title",
          "description",
          "default",
          "examples",
          "deprecated",
          "readOnly",
          "writeOnly",
          "$comment",
          "$schema",
          "$id");

  private static final List<String> ALL_TYPES =
      List.of("string", "number", "boolean", "object", "array", "null");

  public Value get(String keyword) {
    return keywords.get(keyword);
  }

  /** The values of its {@code const} or {@code enum}, as an array; absent if it has neither. */
  public Value values() {
    return get("const").isPresent() ? Value.array(List.of(get("const"))) : get("enum");
  }

  /** The types that a value can have. */
  public Set<String> types() {
    Set<String> types = new LinkedHashSet<>(get("type").stringItems());
    get("type").string().ifPresent(types::add);
    if (!get("type").isPresent()) {
      values().items().forEach(value -> types.add(typeOf(value)));
      types.addAll(values().isPresent() ? List.of() : ALL_TYPES);
    }
    return types;
  }

  public boolean takesAnyType() {
    return types().containsAll(ALL_TYPES);
  }

  /** Whether {@code types} take in all of {@code type}. */
  public static boolean covers(Set<String> types, String type) {
    return types.contains(type) || (type.equals("integer") && types.contains("number"));
  }

  public static String typeOf(Value value) {
    if (value instanceof Value.Literal literal) {
      return switch (literal.spelling()) {
        case "null" -> "null";
        case "true", "false" -> "boolean";
        default -> Double.parseDouble(literal.spelling()) % 1 == 0 ? "integer" : "number";
      };
    }
    return value instanceof Value.Text
        ? "string"
        : value instanceof Value.Array ? "array" : "object";
  }

  /**
   * What is valid under both this and {@code other}. Where they disagree, this one's annotation
   * wins, and the other's constraint is set aside under {@code allOf}.
   */
  Schema and(Schema other) {
    Map<String, Value> merged = new LinkedHashMap<>(keywords.members());
    List<Value> aside = new ArrayList<>(get("allOf").items());
    other
        .keywords
        .members()
        .forEach(
            (keyword, theirs) -> {
              Value ours = get(keyword);
              if (keyword.equals("allOf")) {
                aside.addAll(theirs.items());
              } else if (!ours.isPresent()) {
                merged.put(keyword, theirs);
              } else if (keyword.equals("required")) {
                Set<String> names = new LinkedHashSet<>(ours.stringItems());
                names.addAll(theirs.stringItems());
                merged.put(keyword, Value.strings(names));
              } else if (keyword.equals("properties")) {
                merged.put(keyword, mergedProperties(theirs, aside));
              } else if (!ANNOTATIONS.contains(keyword) && !ours.equals(theirs)) {
                aside.add(Value.table().with(keyword, theirs));
              }
            });
    if (!aside.isEmpty()) {
      merged.put("allOf", Value.array(aside));
    }
    return new Schema(new Value.Table(merged));
  }

  private Value mergedProperties(Value theirs, List<Value> aside) {
    Map<String, Value> merged = new LinkedHashMap<>(get("properties").members());
    theirs
        .members()
        .forEach(
            (name, schema) -> {
              Value ours = merged.putIfAbsent(name, schema);
              if (ours != null && !ours.equals(schema)) {
                aside.add(Value.table().with("properties", Value.table().with(name, schema)));
              }
            });
    return new Value.Table(merged);
  }
}

package dev.mcpswap.server.schema;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One alternative of a JSON Schema, as a single table of keywords; see {@link SchemaReader}. */
public record Schema(Value keywords) {
  private static final String OVERRIDDEN = "inner ";
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "title description default examples deprecated readOnly writeOnly $comment $schema $id"
              .split(" "));

  private static final List<String> ALL_TYPES =
      List.of("string", "number", "boolean", "object", "array", "null");

  /** Whether the keyword describes a value, and refuses none. */
  public static boolean isAnnotation(String keyword) {
    return ANNOTATIONS.contains(keyword) || keyword.startsWith(OVERRIDDEN);
  }

  public Value get(String keyword) {
    return keywords.get(keyword);
  }

  /** The values of its {@code const} or {@code enum}, as an array; absent if it has neither. */
  public Value values() {
    return get("const").isPresent() ? Value.array(List.of(get("const"))) : get("enum");
  }

  /** The one value that a property can have; absent unless it lists exactly one. */
  public Value constantOf(String property) {
    List<Value> values = new Schema(get("properties").get(property)).values().items();
    return values.size() == 1 ? values.get(0) : Value.ABSENT;
  }

  /** The types that a value can have. */
  public Set<String> types() {
    Set<String> types = new LinkedHashSet<>(get("type").stringItems());
    get("type").string().ifPresent(types::add);
    types.addAll(get("type").isPresent() ? List.of() : ALL_TYPES);
    if (!values().isPresent()) {
      return types;
    }
    Set<String> listed = new LinkedHashSet<>();
    values().items().forEach(value -> listed.add(typeOf(value)));
    listed.removeIf(type -> !covers(types, type));
    return listed;
  }

  /** The schemas of a tuple's items. Before 2020-12, they were a list under {@code items}. */
  public List<Value> firstItems() {
    return get("prefixItems").or(get("items")).items();
  }

  /** The schema of the items after those; false if the tuple leaves no room for any. */
  public Value otherItems() {
    int first = firstItems().size();
    if (first > 0 && get("maxItems").equals(Value.of(first))) {
      return Value.of(false);
    }
    return get("items") instanceof Value.Array ? get("additionalItems") : get("items");
  }

  /** This, for the values of one of its types. */
  public Schema only(String type) {
    if (types().size() == 1) {
      return this;
    }
    List<Value> own =
        get("enum").items().stream().filter(each -> typeOf(each).equals(type)).toList();
    return new Schema(
        keywords.with("type", type).with("enum", own.isEmpty() ? Value.ABSENT : Value.array(own)));
  }

  /** Whether some of its conditions could not be merged with the rest. */
  public boolean isPartlyRead() {
    return Stream.of("$ref", "allOf", "anyOf", "oneOf")
        .anyMatch(keyword -> get(keyword).isPresent());
  }

  public boolean takesTypeOf(Value value) {
    return covers(types(), typeOf(value));
  }

  /** Whether the value has one of its types, and is among its values if it lists any. */
  public boolean takes(Value value) {
    return takesTypeOf(value) && (!values().isPresent() || values().items().contains(value));
  }

  public boolean takesAnyType() {
    return types().containsAll(ALL_TYPES);
  }

  /** Whether {@code types} take in all of {@code type}. */
  public static boolean covers(Set<String> types, String type) {
    return types.contains(type) || (type.equals("integer") && types.contains("number"));
  }

  private static String typeOf(Value value) {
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
   * What is valid under both this and {@code other}. Where they disagree, this one's keyword stays.
   * The other's is kept under {@code allOf}, or as "inner description" and the like.
   */
  Schema and(Schema other) {
    Map<String, Value> merged = new LinkedHashMap<>(keywords.members());
    List<Value> aside = new ArrayList<>(get("allOf").items());
    for (String keyword : other.keywords.members().keySet()) {
      Value ours = get(keyword);
      Value theirs = other.get(keyword);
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
      } else if (isAnnotation(keyword) && !ours.equals(theirs)) {
        merged.merge(OVERRIDDEN + keyword, theirs, (one, next) -> Value.array(List.of(one, next)));
      } else if (!ours.equals(theirs)) {
        aside.add(Value.table().with(keyword, theirs));
      }
    }
    if (!aside.isEmpty()) {
      merged.put("allOf", Value.array(aside));
    }
    return new Schema(new Value.Table(merged));
  }

  private Value mergedProperties(Value theirs, List<Value> aside) {
    Map<String, Value> merged = new LinkedHashMap<>(get("properties").members());
    for (String name : theirs.members().keySet()) {
      Value ours = merged.putIfAbsent(name, theirs.get(name));
      if (ours != null && !ours.equals(theirs.get(name))) {
        aside.add(Value.table().with(KeyPath.of("properties", name), theirs.get(name)));
      }
    }
    return new Value.Table(merged);
  }
}

package dev.mcpswap.server.probe;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.SchemaReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The specification's schema of a tool. */
public final class ToolSchema {
  /**
   * One departure from it.
   *
   * @param field such as {@code inputSchema.properties.*}, the same for every tool
   * @param optionalNull whether a field that may be left out is null instead
   * @param text in the server's own words, so not yet safe to show
   */
  public record Flaw(String field, boolean optionalNull, String text) {}

  private record Shape(String name, Predicate<Value> fits) {}

  /** Where a value stands, in general and in this tool. */
  private record Field(String pattern, String path, Value value) {
    Field get(String key) {
      String dot = path.isEmpty() ? "" : ".";
      return new Field(pattern + dot + key, path + dot + key, value.get(key));
    }

    Field any(Object key, Value member) {
      return new Field(pattern + ".*", path + "." + key, member);
    }
  }

  private static final Shape STRING = new Shape("a string", value -> value instanceof Value.Text);
  private static final Shape OBJECT = new Shape("an object", value -> value instanceof Value.Table);
  private static final Shape ARRAY = new Shape("an array", value -> value instanceof Value.Array);
  private static final Shape BOOLEAN =
      new Shape("true or false", value -> value.is(true) || value.is(false));
  private static final Shape STRINGS =
      new Shape("an array of strings", value -> value.equals(Value.strings(value.stringItems())));

  private final List<Flaw> flaws = new ArrayList<>();

  private ToolSchema() {}

  /**
   * What is wrong with {@code tool}.
   *
   * @param modern whether it was listed in the newer generation, which allows more of JSON Schema
   */
  public static List<Flaw> flawsOf(Value tool, boolean modern) {
    ToolSchema schema = new ToolSchema();
    schema.checkTool(new Field("", "", tool), modern);
    return schema.flaws;
  }

  /** A clause for each reference in the tool's schemas that leads nowhere. */
  public static List<String> danglingReferences(Value tool) {
    List<String> clauses = new ArrayList<>();
    for (String schema : List.of("inputSchema", "outputSchema")) {
      for (String target : new SchemaReader(tool.get(schema)).danglingReferences()) {
        clauses.add("`" + schema + "` has a `$ref` to " + target + ", which it does not define");
      }
    }
    return clauses;
  }

  private void checkTool(Field tool, boolean modern) {
    required(tool.get("name"), STRING);
    optional(tool.get("title"), STRING);
    optional(tool.get("description"), STRING);
    optional(tool.get("_meta"), OBJECT);
    if (required(tool.get("inputSchema"), OBJECT)) {
      checkObjectSchema(tool.get("inputSchema"), modern);
    }
    if (optional(tool.get("outputSchema"), OBJECT) && !modern) {
      checkObjectSchema(tool.get("outputSchema"), false);
    }
    if (optional(tool.get("annotations"), OBJECT)) {
      optional(tool.get("annotations").get("title"), STRING);
      for (String hint : List.of("readOnly", "destructive", "idempotent", "openWorld")) {
        optional(tool.get("annotations").get(hint + "Hint"), BOOLEAN);
      }
    }
    if (!modern && optional(tool.get("execution"), OBJECT)) {
      optional(
          tool.get("execution").get("taskSupport"), oneOf("forbidden", "optional", "required"));
    }
    Field icons = tool.get("icons");
    optional(icons, ARRAY);
    for (int i = 0; i < icons.value().items().size(); i++) {
      Field icon = icons.any(i, icons.value().items().get(i));
      required(icon.get("src"), STRING);
      optional(icon.get("mimeType"), STRING);
      optional(icon.get("sizes"), STRINGS);
      optional(icon.get("theme"), oneOf("dark", "light"));
    }
  }

  private void checkObjectSchema(Field schema, boolean modern) {
    required(schema.get("type"), oneOf("object"));
    optional(schema.get("required"), STRINGS);
    Field properties = schema.get("properties");
    if (optional(properties, OBJECT) && !modern) {
      properties
          .value()
          .members()
          .forEach((key, each) -> required(properties.any(key, each), OBJECT));
    }
  }

  private boolean required(Field field, Shape shape) {
    return check(field, shape, false);
  }

  private boolean optional(Field field, Shape shape) {
    return field.value().isPresent()
        && check(field, shape, field.value().equals(Value.textOrNull(null)));
  }

  private boolean check(Field field, Shape shape, boolean optionalNull) {
    boolean fits = shape.fits().test(field.value());
    if (!fits) {
      String need = " must be " + shape.name() + (optionalNull ? " or left out, not null" : "");
      flaws.add(new Flaw(field.pattern(), optionalNull, "`" + field.path() + "`" + need));
    }
    return fits;
  }

  private static Shape oneOf(String... words) {
    return new Shape(
        '"' + String.join("\" or \"", words) + '"',
        value -> value.string().filter(List.of(words)::contains).isPresent());
  }
}

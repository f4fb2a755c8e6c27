package dev.mcpswap.server.probe;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import dev.mcpswap.server.schema.SchemaReader;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * A call that the user asks for. One that breaks the tool's schema is still made: a developer may
 * well want to see what the server does with it.
 *
 * @param untyped the inputs that were given as bare text, and take their type from the schema
 */
public record ToolCall(String tool, Value inputs, Set<String> untyped) {
  /**
   * What to send, going by the server's list.
   *
   * @throws Problem if a text is no value of its input's type. A server could take "no" for true
   */
  public Value arguments(List<Value> listed) {
    Value arguments = inputs;
    for (String key : untyped) {
      List<Schema> schemas = schemasOf(key, listed);
      String text = inputs.get(key).string().orElseThrow();
      arguments =
          arguments.with(key, schemas.isEmpty() ? Value.of(text) : typed(key, text, schemas));
    }
    return arguments;
  }

  /** A line for each input that the tool's schema lacks, and that most servers would ignore. */
  public List<String> unknownInputs(List<Value> listed) {
    List<String> known = inputsIn(listed).stream().map(ToolInput::name).toList();
    String others = known.isEmpty() ? "it lists none" : "it has " + String.join(", ", known);
    return inputs.members().keySet().stream()
        .filter(key -> definitionIn(listed).isPresent() && schemasOf(key, listed).isEmpty())
        .map(key -> tool + " has no input " + key + "; " + others)
        .toList();
  }

  /** What may have made it fail. */
  public List<String> likelyMistakes(List<Value> listed) {
    if (!listed.isEmpty() && !definitionIn(listed).isPresent()) {
      return List.of("the server lists no tool " + tool + "; `mcpswap tools` shows those it has");
    }
    return inputsIn(listed).stream()
        .filter(input -> input.required() && !inputs.get(input.name()).isPresent())
        .map(input -> "the input " + input.name() + " is required")
        .toList();
  }

  /**
   * Text stays text where the schema takes it, but true and false are flags wherever they can be.
   */
  private static Value typed(String key, String text, List<Schema> schemas) {
    Value plain = Value.of(text);
    Value parsed = Json.parseOrAbsent(text);
    List<Value> readings =
        parsed.is(true) || parsed.is(false) ? List.of(parsed, plain) : List.of(plain, parsed);
    return firstTaken(readings, schemas, Schema::takes)
        .or(() -> firstTaken(readings, schemas, Schema::takesTypeOf))
        .orElseThrow(
            () ->
                new Problem(
                    "the input %s takes %s; to send something else, write %s:=JSON"
                        .formatted(key, typeNames(schemas), key)));
  }

  private static Optional<Value> firstTaken(
      List<Value> readings, List<Schema> schemas, BiPredicate<Schema, Value> takes) {
    return readings.stream()
        .filter(Value::isPresent)
        .filter(value -> schemas.stream().anyMatch(schema -> takes.test(schema, value)))
        .findFirst();
  }

  private static String typeNames(List<Schema> schemas) {
    return schemas.stream()
        .flatMap(schema -> schema.types().stream())
        .distinct()
        .map(
            type ->
                switch (type) {
                  case "boolean" -> "true or false";
                  case "array" -> "a JSON array, such as [\"a\"]";
                  case "object" -> "a JSON object";
                  case "integer" -> "an integer";
                  case "null" -> type;
                  default -> "a " + type;
                })
        .collect(Collectors.joining(" or "));
  }

  /** The alternatives for an input; none if the schema says nothing about it. */
  private List<Schema> schemasOf(String key, List<Value> listed) {
    Value schema = definitionIn(listed).get("inputSchema");
    Value others = schema.get("additionalProperties");
    for (ToolInput input : inputsIn(listed)) {
      if (input.name().equals(key)) {
        return input.schemas();
      }
    }
    return others.members().isEmpty() ? List.of() : new SchemaReader(schema).alternatives(others);
  }

  private List<ToolInput> inputsIn(List<Value> listed) {
    return ToolInput.allOf(definitionIn(listed));
  }

  /** The tool that it calls; absent if that is not among those {@code listed}. */
  public Value definitionIn(List<Value> listed) {
    return listed.stream()
        .filter(each -> each.get("name").equals(Value.of(tool)))
        .findFirst()
        .orElse(Value.ABSENT);
  }
}

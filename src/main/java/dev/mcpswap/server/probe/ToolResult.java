package dev.mcpswap.server.probe;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The result of a tool call. */
public record ToolResult(Value json) {
  public List<Value> content() {
    return json.get("content").items();
  }

  /** Absent if it has none. */
  public Value structured() {
    return json.get("structuredContent");
  }

  /** SDKs put what is no object under "result", and give each item of a list a text of its own. */
  public boolean textSaysTheSame() {
    Value structured = structured();
    List<String> texts =
        content().stream().flatMap(block -> block.get("text").string().stream()).toList();
    Value wrapped = structured.members().size() == 1 ? structured.get("result") : Value.ABSENT;
    return !texts.isEmpty()
        && Stream.of(List.of(structured), List.of(wrapped), wrapped.items())
            .anyMatch(
                values ->
                    values.size() == texts.size()
                        && IntStream.range(0, texts.size())
                            .allMatch(i -> spells(texts.get(i), values.get(i))));
  }

  private static boolean spells(String text, Value value) {
    try {
      return value.equals(Value.of(text)) || value.equals(Json.parse(text));
    } catch (Problem notJson) {
      return false;
    }
  }
}

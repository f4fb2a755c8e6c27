package dev.mcpswap.probe;

import dev.mcpswap.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A call that the user asks for. */
public record ToolCall(String tool, Value arguments) {
  /**
   * What may have made it fail, going by the server's list. A call is never refused for these: a
   * developer may well want to see what the server does with a bad one.
   */
  public List<String> likelyMistakes(List<Value> listed) {
    Optional<Value> found =
        listed.stream().filter(each -> each.get("name").equals(Value.of(tool))).findFirst();
    if (found.isEmpty()) {
      return listed.isEmpty()
          ? List.of()
          : List.of("the server lists no tool " + tool + "; `mcpswap tools` shows those it has");
    }
    List<String> mistakes = new ArrayList<>();
    for (ToolInput input : ToolInput.allOf(found.get())) {
      Value given = arguments.get(input.name());
      if (input.required() && !given.isPresent()) {
        mistakes.add("the input " + input.name() + " is required");
      } else if (given instanceof Value.Text && !input.takesText()) {
        mistakes.add(
            "the input " + input.name() + " takes no text; write " + input.name() + ":=JSON");
      }
    }
    return mistakes;
  }
}

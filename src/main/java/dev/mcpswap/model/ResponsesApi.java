package dev.mcpswap.model;

import static dev.mcpswap.model.ModelApi.listOf;
import static dev.mcpswap.model.ModelApi.typed;
import static dev.mcpswap.model.ModelApi.usage;

import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. */
final class ResponsesApi implements ModelApi {
  @Override
  public String pathEnding() {
    return "/responses";
  }

  @Override
  public List<ModelTool> tools(Value request) {
    List<ModelTool> tools = new ArrayList<>();
    for (Value item : request.get("tools").items()) {
      ModelTool outer = ModelTool.of(item, "parameters");
      if (item.get("type").equals(Value.of("namespace"))) {
        item.get("tools")
            .items()
            .forEach(tool -> tools.add(ModelTool.of(tool, "parameters").in(outer.name())));
      } else {
        tools.add(outer);
      }
    }
    return tools;
  }

  @Override
  public Optional<ModelResult> result(Value request, String callId) {
    return request.get("input").items().stream()
        .filter(
            item -> item.get("call_id").equals(Value.of(callId)) && item.get("output").isPresent())
        .findFirst()
        .map(
            item ->
                new ModelResult(
                    ModelResult.blocks(item.get("output"), ModelResult::ofOpenAi), false));
  }

  @Override
  public String reply(@Nullable ModelCall call) {
    Value response = Value.table().with("id", "resp_" + UUID.randomUUID());
    Value item =
        call == null
            ? typed("message")
                .with("role", "assistant")
                .with("content", listOf(typed("output_text").with("text", DONE)))
            : item(call);
    Value usage = usage("input_tokens", "output_tokens", "total_tokens");
    return ModelApi.stream(
        typed("response.created").with("response", response),
        typed("response.output_item.done").with("item", item),
        typed("response.completed").with("response", response.with("usage", usage)));
  }

  private static Value item(ModelCall call) {
    String namespace = call.tool().namespace();
    return typed("function_call")
        .with("call_id", call.id())
        .with("name", call.tool().name())
        .with("namespace", namespace.isEmpty() ? Value.ABSENT : Value.of(namespace))
        .with("arguments", call.argumentsAsText());
  }
}

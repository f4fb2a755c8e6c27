package dev.mcpswap.model;

import static dev.mcpswap.model.ModelApi.typed;
import static dev.mcpswap.model.ModelApi.usage;

import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
final class MessagesApi implements ModelApi {
  @Override
  public String pathEnding() {
    return "/messages";
  }

  @Override
  public List<ModelTool> tools(Value request) {
    return request.get("tools").items().stream()
        .map(tool -> ModelTool.of(tool, "input_schema"))
        .toList();
  }

  @Override
  public Optional<ModelResult> result(Value request, String callId) {
    return request.get("messages").items().stream()
        .flatMap(message -> message.get("content").items().stream())
        .filter(block -> block.get("tool_use_id").equals(Value.of(callId)))
        .findFirst()
        .map(
            block ->
                new ModelResult(
                    ModelResult.blocks(block.get("content"), MessagesApi::read),
                    block.get("is_error").is(true)));
  }

  private static Value read(Value block) {
    Value source = block.get("source");
    return source.get("data").isPresent()
        ? ModelResult.media(source.get("media_type"), source.get("data"))
        : ModelResult.text(block.get("text").or(block));
  }

  @Override
  public String reply(@Nullable ModelCall call) {
    Value usage = usage("input_tokens", "output_tokens");
    Value message =
        typed("message")
            .with("id", "msg_" + UUID.randomUUID())
            .with("role", "assistant")
            .with("model", "scripted")
            .with("content", Value.array(List.of()))
            .with("usage", usage);
    Value block =
        call == null
            ? typed("text").with("text", "")
            : typed("tool_use")
                .with("id", call.id())
                .with("name", call.tool().name())
                .with("input", Value.table());
    Value delta =
        call == null
            ? typed("text_delta").with("text", DONE)
            : typed("input_json_delta").with("partial_json", call.argumentsAsText());
    Value stop = Value.table().with("stop_reason", call == null ? "end_turn" : "tool_use");
    Value first = Value.of(0);
    return ModelApi.stream(
        typed("message_start").with("message", message),
        typed("content_block_start").with("index", first).with("content_block", block),
        typed("content_block_delta").with("index", first).with("delta", delta),
        typed("content_block_stop").with("index", first),
        typed("message_delta").with("delta", stop).with("usage", usage),
        typed("message_stop"));
  }
}

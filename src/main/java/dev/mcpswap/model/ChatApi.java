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

/** OpenAI's Chat Completions API, which most other providers offer too. */
final class ChatApi implements ModelApi {
  @Override
  public String pathEnding() {
    return "/chat/completions";
  }

  @Override
  public List<ModelTool> tools(Value request) {
    return request.get("tools").items().stream()
        .map(tool -> ModelTool.of(tool.get("function"), "parameters"))
        .toList();
  }

  /** A tool's message can hold no media, so agents send those in a message after it. */
  @Override
  public Optional<ModelResult> result(Value request, String callId) {
    List<Value> messages =
        request.get("messages").items().stream()
            .dropWhile(message -> !message.get("tool_call_id").equals(Value.of(callId)))
            .toList();
    List<Value> content = new ArrayList<>();
    for (Value message : messages) {
      List<Value> blocks = ModelResult.blocks(message.get("content"), ModelResult::ofOpenAi);
      if (message.get("tool_call_id").equals(Value.of(callId))
          || blocks.stream().anyMatch(block -> block.get("data").isPresent())) {
        content.addAll(blocks);
      }
    }
    return messages.isEmpty() ? Optional.empty() : Optional.of(new ModelResult(content, false));
  }

  @Override
  public String reply(@Nullable ModelCall call) {
    Value delta = Value.table().with("role", "assistant");
    Value choice = Value.table().with("index", Value.of(0));
    Value start =
        choice.with(
            "delta",
            call == null
                ? delta.with("content", DONE)
                : delta.with("tool_calls", listOf(item(call))));
    Value end =
        choice
            .with("delta", Value.table())
            .with("finish_reason", call == null ? "stop" : "tool_calls");
    Value chunk =
        Value.table()
            .with("id", "chatcmpl-" + UUID.randomUUID())
            .with("object", "chat.completion.chunk")
            .with("created", Value.of(1))
            .with("model", "scripted");
    Value usage = usage("prompt_tokens", "completion_tokens", "total_tokens");
    return ModelApi.stream(
            chunk.with("choices", listOf(start)),
            chunk.with("choices", listOf(end)).with("usage", usage))
        + "data: [DONE]\n\n";
  }

  private static Value item(ModelCall call) {
    Value function =
        Value.table().with("name", call.tool().name()).with("arguments", call.argumentsAsText());
    return typed("function")
        .with("index", Value.of(0))
        .with("id", call.id())
        .with("function", function);
  }
}

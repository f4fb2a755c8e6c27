package dev.mcpswap.model;

import static dev.mcpswap.model.ModelApi.listOf;
import static dev.mcpswap.model.ModelApi.usage;

import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Google's Gemini API. */
final class GeminiApi implements ModelApi {
  @Override
  public String pathEnding() {
    return ":streamGenerateContent";
  }

  @Override
  public List<ModelTool> tools(Value request) {
    return request.get("tools").items().stream()
        .flatMap(group -> group.get("functionDeclarations").items().stream())
        .map(
            tool ->
                ModelTool.of(
                    tool,
                    tool.get("parameters").isPresent() ? "parameters" : "parametersJsonSchema"))
        .toList();
  }

  /** Media stand inside the function's response, or beside it. */
  @Override
  public Optional<ModelResult> result(Value request, String callId) {
    for (Value message : request.get("contents").items()) {
      List<Value> parts = message.get("parts").items();
      for (Value part : parts) {
        Value answer = part.get("functionResponse");
        if (answer.get("id").equals(Value.of(callId))) {
          return Optional.of(
              new ModelResult(read(parts), answer.get("response").get("error").isPresent()));
        }
      }
    }
    return Optional.empty();
  }

  private static List<Value> read(List<Value> parts) {
    List<Value> blocks = new ArrayList<>();
    for (Value part : parts) {
      Value response = part.get("functionResponse").get("response");
      Value inline = part.get("inlineData");
      blocks.add(
          inline.isPresent()
              ? ModelResult.media(inline.get("mimeType"), inline.get("data"))
              : ModelResult.text(
                  response
                      .get("output")
                      .or(response.get("error"))
                      .or(response)
                      .or(part.get("text"))
                      .or(part)));
      blocks.addAll(read(part.get("functionResponse").get("parts").items()));
    }
    return blocks;
  }

  @Override
  public String reply(@Nullable ModelCall call) {
    Value part =
        call == null
            ? Value.table().with("text", DONE)
            : Value.table()
                .with(
                    "functionCall",
                    Value.table()
                        .with("id", call.id())
                        .with("name", call.tool().name())
                        .with("args", call.arguments()));
    Value content = Value.table().with("role", "model").with("parts", listOf(part));
    Value candidate = Value.table().with("content", content).with("finishReason", "STOP");
    Value usage = usage("promptTokenCount", "candidatesTokenCount", "totalTokenCount");
    return ModelApi.stream(
        Value.table().with("candidates", listOf(candidate)).with("usageMetadata", usage));
  }
}

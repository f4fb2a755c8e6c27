package dev.mcpswap.model;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way of talking to a model. A reply is a stream of server-sent events. */
sealed interface ModelApi permits MessagesApi, ResponsesApi, GeminiApi, ChatApi {
  /** All that the model ever says in words. */
  String DONE = "Done.";

  /** The API in which a request for {@code path} asks the model. */
  static Optional<ModelApi> at(String path) {
    return Stream.of(new MessagesApi(), new ResponsesApi(), new GeminiApi(), new ChatApi())
        .filter(api -> path.endsWith(api.pathEnding()))
        .findFirst();
  }

  String pathEnding();

  List<ModelTool> tools(Value request);

  Optional<ModelResult> result(Value request, String callId);

  /** A reply that makes {@code call}; without one, a reply that ends the turn. */
  String reply(@Nullable ModelCall call);

  static String stream(Value... events) {
    StringBuilder stream = new StringBuilder();
    for (Value event : events) {
      event.get("type").string().ifPresent(type -> stream.append("event: " + type + "\n"));
      stream.append("data: ").append(Json.compact(event)).append("\n\n");
    }
    return stream.toString();
  }

  static Value typed(String type) {
    return Value.table().with("type", type);
  }

  static Value listOf(Value item) {
    return Value.array(List.of(item));
  }

  /** Counts of tokens, so low that no agent finds the conversation too long. */
  static Value usage(String... counts) {
    Value usage = Value.table();
    for (String count : counts) {
      usage = usage.with(count, Value.of(1));
    }
    return usage;
  }
}

package dev.mcpswap.model;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;

/**
 * What a model is given in answer to its call.
 *
 * @param content blocks in the form of MCP: each has a text, or data and its media type
 * @param isError false too where the API has no such flag
 */
public record ModelResult(List<Value> content, boolean isError) {
  static Value text(Value text) {
    return Value.table()
        .with("type", "text")
        .with("text", text.string().orElseGet(() -> Json.compact(text)));
  }

  static Value media(Value mimeType, Value data) {
    String kind = Regex.replaceFirst(mimeType.string().orElse(""), "/.*", "");
    return Value.table()
        .with("type", Regex.matches(kind, "image|audio") ? kind : "file")
        .with("mimeType", mimeType)
        .with("data", data);
  }

  /** A block of either of OpenAI's APIs, which put media into a data URL. */
  static Value ofOpenAi(Value block) {
    Value audio = block.get("input_audio");
    if (audio.isPresent()) {
      return media(Value.of("audio/" + audio.get("format").string().orElse("")), audio.get("data"));
    }
    Value image = block.get("image_url");
    Value url =
        image
            .get("url")
            .or(image)
            .or(block.get("audio_url"))
            .or(block.get("file").or(block).get("file_data"));
    Matcher parts = Regex.of("(?s)data:([^;,]*)[^,]*,(.*)").matcher(url.string().orElse(""));
    return parts.matches()
        ? media(Value.of(parts.group(1)), Value.of(parts.group(2)))
        : text(block.get("text").or(block));
  }

  /** The APIs take a plain text wherever they take a list of blocks. */
  static List<Value> blocks(Value content, UnaryOperator<Value> reader) {
    return content instanceof Value.Text
        ? List.of(text(content))
        : content.items().stream().map(reader).toList();
  }

  /** In the form of MCP. */
  public Value json() {
    return Value.table().with("content", Value.array(content)).with("isError", Value.of(isError));
  }
}

package dev.mcpswap.splice.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whole JSON values to and from text: for messages, manifests, the state file and reports. */
public final class Json {
  private Json() {}

  /** Parses one strict JSON value. */
  public static Value parse(byte[] bytes) {
    Utf8.check(bytes);
    return read(Format.JSON, bytes, Utf8.markLength(bytes), bytes.length);
  }

  public static Value parse(String text) {
    return parse(text.getBytes(UTF_8));
  }

  /** Absent if the text is not JSON. */
  public static Value parseOrAbsent(String text) {
    try {
      return parse(text);
    } catch (Problem notJson) {
      return Value.ABSENT;
    }
  }

  /** Where and why {@link #parse} failed, without the advice that is meant for a file. */
  public static String flawIn(Problem unparsed) {
    return unparsed.getMessage().replace(Document.FIX_THE_FILE, "");
  }

  /** On one line, without spaces. */
  public static String compact(Value value) {
    return JsonLayout.COMPACT.render(value, "");
  }

  /** Indented by two spaces. */
  public static String pretty(Value value) {
    return JsonLayout.PRETTY.render(value, "");
  }

  static Value read(Format format, byte[] bytes, int start, int end) {
    JsonTokens tokens = new JsonTokens(format, bytes, start, end);
    return tokens.read(
        parser -> {
          if (parser.nextToken() == null) {
            throw tokens.errorAt(end, "there is no value");
          }
          return value(tokens, parser, bytes);
        });
  }

  private static Value value(JsonTokens tokens, JsonParser parser, byte[] bytes)
      throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Value> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          parser.nextToken();
          members.put(key, value(tokens, parser, bytes));
        }
        return new Value.Table(members);
      }
      case START_ARRAY -> {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(tokens, parser, bytes));
        }
        return new Value.Array(items);
      }
      case VALUE_STRING -> {
        String text =
            tokens.format() == Format.JSON5
                ? Json5.string(bytes, tokens.startOf(parser))
                : parser.getText();
        boolean inert =
            text.indexOf('{') >= 0 && !JsonTrivia.spellsBrace(bytes, tokens.startOf(parser));
        return new Value.Text(text, inert);
      }
      default -> {
        return tokens.format() == Format.JSON5 && parser.currentToken().isNumeric()
            ? Json5.number(bytes, tokens.startOf(parser))
            : new Value.Literal(parser.getText());
      }
    }
  }
}

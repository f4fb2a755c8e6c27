package dev.mcpswap.splice.json;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Lines;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * How new JSON text is laid out.
 *
 * @param step one level of indentation
 * @param space what follows a colon, and a comma on one line
 */
public record JsonLayout(boolean manyLines, String lineEnding, String step, String space) {
  static final JsonLayout COMPACT = new JsonLayout(false, "\n", "", "");
  static final JsonLayout PRETTY = new JsonLayout(true, "\n", "  ", " ");

  JsonLayout withManyLines(boolean many) {
    return new JsonLayout(many, lineEnding, step, space);
  }

  /** This layout as {@code object} has it; an empty object has nothing to say. */
  JsonLayout following(byte[] bytes, JsonObject object) {
    if (object.members().isEmpty()) {
      return withManyLines(manyLines || Lines.spansLines(bytes, object.open(), object.close()));
    }
    JsonObject.Member last = object.members().get(object.members().size() - 1);
    String ownSpace = bytes[last.valueStart() - 1] == ':' ? "" : " ";
    if (!Lines.startsLine(bytes, last.start())) {
      return new JsonLayout(false, lineEnding, step, ownSpace);
    }
    String outer = Lines.indentAt(bytes, object.open());
    String inner = Lines.indentAt(bytes, last.start());
    String ownStep = inner.startsWith(outer) ? inner.substring(outer.length()) : step;
    return new JsonLayout(true, lineEnding, ownStep, ownSpace);
  }

  String member(String key, Value value, String indent) {
    return quote(key, false) + ":" + space + render(value, indent);
  }

  /** The text of {@code value}, for a line that is indented by {@code indent}. */
  String render(Value value, String indent) {
    if (value instanceof Value.Text text) {
      return quote(text.text(), text.inert());
    }
    if (value instanceof Value.Literal literal) {
      return literal.spelling();
    }
    if (!value.isPresent()) {
      return "null";
    }
    String inner = indent + step;
    List<String> parts = new ArrayList<>();
    for (Value item : value.items()) {
      parts.add(render(item, inner));
    }
    value.members().forEach((key, member) -> parts.add(member(key, member, inner)));
    boolean spread = manyLines && !parts.isEmpty();
    String body = String.join("," + (spread ? lineEnding + inner : space), parts);
    if (spread) {
      body = lineEnding + inner + body + lineEnding + indent;
    }
    return value instanceof Value.Array ? "[" + body + "]" : "{" + body + "}";
  }

  /** A string in double quotes, with escapes that mean the same in JSON and in TOML. */
  public static String quote(String text, boolean escapeBraces) {
    StringBuilder out = new StringBuilder("\"");
    int i = 0;
    while (i < text.length()) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      int shortEscape = "\"\\\n\r\t".indexOf(c);
      if (shortEscape >= 0) {
        out.append('\\').append("\"\\nrt".charAt(shortEscape));
      } else if (Character.isISOControl(c)
          || Character.getType(c) == Character.SURROGATE
          || (escapeBraces && c == '{')) {
        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.append('"').toString();
  }
}

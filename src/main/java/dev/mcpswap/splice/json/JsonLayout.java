package dev.mcpswap.splice.json;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Lines;
import java.util.HexFormat;
import java.util.Map;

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
    StringBuilder out = new StringBuilder();
    render(value, indent, out);
    return out.toString();
  }

  private void render(Value value, String indent, StringBuilder out) {
    if (value instanceof Value.Text text) {
      out.append(quote(text.text(), text.inert()));
    } else if (value instanceof Value.Literal literal) {
      out.append(literal.spelling());
    } else if (value.isPresent()) {
      renderParts(value, indent, out);
    } else {
      out.append("null");
    }
  }

  private void renderParts(Value value, String indent, StringBuilder out) {
    String inner = indent + step;
    String first = manyLines ? lineEnding + inner : "";
    String next = "," + (manyLines ? first : space);
    int parts = 0;
    out.append(value instanceof Value.Array ? '[' : '{');
    for (Value item : value.items()) {
      render(item, inner, out.append(parts++ == 0 ? first : next));
    }
    for (Map.Entry<String, Value> member : value.members().entrySet()) {
      out.append(parts++ == 0 ? first : next).append(quote(member.getKey(), false));
      render(member.getValue(), inner, out.append(':').append(space));
    }
    if (manyLines && parts > 0) {
      out.append(lineEnding).append(indent);
    }
    out.append(value instanceof Value.Array ? ']' : '}');
  }

  /** A string in double quotes, with escapes that mean the same in JSON and in TOML. */
  public static String quote(String text, boolean escapeBraces) {
    StringBuilder out = new StringBuilder(text.length() + 2).append('"');
    int copied = 0;
    int i = 0;
    while (i < text.length()) {
      int c = text.codePointAt(i);
      if (c == '"'
          || c == '\\'
          || Character.isISOControl(c)
          || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
          || (escapeBraces && c == '{')) {
        out.append(text, copied, i).append(escape((char) c));
        copied = i + 1;
      }
      i += Character.charCount(c);
    }
    return out.append(text.substring(copied)).append('"').toString();
  }

  private static String escape(char c) {
    int known = "\"\\\n\r\t".indexOf(c);
    return known < 0 ? "\\u" + HexFormat.of().toHexDigits(c) : "\\" + "\"\\nrt".charAt(known);
  }
}

package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Utf8;
import java.util.LinkedHashMap;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** One run of tomlj's parser, with its result as a {@link Value} and its errors as problems. */
final class TomlParse {

  private TomlParse() {}

  /** Parses a whole file, or throws its first error. */
  static TomlParseResult of(byte[] bytes) {
    // tomlj rejects a byte order mark, which the agents accept.
    int mark = Utf8.markLength(bytes);
    TomlParseResult parsed;
    try {
      parsed =
          Toml.parse(
              new String(bytes, mark, bytes.length - mark, UTF_8), TomlParseOptions.sourceless());
    } catch (RuntimeException e) {
      // tomlj's recovery from some syntax errors ends in a NullPointerException.
      throw Document.syntaxError(bytes, TomlOutline.firstError(bytes, mark), "not valid TOML");
    }
    if (parsed.hasErrors()) {
      TomlParseError error = parsed.errors().get(0);
      throw Document.syntaxError(error.position().line(), error.position().column(), cause(error));
    }
    return parsed;
  }

  static Value valueOf(Object parsed) {
    if (parsed instanceof TomlTable table) {
      Map<String, Value> members = new LinkedHashMap<>();
      table.entrySet().forEach(member -> members.put(member.getKey(), valueOf(member.getValue())));
      return new Value.Table(members);
    }
    if (parsed instanceof TomlArray array) {
      return Value.array(array.toList().stream().map(TomlParse::valueOf).toList());
    }
    boolean jsonCanSpellIt =
        parsed instanceof Boolean
            || parsed instanceof Long
            || (parsed instanceof Double number && Double.isFinite(number));
    return jsonCanSpellIt ? new Value.Literal(parsed.toString()) : Value.of(parsed.toString());
  }

  /** tomlj quotes the text that it stumbled over, which may be a secret. */
  private static String cause(TomlParseError error) {
    return String.valueOf(error.getMessage())
        .replaceFirst("(?s)^Unexpected '.*'(?=, expected|$)", "Unexpected text")
        .replaceFirst("(?s)^(Invalid [a-z ]+).*", "$1")
        .strip();
  }
}

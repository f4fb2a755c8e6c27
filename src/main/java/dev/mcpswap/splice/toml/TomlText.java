package dev.mcpswap.splice.toml;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.JsonLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Spells keys and values as TOML 1.0 does. */
public final class TomlText {
  private static final Pattern BARE_KEY = Pattern.compile("[A-Za-z0-9_-]+");

  private TomlText() {}

  public static boolean isBareKey(String key) {
    return BARE_KEY.matcher(key).matches();
  }

  static String key(KeyPath path) {
    List<String> parts = new ArrayList<>();
    path.keys().forEach(key -> parts.add(isBareKey(key) ? key : JsonLayout.quote(key, false)));
    return String.join(".", parts);
  }

  static String pair(KeyPath key, Value value) {
    return key(key) + " = " + inline(value);
  }

  /** A value on one line. */
  static String inline(Value value) {
    if (value instanceof Value.Text string) {
      return JsonLayout.quote(string.text(), false);
    }
    if (value instanceof Value.Literal literal) {
      return literal.spelling();
    }
    List<String> parts = new ArrayList<>();
    value.items().forEach(item -> parts.add(inline(item)));
    value.members().forEach((key, member) -> parts.add(pair(KeyPath.of(key), member)));
    String body = String.join(", ", parts);
    if (value instanceof Value.Array) {
      return "[" + body + "]";
    }
    return parts.isEmpty() ? "{}" : "{ " + body + " }";
  }

  /** The lines of a table under a header, then those of its tables; each starts with a blank. */
  static List<String> sections(KeyPath path, Value table) {
    List<String> pairs = new ArrayList<>();
    List<String> below = new ArrayList<>();
    for (String key : table.members().keySet()) {
      if (table.get(key) instanceof Value.Table inner) {
        below.addAll(sections(path.child(key), inner));
      } else {
        pairs.add(pair(KeyPath.of(key), table.get(key)));
      }
    }
    List<String> lines = new ArrayList<>();
    if (!pairs.isEmpty() || below.isEmpty()) {
      lines.addAll(List.of("", "[" + key(path) + "]"));
    }
    lines.addAll(pairs);
    lines.addAll(below);
    return lines;
  }
}

package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.JsonLayout;
import dev.mcpswap.splice.toml.TomlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random documents in every layout that the formats allow, around a known value. */
public final class Documents {
  private static final List<String> WORDS =
      List.of(
          "a",
          "b",
          "env",
          "x.y",
          "two words",
          "é😀",
          "q\"t",
          "it's",
          "C:\\x",
          "//",
          "/*",
          "#",
          ",",
          "}",
          "",
          "\n",
          "-",
          "\t",
          "a: b",
          "*a",
          "\u2028");

  /** Deeper than any YAML block, as the further lines of a value in brackets have to be. */
  private static final String FAR_IN = " ".repeat(24);

  private final Random random;
  private final Format format;
  private final String lineEnding;
  private int comments;
  private int anchors;

  public Documents(Random random, Format format) {
    this.random = random;
    this.format = format;
    this.lineEnding = pick("\n", "\r\n", format.isYaml() ? "\r" : "\n");
  }

  public String word() {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  public Value table(int depth) {
    Value table = Value.table();
    for (int i = random.nextInt(5); i > 0; i--) {
      table = table.with(word(), value(depth - 1));
    }
    return table;
  }

  public Value value(int depth) {
    return switch (random.nextInt(depth > 0 ? 7 : 4)) {
      case 0 -> Value.of(random.nextInt(100));
      case 1 -> Value.of(word() + word());
      case 2 -> Value.strings(Stream.generate(this::word).limit(random.nextInt(4)).toList());
      case 3 -> Value.of(random.nextBoolean());
      default -> table(depth);
    };
  }

  /** A text that parses to {@code root}. Its comments are numbered {@code <1>}, {@code <2>}... */
  public String write(Value root) {
    String text =
        switch (format) {
          case TOML -> section(KeyPath.ROOT, root);
          case YAML, YAML_1_1 ->
              pick("", "", "---" + lineEnding, "%YAML 1.1" + lineEnding + "---" + lineEnding)
                  + (root.members().isEmpty() ? "" : block(root, pick("", "", " ")))
                  + (root.members().isEmpty() ? "" : pick("", "", "", "..." + lineEnding));
          case JSON, JSONC, JSON5 -> gap() + inline(root) + gap();
        };
    return pick("", "", "", "\uFEFF")
        + (random.nextInt(3) == 0 ? text.replaceFirst("[ \r\n]+\\z", "") : text);
  }

  public static List<String> commentsIn(byte[] text) {
    return Pattern.compile("<\\d+>, \"")
        .matcher(new String(text, UTF_8))
        .results()
        .map(match -> match.group())
        .sorted()
        .toList();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String comment() {
    return "<" + ++comments + ">, \"}";
  }

  private String gap() {
    if (format.isYaml()) {
      return pick("", "", "", " ", lineEnding + FAR_IN, " #" + comment() + lineEnding + FAR_IN);
    }
    if (format == Format.JSON5 && random.nextInt(10) == 0) {
      return pick("\u00a0", "\f", "\u2003");
    }
    if (format == Format.JSON || random.nextInt(5) > 0) {
      return pick("", "", " ", "\t", lineEnding, lineEnding + "  ");
    }
    if (format == Format.TOML) {
      return " #" + comment() + lineEnding;
    }
    return random.nextBoolean() ? "/*" + comment() + "*/" : "//" + comment() + lineEnding;
  }

  private String string(String text) {
    if (format == Format.TOML && !text.matches("(?s).*['\n].*") && random.nextBoolean()) {
      return "'" + text + "'";
    }
    if (format.isYaml() && text.matches("[^\n\u2028]*") && random.nextBoolean()) {
      return text.matches("[a-z][a-z. ]*") ? text : "'" + text.replace("'", "''") + "'";
    }
    String quoted = JsonLayout.quote(text, false);
    if (format.isYaml()) {
      quoted = quoted.replace("\u2028", pick("\\L", "\\u2028"));
    }
    if (format == Format.JSON5 && random.nextBoolean()) {
      return "'" + quoted.substring(1, quoted.length() - 1).replace("'", "\\'") + "'";
    }
    return random.nextBoolean() ? quoted : quoted.replace("a", "\\u0061");
  }

  private String key(KeyPath path) {
    return path.keys().stream()
        .map(key -> TomlText.isBareKey(key) && random.nextBoolean() ? key : string(key))
        .collect(Collectors.joining(pick(".", " . ")));
  }

  /** In YAML, sometimes with an anchor that nothing uses, or with a tag. */
  private String inline(Value value) {
    return (format.isYaml() ? properties(value) : "") + bareInline(value);
  }

  private String properties(Value value) {
    String tag =
        value instanceof Value.Table ? "!!map " : value instanceof Value.Array ? "!!seq " : "";
    return pick("", "", "", "", "", "&n" + ++anchors + " ", tag);
  }

  private String bareInline(Value value) {
    if (value instanceof Value.Text text) {
      return string(text.text());
    }
    if (value instanceof Value.Literal literal) {
      return format == Format.JSON5 && value.whole().isPresent() && random.nextInt(4) == 0
          ? "0x" + Long.toHexString(value.whole().orElseThrow())
          : literal.spelling();
    }
    List<String> parts = new ArrayList<>();
    value.items().forEach(item -> parts.add(inline(item)));
    value
        .members()
        .forEach(
            (key, member) -> {
              if (format == Format.TOML) {
                parts.addAll(pairs(KeyPath.of(key), member));
                return;
              }
              if (format.isYaml()) {
                parts.add(string(key) + ": " + gap() + inline(member));
                return;
              }
              if (random.nextInt(10) == 0) {
                parts.add(string(key) + ":\"shadowed\"");
              }
              boolean bare = format == Format.JSON5 && key.matches("[a-z]+");
              parts.add((bare ? key : string(key)) + gap() + ":" + gap() + inline(member));
            });
    String body = parts.stream().map(part -> gap() + part + gap()).collect(Collectors.joining(","));
    boolean trailing = format != Format.JSON && !parts.isEmpty() && random.nextInt(4) == 0;
    body += (trailing ? "," : "") + gap();
    return value instanceof Value.Array ? "[" + body + "]" : "{" + body + "}";
  }

  private List<String> pairs(KeyPath key, Value value) {
    if (value.members().isEmpty() || random.nextBoolean()) {
      return List.of(key(key) + pick("=", " = ", "\t= ") + inline(value));
    }
    List<String> dotted = new ArrayList<>();
    value.members().forEach((name, member) -> dotted.addAll(pairs(key.child(name), member)));
    return dotted;
  }

  private String line(String statement) {
    return pick("", "", "", lineEnding, "#" + comment() + lineEnding)
        + pick("", "", "  ")
        + statement
        + pick("", "", "", " # " + comment())
        + lineEnding;
  }

  private String block(Value value, String indent) {
    StringBuilder text = new StringBuilder();
    value
        .items()
        .forEach(
            item ->
                text.append(
                    blockLine(
                        indent,
                        pick("- ", "- ", "-   ", "-" + lineEnding + FAR_IN) + inline(item))));
    value
        .members()
        .forEach((key, member) -> text.append(blockMember(blockKey(key, indent), member, indent)));
    return text.toString();
  }

  private String blockKey(String key, String indent) {
    return random.nextInt(10) == 0
        ? "? " + string(key) + lineEnding + indent + ":"
        : string(key) + pick(":", ":", " :");
  }

  private String blockMember(String key, Value value, String indent) {
    String deeper = indent + pick(" ", "  ", "    ");
    String text = value.string().orElse("");
    if (text.matches("[^A-Z\\s\u2028].*") && random.nextInt(5) == 0) {
      // Far in, so that no comment that follows is part of it.
      return blockLine(indent, key + pick(" |-", " >-")) + FAR_IN + text + lineEnding;
    }
    if ((value.items().isEmpty() && value.members().isEmpty()) || random.nextInt(4) == 0) {
      return blockLine(indent, key + pick(" ", "  ", lineEnding + FAR_IN) + inline(value));
    }
    return blockLine(indent, (key + " " + properties(value)).stripTrailing())
        + block(value, value.items().isEmpty() ? deeper : pick(indent, deeper));
  }

  private String blockLine(String indent, String statement) {
    return pick("", "", "", lineEnding, pick("", indent) + "#" + comment() + lineEnding)
        + indent
        + statement
        + pick("", "", "", " # " + comment())
        + lineEnding;
  }

  private String section(KeyPath path, Value table) {
    StringBuilder own = new StringBuilder();
    StringBuilder below = new StringBuilder();
    table
        .members()
        .forEach(
            (key, member) -> {
              if (member instanceof Value.Table && random.nextInt(3) > 0) {
                below.append(section(path.child(key), member));
              } else {
                pairs(KeyPath.of(key), member).forEach(pair -> own.append(line(pair)));
              }
            });
    if (path.size() == 0 || (own.isEmpty() && !below.isEmpty() && random.nextBoolean())) {
      return own.toString() + below;
    }
    String header = line("[" + pick("", " ") + key(path) + "]");
    return random.nextInt(4) == 0 ? below + header + own : header + own + below;
  }
}

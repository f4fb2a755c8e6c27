package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Value;
import dev.mcpswap.splice.ParsedDocument;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.Utf8;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A TOML text and the values that tomlj reads from it. */
public final class TomlDocument extends ParsedDocument {
  private final TomlParseResult parsed;
  private final Value root;

  public TomlDocument(byte[] bytes) {
    super(Format.TOML, bytes);
    // tomlj rejects a byte order mark, which the CLIs accept.
    int mark = Utf8.markLength(bytes);
    String text = new String(bytes, mark, bytes.length - mark, UTF_8);
    try {
      parsed = Toml.parse(text, TomlParseOptions.sourceless());
    } catch (RuntimeException e) {
      // tomlj's recovery from some syntax errors ends in a NullPointerException.
      Utf8.Position at = Utf8.positionOf(bytes, TomlOutline.firstError(bytes, mark));
      throw syntaxError(at.line(), at.column(), "not valid TOML");
    }
    if (parsed.hasErrors()) {
      TomlParseError error = parsed.errors().get(0);
      throw syntaxError(error.position().line(), error.position().column(), cause(error));
    }
    root = valueOf(parsed);
  }

  @Override
  public Utf8.Position positionOf(KeyPath path) {
    TomlPosition at = requireNonNull(parsed.inputPositionOf(path.keys()));
    return new Utf8.Position(at.line(), at.column());
  }

  @Override
  public boolean holdsComment(KeyPath path) {
    return TomlOutline.of(bytes(), Utf8.markLength(bytes())).holdsComment(path);
  }

  @Override
  protected Value root() {
    return root;
  }

  @Override
  protected List<Replacement> edits(byte[] text, KeyPath path, Value value) {
    return new TomlEditor(text, Utf8.markLength(text), root).change(path, value);
  }

  private static Value valueOf(Object parsed) {
    if (parsed instanceof TomlTable table) {
      Map<String, Value> members = new LinkedHashMap<>();
      table.entrySet().forEach(member -> members.put(member.getKey(), valueOf(member.getValue())));
      return new Value.Table(members);
    }
    if (parsed instanceof TomlArray array) {
      return Value.array(array.toList().stream().map(TomlDocument::valueOf).toList());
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

package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A document whose values are all read at once, which suits formats of small files. */
public abstract class ParsedDocument extends Document {
  protected ParsedDocument(Format format, byte[] bytes) {
    super(format, bytes);
  }

  protected abstract Value root();

  /** Where the value at {@code path}, which is present, is written. */
  public abstract Utf8.Position positionOf(KeyPath path);

  /** The edits that put {@code value} at {@code path} in {@code text}, whose last line is ended. */
  protected abstract List<Replacement> edits(byte[] text, KeyPath path, Value value);

  @Override
  public Value at(KeyPath path) {
    return path.size() == 0 ? root() : tableAt(path.parent()).get(path.last());
  }

  @Override
  public Optional<Set<String>> keysAt(KeyPath path) {
    return Optional.of(tableAt(path)).filter(Value::isPresent).map(t -> t.members().keySet());
  }

  @Override
  protected byte[] splice(KeyPath path, Value value) {
    // The editors work on whole lines, so a missing final line end is lent for the edit.
    int length = bytes().length;
    boolean open = length > Utf8.markLength(bytes()) && bytes()[length - 1] != '\n';
    String lent = open ? Lines.lineEnding(bytes()) : "";
    byte[] text = Replacement.applyAll(bytes(), List.of(Replacement.insert(length, lent)));
    String edited = new String(Replacement.applyAll(text, edits(text, path, value)), UTF_8);
    int end = edited.length() - (edited.endsWith(lent) ? lent.length() : 0);
    return edited.substring(0, end).getBytes(UTF_8);
  }

  @Override
  protected boolean equalsOutside(KeyPath path, Document other) {
    Value same = Value.of(true);
    return root().with(path, same).equals(other.at(KeyPath.ROOT).with(path, same));
  }

  private Value tableAt(KeyPath path) {
    Value value = at(path);
    // YAML writes an empty map as a key with nothing after it.
    if (value.equals(Value.textOrNull(null))) {
      return Value.ABSENT;
    }
    if (value.isPresent() && !(value instanceof Value.Table)) {
      throw notAMap(path, positionOf(path));
    }
    return value;
  }
}

package dev.mcpswap.splice.toml;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Commas;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.toml.TomlOutline.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out the replacements within the value of one TOML pair: whole, or between its braces. */
final class TomlValueEditor {
  private final byte[] bytes;
  private final TomlOutline outline;
  private final Statement pair;
  private final List<Replacement> edits = new ArrayList<>();

  TomlValueEditor(byte[] bytes, TomlOutline outline, Statement pair) {
    this.bytes = bytes;
    this.outline = outline;
    this.pair = pair;
  }

  /** Takes the additions that belong inside this value out of {@code toAdd}. */
  List<Replacement> change(TomlChanges changes, Map<KeyPath, Value> toAdd) {
    Value replacement = changes.replaced().get(pair.path());
    if (replacement != null) {
      return List.of(new Replacement(pair.valueStart(), pair.end(), spell(replacement)));
    }
    if (bytes[pair.valueStart()] != '{') {
      return List.of();
    }
    Statement lastKept = null;
    for (Statement inner : pair.pairs()) {
      if (changes.removes(inner.path())) {
        remove(inner, lastKept != null);
      } else {
        edits.addAll(new TomlValueEditor(bytes, outline, inner).change(changes, toAdd));
        lastKept = inner;
      }
    }
    List<String> added = new ArrayList<>();
    for (KeyPath key : List.copyOf(toAdd.keySet())) {
      if (key.startsWith(pair.path())) {
        added.add(TomlText.pair(key.after(pair.path().size()), requireNonNull(toAdd.remove(key))));
      }
    }
    if (lastKept != null) {
      boolean wanted = !added.isEmpty() || hasTrailingComma();
      Commas.mend(lastKept.end(), commaAfter(lastKept), wanted, edits);
    }
    if (!added.isEmpty()) {
      append(added, lastKept != null);
    }
    return edits;
  }

  /** The new value, over several lines if the old one was, with the old one's comments. */
  private String spell(Value value) {
    List<String> comments = outline.comments(pair.valueStart(), pair.end());
    boolean manyLines =
        bytes[pair.valueStart()] == '[' && Lines.spansLines(bytes, pair.valueStart(), pair.end());
    if (comments.isEmpty() && (!manyLines || value.items().isEmpty())) {
      return TomlText.inline(value);
    }
    String lineEnding = Lines.lineEnding(bytes);
    if (!(value instanceof Value.Array)) {
      return TomlText.inline(value) + " " + String.join(lineEnding, comments) + lineEnding;
    }
    String indent = Lines.indentAt(bytes, Lines.next(bytes, pair.valueStart()));
    StringBuilder text = new StringBuilder("[").append(lineEnding);
    comments.forEach(comment -> text.append(indent).append(comment).append(lineEnding));
    for (Value item : value.items()) {
      text.append(indent).append(TomlText.inline(item)).append(',').append(lineEnding);
    }
    return text.append(Lines.indentAt(bytes, pair.start())).append(']').toString();
  }

  private void remove(Statement inner, boolean followsKept) {
    int end = Commas.removeWithMember(bytes, inner.end(), commaAfter(inner), edits);
    int before = Lines.skipBlanksBack(bytes, inner.start());
    int after = Lines.skipBlanks(bytes, end);
    boolean startsLine = Lines.startsLine(bytes, inner.start());
    StringBuilder kept = new StringBuilder();
    for (String comment : outline.comments(inner.start(), inner.end())) {
      kept.append(comment).append(Lines.lineEnding(bytes));
    }
    if (startsLine && Lines.isLineEnd(bytes[after])) {
      edits.add(new Replacement(before, Lines.next(bytes, after), kept.toString()));
    } else if (followsKept && !startsLine) {
      edits.add(new Replacement(before, end, kept.toString()));
    } else {
      edits.add(new Replacement(inner.start(), after, kept.toString()));
    }
  }

  private void append(List<String> added, boolean followsKept) {
    int at = Lines.skipBlanksBack(bytes, pair.end() - 1);
    String trailing = hasTrailingComma() ? "," : "";
    if (Lines.startsLine(bytes, at)) {
      String lineEnding = Lines.lineEnding(bytes);
      String indent = pair.pairs().isEmpty() ? "  " : Lines.indentAt(bytes, last().start());
      String lines = indent + String.join("," + lineEnding + indent, added);
      edits.add(Replacement.insert(at, lines + trailing + lineEnding));
    } else if (followsKept) {
      edits.add(Replacement.insert(at, " " + String.join(", ", added) + trailing));
    } else if (pair.pairs().isEmpty()) {
      String gap = at == pair.end() - 1 ? " " : "";
      edits.add(Replacement.insert(at, " " + String.join(", ", added) + gap));
    } else {
      edits.add(new Replacement(at, pair.end() - 1, String.join(", ", added) + " "));
    }
  }

  private boolean hasTrailingComma() {
    return !pair.pairs().isEmpty() && commaAfter(last()) >= 0;
  }

  private Statement last() {
    return pair.pairs().get(pair.pairs().size() - 1);
  }

  private int commaAfter(Statement inner) {
    return outline.comma(inner.end(), pair.end());
  }
}

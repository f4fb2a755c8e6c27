package dev.mcpswap.splice.toml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.Utf8;
import dev.mcpswap.splice.toml.TomlOutline.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out the replacements for one change to a TOML text whose last line is complete. New keys
 * take the form of their table: under its header, dotted, or between its braces.
 */
final class TomlEditor {
  private final byte[] bytes;
  private final int textStart;
  private final Value root;
  private final TomlOutline outline;
  private final String lineEnding;
  private final List<Replacement> edits = new ArrayList<>();

  TomlEditor(byte[] bytes, TomlOutline outline, Value root) {
    this.bytes = bytes;
    this.textStart = Utf8.markLength(bytes);
    this.root = root;
    this.outline = outline;
    this.lineEnding = Lines.lineEnding(bytes);
  }

  List<Replacement> change(KeyPath path, Value value) {
    TomlChanges changes =
        TomlChanges.of(root, path, value, table -> isWrittenOut(outline.statements(), table));
    Map<KeyPath, Value> toAdd = new LinkedHashMap<>(changes.added());
    for (Statement statement : outline.statements()) {
      if (changes.removes(statement.path())) {
        removeLines(statement);
      } else if (!statement.isHeader()) {
        edits.addAll(new TomlValueEditor(bytes, outline, statement).change(changes, toAdd));
      }
    }
    // Pairs go first, so that none lands under a header that is added at the same place.
    Map<KeyPath, Value> headerless = new LinkedHashMap<>();
    toAdd.forEach(
        (key, added) -> {
          if (!addPair(key, added)) {
            KeyPath table = added instanceof Value.Table ? key : key.parent();
            Value sofar = headerless.getOrDefault(table, Value.ABSENT);
            headerless.put(table, sofar.with(key.after(table.size()), added));
          }
        });
    headerless.forEach((table, members) -> edits.add(newSections(table, members)));
    return edits;
  }

  private static boolean isWrittenOut(List<Statement> statements, KeyPath table) {
    return statements.stream()
        .anyMatch(each -> each.path().equals(table) || isWrittenOut(each.pairs(), table));
  }

  /** Removes a statement's lines; its comments stay, on lines of their own. */
  private void removeLines(Statement statement) {
    int start = Lines.skipBlanksBack(bytes, statement.start());
    int end = Lines.next(bytes, statement.end());
    String indent = new String(bytes, start, statement.start() - start, UTF_8);
    List<String> comments = outline.comments(start, end);
    if (statement.isHeader() && comments.isEmpty() && outline.skipCommentLines(end) == end) {
      start = blankLineBefore(start);
    }
    edits.add(new Replacement(start, end, lines(indent, comments)));
  }

  private int blankLineBefore(int lineStart) {
    int blank = lineStart - lineEnding.length();
    boolean isBlank =
        blank > textStart && bytes[blank - 1] == '\n' && Lines.isLineEnd(bytes[blank]);
    return isBlank ? blank : lineStart;
  }

  /** Adds a line after the last one of the key's table. False if it takes a new header. */
  private boolean addPair(KeyPath key, Value value) {
    KeyPath table = key.parent();
    Statement last = null;
    for (Statement statement : outline.statements()) {
      if (statement.path().startsWith(table) && table.startsWith(statement.base())) {
        last = statement;
      }
    }
    boolean dotted = last != null && last.base().size() < table.size();
    if (value instanceof Value.Table ? !dotted : last == null && table.size() > 0) {
      return false;
    }
    String line = TomlText.pair(last == null ? key : key.after(last.base().size()), value);
    int at = last == null ? textStart : Lines.next(bytes, last.end());
    String indent = last == null ? "" : Lines.indentAt(bytes, last.start());
    edits.add(Replacement.insert(at, lines(indent, List.of(line))));
    return true;
  }

  /** New headers go after the last section of their parent, or else at the end. */
  private Replacement newSections(KeyPath table, Value members) {
    List<Statement> statements = outline.statements();
    int at = bytes.length;
    for (int i = 0; i < statements.size() && table.size() > 1; i++) {
      if (statements.get(i).base().startsWith(table.parent())) {
        at = outline.endWithComments(i);
      }
    }
    List<String> lines = TomlText.sections(table, members);
    return Replacement.insert(at, lines("", lines.subList(at == textStart ? 1 : 0, lines.size())));
  }

  private String lines(String indent, List<String> lines) {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(indent).append(line).append(lineEnding));
    return text.toString();
  }
}

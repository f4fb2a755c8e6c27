package dev.mcpswap.splice.json;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Commas;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.json.JsonObject.Member;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the replacements that set and remove members of one JSON object. */
final class JsonEditor {
  private final JsonDocument document;
  private final byte[] bytes;
  private final JsonObject object;
  private final @Nullable Member last;
  private final JsonLayout layout;
  private final List<Replacement> edits = new ArrayList<>();

  JsonEditor(JsonDocument document, JsonObject object, JsonLayout outer) {
    this.document = document;
    this.bytes = document.bytes();
    this.object = object;
    this.last =
        object.members().isEmpty() ? null : object.members().get(object.members().size() - 1);
    this.layout = outer.following(bytes, object);
  }

  /** Gives each key its new value; {@link Value#ABSENT} removes it, and its duplicates too. */
  List<Replacement> change(Map<String, Value> changes) {
    Map<String, Value> added = new LinkedHashMap<>();
    changes.forEach(
        (key, value) -> {
          if (value.isPresent()) {
            object.member(key).ifPresentOrElse(m -> replace(m, value), () -> added.put(key, value));
          }
        });
    Member lastKept = null;
    for (Member member : object.members()) {
      if (changes.containsKey(member.key()) && !changes.get(member.key()).isPresent()) {
        remove(member, lastKept != null);
      } else {
        lastKept = member;
      }
    }
    if (lastKept != null) {
      int comma = JsonTrivia.commaAfter(bytes, lastKept.end());
      Commas.mend(lastKept.end(), comma, !added.isEmpty() || hasTrailingComma(), edits);
    }
    if (!added.isEmpty()) {
      append(added, lastKept != null);
    } else if (lastKept == null && comments(object.open(), object.close()).isEmpty()) {
      return List.of(Replacement.delete(object.open() + 1, object.close()));
    }
    return edits;
  }

  private void replace(Member member, Value value) {
    Value current = document.valueOf(member);
    if (current.equals(value)) {
      return;
    }
    if (current instanceof Value.Table && value instanceof Value.Table) {
      Map<String, Value> changes = new LinkedHashMap<>(value.members());
      current.members().keySet().forEach(key -> changes.putIfAbsent(key, Value.ABSENT));
      edits.addAll(new JsonEditor(document, document.objectOf(member), layout).change(changes));
      return;
    }
    boolean spansLines = Lines.spansLines(bytes, member.valueStart(), member.end());
    JsonLayout own = current.items().isEmpty() ? layout : layout.withManyLines(spansLines);
    String indent = own.manyLines() ? Lines.indentAt(bytes, member.start()) : "";
    String text = own.render(value, indent);
    List<String> comments = comments(member.valueStart(), member.end());
    if (!comments.isEmpty()) {
      text = withComments(text, comments, own, indent);
    }
    edits.add(new Replacement(member.valueStart(), member.end(), text));
  }

  /** Puts the comments of a replaced value at the start of the new array, or else before it. */
  private String withComments(String text, List<String> comments, JsonLayout own, String indent) {
    if (text.startsWith("[") && own.manyLines()) {
      String lineStart = own.lineEnding() + indent + own.step();
      String rest = text.equals("[]") ? own.lineEnding() + indent + "]" : text.substring(1);
      return "[" + lineStart + String.join(lineStart, comments) + rest;
    }
    return standing(comments, indent) + text;
  }

  private void remove(Member member, boolean followsKept) {
    int comma = JsonTrivia.commaAfter(bytes, member.end());
    int end = Commas.removeWithMember(bytes, member.end(), comma, edits);
    int before = Lines.skipBlanksBack(bytes, member.start());
    int after = Lines.skipBlanks(bytes, end);
    boolean startsLine = Lines.startsLine(bytes, member.start());
    boolean endsLine = Lines.isLineEnd(bytes[after]);
    List<String> comments = comments(member.start(), member.end());
    if (!comments.isEmpty()) {
      String kept = standing(comments, Lines.indentAt(bytes, member.start()));
      edits.add(new Replacement(member.start(), after, endsLine ? kept.stripTrailing() : kept));
    } else if (startsLine && endsLine) {
      boolean crlf = bytes[before - 1] == '\n' && bytes[before - 2] == '\r';
      edits.add(Replacement.delete(before - (crlf ? 2 : 1), after));
    } else if (followsKept && !startsLine) {
      edits.add(Replacement.delete(before, end));
    } else {
      edits.add(Replacement.delete(member.start(), after));
    }
  }

  /** Adds members after everything else, so that a comment stays with the member before it. */
  private void append(Map<String, Value> added, boolean followsKept) {
    int lastEnd = last == null ? object.open() + 1 : last.end();
    int at = JsonTrivia.endOfContent(bytes, lastEnd, object.close());
    int lastStart = last == null ? lastEnd : last.start();
    boolean afterLineComment = comments(lastStart, at).stream().anyMatch(c -> c.startsWith("//"));
    boolean ownLines = layout.manyLines() || afterLineComment;
    String outer = ownLines ? Lines.indentAt(bytes, object.open()) : "";
    boolean likeLast = last != null && layout.manyLines();
    String indent = likeLast ? Lines.indentAt(bytes, lastStart) : outer + layout.step();
    String lead = ownLines ? layout.lineEnding() + indent : layout.space();
    List<String> members = new ArrayList<>();
    added.forEach((key, value) -> members.add(layout.member(key, value, indent)));
    StringBuilder text = new StringBuilder(ownLines || followsKept ? lead : "");
    text.append(String.join("," + lead, members)).append(hasTrailingComma() ? "," : "");
    if (ownLines && last == null && !Lines.spansLines(bytes, at, object.close())) {
      text.append(layout.lineEnding()).append(outer);
    }
    edits.add(Replacement.insert(at, text.toString()));
  }

  /** The comments in a row, each closed so that code may follow. */
  private String standing(List<String> comments, String indent) {
    StringBuilder text = new StringBuilder();
    for (String comment : comments) {
      text.append(comment).append(comment.startsWith("//") ? layout.lineEnding() + indent : " ");
    }
    return text.toString();
  }

  private boolean hasTrailingComma() {
    return last != null && JsonTrivia.commaAfter(bytes, last.end()) >= 0;
  }

  private List<String> comments(int start, int end) {
    return JsonTrivia.comments(bytes, start, end);
  }
}

package dev.mcpswap.splice.yaml;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Commas;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.SharedEnds;
import dev.mcpswap.splice.yaml.YamlNode.Member;
import dev.mcpswap.splice.yaml.YamlNode.Style;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out the replacements that turn one value of a YAML text into another. Each map keeps its
 * style. The text has to end with a line end.
 */
final class YamlEditor {
  private final YamlOutline outline;
  private final byte[] bytes;
  private final YamlText text;
  private final List<Replacement> edits = new ArrayList<>();

  YamlEditor(YamlOutline outline) {
    this.outline = outline;
    this.bytes = outline.bytes();
    this.text = new YamlText(Lines.lineEnding(bytes), step());
  }

  /** The edits that make {@code wanted} the value of the whole text. */
  List<Replacement> change(Value wanted) {
    if (outline.root().isMap()) {
      changeMap(outline.root(), wanted);
      if (wanted.members().isEmpty()
          && outline.root().style() == Style.BLOCK
          && endOfDocument() < bytes.length) {
        // The mark of a document's end needs a document.
        edits.add(Replacement.insert(endOfDocument(), "{}" + text.lineEnding()));
      }
    } else {
      YamlNode none = outline.root();
      edits.add(new Replacement(none.start(), none.end(), ""));
      edits.add(Replacement.insert(endOfDocument(), text.block(wanted, "")));
    }
    return edits;
  }

  /** Before a closing {@code ...}, if the text has one. */
  private int endOfDocument() {
    int mark = YamlOutline.next(bytes, outline.root().end(), '.');
    return mark < 0 ? bytes.length : mark;
  }

  private void changeMap(YamlNode map, Value wanted) {
    refuseIf(outline.isShared(map), map);
    if (map.value().get(YamlText.MERGE_KEY).isPresent()) {
      throw Document.syntaxError(
          bytes,
          map.start(),
          "a merge key `<<`, which only some agents follow, so write this map out");
    }
    boolean flow = map.style() == Style.FLOW;
    Map<String, Value> added = new LinkedHashMap<>(wanted.members());
    // What the map takes from others needs no line of its own while it stays as it is.
    added.entrySet().removeIf(each -> each.getValue().equals(map.value().get(each.getKey())));
    Member last = null;
    Member lastKept = null;
    for (Member member : map.members().values()) {
      Value value = wanted.get(member.key());
      boolean changes =
          !member.key().equals(YamlText.MERGE_KEY) && !value.equals(member.node().value());
      if (changes && !value.isPresent()) {
        remove(member, flow);
      } else {
        lastKept = member;
        if (changes) {
          replace(member, value, flow);
        }
      }
      added.remove(member.key());
      last = member;
    }
    if (flow) {
      appendInBraces(map, added, last, lastKept);
    } else if (!added.isEmpty()) {
      String lines = text.block(new Value.Table(added), indentOf(map.start()));
      edits.add(Replacement.insert(Lines.next(bytes, map.end()), lines));
    }
  }

  private void replace(Member member, Value value, boolean inFlow) {
    YamlNode old = member.node();
    if (old.isMap() && value instanceof Value.Table) {
      changeMap(old, value);
      if (old.style() == Style.BLOCK && value.members().isEmpty()) {
        // A key with nothing after it would no longer hold a map.
        edits.add(Replacement.insert(endOfKeysLine(member), " {}"));
      }
      return;
    }
    refuseIf(outline.holdsShared(old), old);
    // A tag before the brackets would not fit another kind of value.
    boolean keepsKind =
        old.style() != Style.FLOW || old.value().getClass().equals(value.getClass());
    boolean oneLine =
        keepsKind
            && old.style() != Style.BLOCK
            && old.style() != Style.NOTHING
            && !Lines.spansLines(bytes, old.start(), old.end());
    if (oneLine && (inFlow || old.style() == Style.FLOW || !YamlText.isBlock(value))) {
      String spelling =
          old.style() == Style.QUOTED && value instanceof Value.Text string
              ? YamlText.quotedLike(bytes[old.start()], string.text())
              : YamlText.inline(value);
      edits.add(new Replacement(old.start(), old.end(), spelling));
    } else if (inFlow) {
      String colon = bytes[member.colonEnd() - 1] == ':' ? " " : ": ";
      String comments = commentsInBraces(member.colonEnd(), member.end());
      edits.add(
          new Replacement(
              member.colonEnd(), member.end(), colon + comments + YamlText.inline(value)));
    } else if (isBlockList(old) && !value.items().isEmpty()) {
      replaceItems(old, value.items());
    } else {
      replaceLines(member, value);
    }
  }

  /** The items that stay at either end keep their lines, and so their spelling and comments. */
  private void replaceItems(YamlNode list, List<Value> wanted) {
    List<Value> old = list.value().items();
    SharedEnds same = SharedEnds.of(old, wanted);
    int start = afterItems(list, same.head());
    int end = afterItems(list, old.size() - same.tail());
    String indent = indentOf(list.start());
    Value middle = Value.array(wanted.subList(same.head(), wanted.size() - same.tail()));
    String items = text.block(middle, indent);
    edits.add(new Replacement(start, end, commentLines(start, end, indent) + items));
  }

  /** The start of the line that follows the first {@code count} items. */
  private int afterItems(YamlNode list, int count) {
    return count == 0
        ? Lines.start(bytes, list.start())
        : Lines.next(bytes, list.items().get(count - 1).end());
  }

  private boolean isBlockList(YamlNode node) {
    return node.style() == Style.BLOCK
        && !node.items().isEmpty()
        && Lines.startsLine(bytes, node.start());
  }

  /** A comment on the key's line stays there, and the others go to the start of the new value. */
  private void replaceLines(Member member, Value value) {
    int keyLineEnd = Lines.end(bytes, member.colonEnd());
    int end = Lines.next(bytes, member.end());
    String indent = indentOf(member.start()) + text.step();
    boolean block = YamlText.isBlock(value);
    int comment = requireNonNullElse(outline.comments().ceiling(member.colonEnd()), keyLineEnd);
    int kept = endOfKeysLine(member);
    String space = kept == comment && comment < keyLineEnd ? " " : "";
    edits.add(
        new Replacement(
            member.colonEnd(), kept, (block ? "" : " " + YamlText.inline(value)) + space));
    String lines = commentLines(keyLineEnd, end, indent) + (block ? text.block(value, indent) : "");
    edits.add(new Replacement(Lines.next(bytes, keyLineEnd), end, lines));
  }

  /** After all that follows the colon on its line, such as an anchor, and before any comment. */
  private int endOfKeysLine(Member member) {
    int lineEnd = Lines.end(bytes, member.colonEnd());
    int comment = requireNonNullElse(outline.comments().ceiling(member.colonEnd()), lineEnd);
    return Math.max(member.colonEnd(), Lines.skipBlanksBack(bytes, Math.min(comment, lineEnd)));
  }

  private void remove(Member member, boolean inFlow) {
    refuseIf(outline.holdsShared(member.node()) || outline.isShared(member.name()), member.node());
    if (inFlow) {
      int end = Commas.removeWithMember(bytes, member.end(), commaAfter(member), edits);
      String comments = commentsInBraces(member.start(), member.end());
      boolean startsLine = Lines.startsLine(bytes, member.start());
      int start = startsLine ? member.start() : Lines.skipBlanksBack(bytes, member.start());
      edits.add(new Replacement(start, end, comments.isEmpty() ? "" : " " + comments));
    } else {
      int start = Lines.start(bytes, member.start());
      int end = Lines.next(bytes, member.end());
      edits.add(new Replacement(start, end, commentLines(start, end, indentOf(member.start()))));
    }
  }

  private void appendInBraces(
      YamlNode map, Map<String, Value> added, @Nullable Member last, @Nullable Member lastKept) {
    List<String> members = new ArrayList<>();
    added.forEach((key, value) -> members.add(YamlText.inlineMember(key, value)));
    if (lastKept == null) {
      edits.add(Replacement.insert(map.start() + 1, String.join(", ", members)));
      return;
    }
    members.forEach(member -> edits.add(Replacement.insert(lastKept.end(), ", " + member)));
    if (last != null && commaAfter(last) < 0) {
      Commas.mend(lastKept.end(), commaAfter(lastKept), false, edits);
    }
  }

  /** The comments of a stretch, each on a line of its own. */
  private String commentLines(int start, int end, String indent) {
    List<String> comments = outline.commentsIn(start, end);
    return comments.stream().map(each -> indent + each + text.lineEnding()).collect(joining());
  }

  /** The comments of a stretch, each closed so that more of the map may follow. */
  private String commentsInBraces(int start, int end) {
    String lineStart = text.lineEnding() + indentOf(start) + " ";
    return outline.commentsIn(start, end).stream().map(each -> each + lineStart).collect(joining());
  }

  private int commaAfter(Member member) {
    return YamlOutline.next(bytes, member.end(), ',');
  }

  /** Spaces up to the column of {@code offset}. */
  private String indentOf(int offset) {
    return " ".repeat(offset - Lines.start(bytes, offset));
  }

  /** As the first nested map is indented. */
  private String step() {
    for (Member member : outline.root().members().values()) {
      if (member.node().isMap() && member.node().style() == Style.BLOCK) {
        int step = indentOf(member.node().start()).length() - indentOf(member.start()).length();
        return " ".repeat(Math.max(1, step));
      }
    }
    return "  ";
  }

  /** Nobody can tell whether the other places are meant to change too. */
  private void refuseIf(boolean isShared, YamlNode node) {
    if (isShared) {
      String cause =
          "a YAML alias repeats this value elsewhere, so write it out in one of the two places";
      throw Document.syntaxError(bytes, node.start(), cause);
    }
  }
}

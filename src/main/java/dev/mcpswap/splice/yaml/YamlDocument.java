package dev.mcpswap.splice.yaml;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.ParsedDocument;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A YAML text that is one map. A key with nothing after it counts as absent. */
public final class YamlDocument extends ParsedDocument {
  private final YamlOutline outline;
  private final Value root;

  private YamlDocument(byte[] bytes) {
    super(Format.YAML, bytes);
    outline = YamlReader.read(bytes);
    root = outline.root().value().or(Value.table());
  }

  /** Returns the general type, so that Java loads none of this package before it is called. */
  public static Document of(byte[] bytes) {
    return new YamlDocument(bytes);
  }

  @Override
  public Utf8.Position positionOf(KeyPath path) {
    return Utf8.positionOf(bytes(), requireNonNull(nearest(path)).node().start());
  }

  @Override
  public boolean holdsComment(KeyPath path) {
    if (path.size() == 0) {
      return !outline.comments().isEmpty();
    }
    YamlNode.Member member = nearest(path);
    if (member == null || !at(path).isPresent()) {
      return false;
    }
    // A comment beside the key, or after the closing brace, stands outside the map.
    boolean block = member.node().style() == YamlNode.Style.BLOCK;
    int start = block ? Lines.end(bytes(), member.colonEnd()) : member.node().start();
    int end = block ? Lines.end(bytes(), member.end()) : member.end();
    return !outline.commentsIn(start, end).isEmpty();
  }

  @Override
  protected Value root() {
    return root;
  }

  @Override
  protected List<Replacement> edits(byte[] text, KeyPath path, Value value) {
    int firstLineEnd = Lines.end(text, 0);
    if (firstLineEnd + 1 < text.length
        && text[firstLineEnd] == '\r'
        && text[firstLineEnd + 1] != '\n') {
      throw syntaxError(
          text, firstLineEnd, "a line ends in a carriage return alone, not in LF or CRLF");
    }
    return new YamlEditor(new YamlOutline(text, outline.root(), outline.comments()))
        .change(root.with(path, value));
  }

  /** The member at {@code path}, or the last on the way there, such as an alias. */
  private YamlNode.@Nullable Member nearest(KeyPath path) {
    YamlNode.Member found = null;
    for (String key : path.keys()) {
      YamlNode.Member next = (found == null ? outline.root() : found.node()).members().get(key);
      if (next == null) {
        break;
      }
      found = next;
    }
    return found;
  }
}

package dev.mcpswap.splice.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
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

/** A YAML text that is one map. A key with nothing after it holds null. */
public final class YamlDocument extends ParsedDocument {
  private final YamlOutline outline;
  private final Value root;

  private YamlDocument(Format format, byte[] bytes) {
    super(format, bytes);
    outline = YamlReader.read(bytes, format == Format.YAML_1_1);
    root = outline.root().isMap() ? outline.root().value() : Value.table();
  }

  /** Returns the general type, so that Java loads none of this package before it is called. */
  public static Document of(Format format, byte[] bytes) {
    return new YamlDocument(format, bytes);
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

  /** Where every line ends in a carriage return alone, so do the new ones. */
  @Override
  protected byte[] splice(KeyPath path, Value value) {
    String text = new String(bytes(), UTF_8);
    if (text.contains("\n") || !text.contains("\r")) {
      return super.splice(path, value);
    }
    byte[] edited = new YamlDocument(format(), withLineFeeds(bytes())).splice(path, value);
    return new String(edited, UTF_8).replace('\n', '\r').getBytes(UTF_8);
  }

  @Override
  protected List<Replacement> edits(byte[] text, KeyPath path, Value value) {
    return new YamlEditor(
            new YamlOutline(
                withLineFeeds(text), outline.root(), outline.comments(), outline.aliased()))
        .change(root.with(path, value));
  }

  /** The editor knows lines by their line feeds. All offsets stay as they are. */
  private static byte[] withLineFeeds(byte[] text) {
    return new String(text, UTF_8).replaceAll("\r(?!\n)", "\n").getBytes(UTF_8);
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

package dev.mcpswap.splice.json;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Lines;
import dev.mcpswap.splice.Replacement;
import dev.mcpswap.splice.Utf8;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON, JSONC or JSON5 text with an index of where its members stand. */
public final class JsonDocument extends Document {
  /** Null for a text that is empty, or only comments. */
  private final @Nullable JsonObject root;

  /** Deeper objects are indexed when first asked for, by the offset of their brace. */
  private final Map<Integer, JsonObject> indexed = new HashMap<>();

  public JsonDocument(Format format, byte[] bytes) {
    super(format, bytes);
    root =
        JsonObject.scan(new JsonTokens(format, bytes, Utf8.markLength(bytes), bytes.length))
            .orElse(null);
  }

  @Override
  public Value at(KeyPath path) {
    if (path.size() == 0) {
      return root == null ? Value.table() : read(root.open(), root.close() + 1);
    }
    return memberAt(path).map(this::valueOf).orElse(Value.ABSENT);
  }

  @Override
  public Optional<Set<String>> keysAt(KeyPath path) {
    return objectAt(path).map(JsonObject::keys);
  }

  @Override
  public boolean holdsComment(KeyPath path) {
    if (path.size() == 0) {
      return !JsonTrivia.comments(bytes(), 0, bytes().length).isEmpty();
    }
    JsonObject object = format() == Format.JSON ? null : objectAt(path).orElse(null);
    return object != null && !JsonTrivia.comments(bytes(), object.open(), object.close()).isEmpty();
  }

  @Override
  public boolean holdsTrailingComma() {
    return format() != Format.JSON && JsonTrivia.holdsTrailingComma(bytes());
  }

  @Override
  protected byte[] splice(KeyPath path, Value value) {
    JsonLayout layout = new JsonLayout(true, Lines.lineEnding(bytes()), "  ", " ");
    if (root == null) {
      return firstValue(layout.render(Value.table().with(path, value), ""), layout.lineEnding());
    }
    JsonObject parent = root;
    int depth = 0;
    while (depth < path.size() - 1 && objectAt(path.prefix(depth + 1)).isPresent()) {
      layout = layout.following(bytes(), parent);
      depth++;
      parent = objectAt(path.prefix(depth)).orElseThrow();
    }
    // Missing parents become part of one insertion.
    Value member = Value.ABSENT.with(path.after(depth + 1), value);
    JsonEditor editor = new JsonEditor(this, parent, layout);
    return Replacement.applyAll(bytes(), editor.change(Map.of(path.keys().get(depth), member)));
  }

  @Override
  protected boolean equalsOutside(KeyPath path, Document other) {
    for (int depth = 0; depth < path.size(); depth++) {
      KeyPath step = path.prefix(depth + 1);
      if (!siblingsOf(step).equals(((JsonDocument) other).siblingsOf(step))) {
        return false;
      }
    }
    return true;
  }

  Value valueOf(JsonObject.Member member) {
    return read(member.valueStart(), member.end());
  }

  /** The members of a value that is known to be an object. */
  JsonObject objectOf(JsonObject.Member member) {
    if (member.object() != null) {
      return member.object();
    }
    JsonTokens tokens = new JsonTokens(format(), bytes(), member.valueStart(), member.end());
    return indexed.computeIfAbsent(tokens.start(), any -> JsonObject.scan(tokens).orElseThrow());
  }

  private Optional<JsonObject> objectAt(KeyPath path) {
    if (path.size() == 0) {
      return Optional.ofNullable(root);
    }
    Optional<JsonObject.Member> member = memberAt(path);
    if (member.isPresent() && bytes()[member.get().valueStart()] != '{') {
      throw notAMap(path, Utf8.positionOf(bytes(), member.get().valueStart()));
    }
    return member.map(this::objectOf);
  }

  private Optional<JsonObject.Member> memberAt(KeyPath path) {
    return objectAt(path.parent()).flatMap(parent -> parent.member(path.last()));
  }

  /** The text of the other members of the object that holds {@code path}. */
  private List<ByteBuffer> siblingsOf(KeyPath path) {
    List<ByteBuffer> siblings = new ArrayList<>();
    for (JsonObject.Member member :
        objectAt(path.parent()).map(JsonObject::members).orElse(List.of())) {
      if (!member.key().equals(path.last())) {
        siblings.add(ByteBuffer.wrap(bytes(), member.start(), member.end() - member.start()));
      }
    }
    return siblings;
  }

  private byte[] firstValue(String text, String lineEnding) {
    int end = bytes().length;
    boolean atLineStart = end == Utf8.markLength(bytes()) || Lines.isLineEnd(bytes()[end - 1]);
    Replacement append =
        Replacement.insert(end, atLineStart ? text + lineEnding : lineEnding + text);
    return Replacement.applyAll(bytes(), List.of(append));
  }

  private Value read(int start, int end) {
    return Json.read(format(), bytes(), start, end);
  }
}

package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.JsonDocument;
import dev.mcpswap.splice.toml.TomlDocument;
import dev.mcpswap.splice.yaml.YamlDocument;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The text of a config file, known to parse. Immutable.
 *
 * <p>Every edit is checked before it is handed out: the new text is parsed again, and must hold the
 * intended value with all else equal. No edit drops a comment, not even one inside a value that it
 * replaces or removes.
 */
public abstract class Document {
  public static final String FIX_THE_FILE = "; fix the file and try again";

  /** The deepest nesting that is read, where the parser has no lower limit of its own. */
  public static final int MAX_NESTING = 500;

  private static final long MEBIBYTE = 1024 * 1024;

  private final Format format;
  private final byte[] bytes;

  protected Document(Format format, byte[] bytes) {
    this.format = format;
    this.bytes = bytes;
  }

  /** Parses {@code bytes}, which the caller must not change afterwards. */
  public static Document parse(Format format, byte[] bytes) {
    Utf8.check(bytes);
    return parseUtf8(format, bytes);
  }

  /** The size of the largest file that is read in this format. */
  public static long maxBytes(Format format) {
    return (format == Format.TOML || format.isYaml() ? 16 : 512) * MEBIBYTE;
  }

  /** The lines of a new file that holds nothing but {@code value} at {@code path}. */
  public static List<String> render(Format format, KeyPath path, Value value) {
    return new String(parse(format, new byte[0]).with(path, value).bytes(), UTF_8).lines().toList();
  }

  /** Parses another version of this text, which in some formats is faster than to start afresh. */
  public Document parseVersion(byte[] other) {
    Utf8.check(other);
    return parseEdited(other);
  }

  public Format format() {
    return format;
  }

  /** The text itself, not a copy: it can be hundreds of megabytes. Do not change it. */
  public byte[] bytes() {
    return bytes;
  }

  public boolean hasByteOrderMark() {
    return Utf8.markLength(bytes) > 0;
  }

  /**
   * The value at {@code path}, or {@link Value#ABSENT}.
   *
   * @throws Problem if something on the way is not a map
   */
  public abstract Value at(KeyPath path);

  /** The keys of the map at {@code path}, found without reading its values; empty if absent. */
  public abstract Optional<Set<String>> keysAt(KeyPath path);

  /** Whether a comment stands inside the map at {@code path}; for the root, anywhere. */
  public abstract boolean holdsComment(KeyPath path);

  /** Whether this is JSON with a comma before a closing bracket. */
  public boolean holdsTrailingComma() {
    return false;
  }

  /** This text with {@code value} at {@code path}. Of a map, only the keys that differ change. */
  public Document with(KeyPath path, Value value) {
    if (at(path).equals(value)) {
      return this;
    }
    Optional<Document> edited = accept(splice(path, value), path, value::equals);
    return edited.orElseThrow(
        () -> new Problem("cannot edit " + path + " without disturbing the rest; edit it by hand"));
  }

  /**
   * Like {@link #with}, but in the exact old spelling if {@code undo} still leads there. That may
   * be a key with nothing after it where {@code value} has no key, as both say that there is none.
   */
  public Document with(KeyPath path, Value value, Undo undo) {
    Value wanted = withoutNulls(value);
    return undo.applyTo(bytes)
        .flatMap(candidate -> accept(candidate, path, found -> withoutNulls(found).equals(wanted)))
        .orElseGet(() -> with(path, value));
  }

  protected abstract byte[] splice(KeyPath path, Value value);

  protected abstract boolean equalsOutside(KeyPath path, Document other);

  /** Parses an edit of this text. A format may take over the values of what has not changed. */
  protected Document parseEdited(byte[] edited) {
    return parseUtf8(format, edited);
  }

  protected static Problem notAMap(KeyPath path, Utf8.Position at) {
    String what = path.size() == 0 ? "the top level" : path.toString();
    return syntaxError(at.line(), at.column(), what + " is not a map");
  }

  public static Problem syntaxError(int line, int column, String cause) {
    return new Problem("line " + line + ", column " + column + ": " + cause + FIX_THE_FILE);
  }

  public static Problem syntaxError(byte[] bytes, int offset, String cause) {
    Utf8.Position at = Utf8.positionOf(bytes, offset);
    return syntaxError(at.line(), at.column(), cause);
  }

  private Optional<Document> accept(byte[] candidate, KeyPath path, Predicate<Value> isWanted) {
    try {
      Document edited = parseEdited(candidate);
      boolean right = isWanted.test(edited.at(path)) && equalsOutside(path, edited);
      return right ? Optional.of(edited) : Optional.empty();
    } catch (Problem unparseable) {
      return Optional.empty();
    }
  }

  private static Value withoutNulls(Value value) {
    Value result = value.equals(Value.textOrNull(null)) ? Value.ABSENT : value;
    for (Map.Entry<String, Value> member : value.members().entrySet()) {
      result = result.with(member.getKey(), withoutNulls(member.getValue()));
    }
    return result;
  }

  private static Document parseUtf8(Format format, byte[] bytes) {
    if (format.isYaml()) {
      return YamlDocument.of(format, bytes);
    }
    return format == Format.TOML ? new TomlDocument(bytes) : new JsonDocument(format, bytes);
  }
}

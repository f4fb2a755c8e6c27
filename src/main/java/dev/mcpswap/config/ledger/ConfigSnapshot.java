package dev.mcpswap.config.ledger;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A config file as it was when read, or as a plan wants it. Parsed and hashed only on demand, and
 * once, by whichever thread asks first.
 */
public final class ConfigSnapshot {
  /** The digest of a file that does not exist. */
  public static final String NO_FILE = "absent";

  private final Path file;
  private final Format format;
  private final byte[] bytes;
  private final boolean exists;
  private final Object hashing = new Object();
  private @Nullable Document document;

  /** Another version of the text, which spares parsing what the two have in common. */
  private @Nullable Document similar;

  private @Nullable Problem unparseable;
  private @Nullable Digest digest;

  /** The snapshot that this one was made from, until it has served to work out the digest. */
  private @Nullable ConfigSnapshot source;

  private ConfigSnapshot(Path file, Format format, byte[] bytes, boolean exists) {
    this.file = file;
    this.format = format;
    this.bytes = bytes;
    this.exists = exists;
  }

  public static ConfigSnapshot of(Path file, Format format, byte[] bytes) {
    return new ConfigSnapshot(file, format, bytes, true);
  }

  public static ConfigSnapshot absent(Path file, Format format) {
    return new ConfigSnapshot(file, format, new byte[0], false);
  }

  /** The same file with a new text. */
  public ConfigSnapshot holding(Document edited) {
    ConfigSnapshot next = withText(edited.bytes());
    next.document = edited;
    next.similar = null;
    return next;
  }

  /** The same, with a text that has not been parsed. */
  public synchronized ConfigSnapshot withText(byte[] other) {
    ConfigSnapshot version = of(file, format, other);
    version.source = source == null ? this : source;
    version.similar = document;
    return version;
  }

  /** The real path, with every link followed. */
  public Path file() {
    return file;
  }

  public Format format() {
    return format;
  }

  public boolean exists() {
    return exists;
  }

  /** The text itself, not a copy. Do not change it. */
  public byte[] bytes() {
    return bytes;
  }

  public String digest() {
    return exists ? hashed().hex() : NO_FILE;
  }

  /** The parsed text; an empty one if the file does not exist. */
  public synchronized Document document() {
    if (document == null && unparseable == null) {
      try {
        document = similar == null ? Document.parse(format, bytes) : similar.parseVersion(bytes);
      } catch (Problem problem) {
        unparseable = problem.in(file);
      } catch (OutOfMemoryError e) {
        unparseable = Problem.tooLarge(file, e);
      }
    }
    if (document == null) {
      throw requireNonNull(unparseable);
    }
    return document;
  }

  /** The map at {@code path}, or absent. Anything else there is a problem that names the file. */
  public Value tableAt(KeyPath path) {
    return keysAt(path).isPresent() ? ask(parsed -> parsed.at(path)) : Value.ABSENT;
  }

  public Value valueAt(KeyPath path) {
    return path.size() == 0 || keysAt(path.parent()).isPresent()
        ? ask(parsed -> parsed.at(path))
        : Value.ABSENT;
  }

  public Optional<Set<String>> keysAt(KeyPath path) {
    return ask(parsed -> parsed.keysAt(path));
  }

  /**
   * The keys of the map at {@code path}; none if there is anything else, or the text does not
   * parse.
   */
  public Set<String> keysOrNone(KeyPath path) {
    try {
      return keysAt(path).orElse(Set.of());
    } catch (Problem notAMap) {
      return Set.of();
    }
  }

  private Digest hashed() {
    synchronized (hashing) {
      if (digest == null) {
        digest = source == null ? Digest.of(bytes) : source.hashed().afterEdit(source.bytes, bytes);
        source = null;
      }
      return digest;
    }
  }

  /** A document reads its values only when asked, and so can still fail. */
  private <T> T ask(Function<Document, T> question) {
    Document parsed = document();
    try {
      return question.apply(parsed);
    } catch (Problem problem) {
      throw problem.in(file);
    } catch (OutOfMemoryError e) {
      throw Problem.tooLarge(file, e);
    }
  }
}

package dev.mcpswap.plan;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.splice.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A config file as it was when read, or as a plan wants it. Parsed and hashed only on demand. */
public final class ConfigSnapshot {
  /** The digest of a file that does not exist. */
  public static final String NO_FILE = "absent";

  private final Path file;
  private final Format format;
  private final byte[] bytes;
  private final boolean exists;
  private @Nullable Document document;

  /** Another version of the text, which spares parsing what the two have in common. */
  private @Nullable Document similar;

  private @Nullable Problem unparseable;
  private @Nullable String digest;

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
    ConfigSnapshot next = of(file, format, edited.bytes());
    next.document = edited;
    return next;
  }

  /** An earlier version of this file. */
  ConfigSnapshot withText(byte[] earlier) {
    ConfigSnapshot version = of(file, format, earlier);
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
    if (digest == null) {
      digest = exists ? Digests.of(bytes) : NO_FILE;
    }
    return digest;
  }

  /** Works out the digests of this and of a text much like it, which is faster than one by one. */
  void digestTogetherWith(ConfigSnapshot other) {
    if (exists && other.exists && digest == null && other.digest == null) {
      List<String> both = Digests.ofBoth(bytes, other.bytes);
      digest = both.get(0);
      other.digest = both.get(1);
    }
  }

  /** The parsed text; an empty one if the file does not exist. */
  public Document document() {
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

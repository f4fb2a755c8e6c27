package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Digest;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads config files, each once: a snapshot is kept for as long as the file's bytes match it. */
public final class ConfigCache {
  private static final int LARGE = 1 << 20;

  private final Map<Path, ConfigSnapshot> snapshots = new HashMap<>();
  private boolean hashesAhead;

  /**
   * For a run that writes: a second core loads the hash, and hashes each large file that is read.
   */
  public void hashAhead() {
    hashesAhead = true;
    DaemonThread.start(() -> Digest.of(new byte[0]));
  }

  /** Has a second core parse {@code configs}. Large ones wait, so as not to compete for memory. */
  public static void parseAhead(List<ConfigSnapshot> configs) {
    DaemonThread.start(
        () -> {
          for (ConfigSnapshot config : configs) {
            if (config.bytes().length <= LARGE) {
              // This keeps any error for whoever needs the file.
              config.keysOrNone(KeyPath.ROOT);
            }
          }
        });
  }

  /** The file at {@code path} as it was when this run first asked for it, or last wrote it. */
  public ConfigSnapshot read(Path path, Format format) {
    Path file = FileContents.realPath(path);
    ConfigSnapshot known = snapshots.get(file);
    if (known != null && (known.format() == format || known.format() == Format.JSON)) {
      return known;
    }
    try {
      ConfigSnapshot snapshot = load(file, format);
      snapshots.put(file, snapshot);
      if (hashesAhead && snapshot.bytes().length > LARGE) {
        DaemonThread.start(snapshot::digest);
      }
      return snapshot;
    } catch (OutOfMemoryError e) {
      throw Problem.tooLarge(file, e);
    }
  }

  /** The file as it is now. */
  ConfigSnapshot reread(Path path, Format format) throws IOException {
    ConfigSnapshot known = snapshots.get(FileContents.realPath(path));
    if (known != null && !isCurrent(path, known)) {
      snapshots.remove(known.file());
    }
    return read(path, format);
  }

  /** Reads {@code file} past the cache. */
  static ConfigSnapshot load(Path file, Format format) {
    return FileContents.read(file, Document.maxBytes(format))
        .map(bytes -> ConfigSnapshot.of(file, format, bytes))
        .orElseGet(() -> ConfigSnapshot.absent(file, format));
  }

  void remember(ConfigSnapshot written) {
    snapshots.put(written.file(), written);
  }

  /** Whether {@code path} still leads to the same file, and that still holds the same bytes. */
  static boolean isCurrent(Path path, ConfigSnapshot snapshot) throws IOException {
    return FileContents.realPath(path).equals(snapshot.file())
        && (snapshot.exists()
            ? FileContents.holds(snapshot.file(), snapshot.bytes())
            : !Files.exists(snapshot.file()));
  }
}

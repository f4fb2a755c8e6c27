package dev.mcpswap.relay.log;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The relays' logs: files of JSON lines that only their owner can read. Each has one writer, and
 * the oldest go first.
 */
public record LogFolder(Path stateFolder) {
  static final long MAX_FILE_BYTES = 4 << 20;
  static final Duration MAX_AGE = Duration.ofDays(7);

  private static final long MAX_TOTAL_BYTES = 32 << 20;
  private static final int MAX_FILES = 500;
  private static final String ENDING = ".jsonl";

  List<Path> files() {
    return FileContents.list(folder()).stream()
        .filter(file -> file.toString().endsWith(ENDING))
        .toList();
  }

  /** Makes room for a new file, and creates it. */
  Path newFile() throws IOException {
    PrivateFiles.createFolder(folder());
    prune();
    return Files.createTempFile(
        folder(), System.currentTimeMillis() + "-", ENDING, PrivateFiles.attributes(folder()));
  }

  void prune() throws IOException {
    Map<Path, Long> modified = new HashMap<>();
    files().forEach(file -> modified.put(file, FileContents.modified(file)));
    List<Path> newestFirst = new ArrayList<>(modified.keySet());
    newestFirst.sort(Comparator.comparingLong(file -> -modified.getOrDefault(file, 0L)));
    long oldest = System.currentTimeMillis() - MAX_AGE.toMillis();
    long total = MAX_FILE_BYTES;
    int count = 0;
    for (Path file : newestFirst) {
      total += file.toFile().length();
      if (total > MAX_TOTAL_BYTES
          || ++count > MAX_FILES
          || modified.getOrDefault(file, 0L) < oldest) {
        Files.deleteIfExists(file);
      }
    }
  }

  private Path folder() {
    return stateFolder.resolve("logs");
  }
}

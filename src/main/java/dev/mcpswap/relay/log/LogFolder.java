package dev.mcpswap.relay.log;

import dev.mcpswap.checkout.watch.LastFailure;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.config.store.RecordedWatches;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.PrivateFiles;
import dev.mcpswap.splice.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The relays' logs: files of JSON lines that only their owner can read. Each has one writer, and
 * the oldest go first. An entry has logs only for as long as it is watched.
 */
public record LogFolder(Path stateFile) {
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

  /** Deletes the logs of entries that are no longer watched. */
  public void deleteUnwatched() throws IOException {
    Predicate<Value> isWanted = wantedRecords();
    for (Path file : FileContents.list(folder())) {
      if (firstRecord(file).filter(isWanted.negate()).isPresent()) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** Keeps {@code record} as its entry's {@link LastFailure}. */
  void keepFailure(Value record, Instant time) throws IOException {
    if (wantedRecords().test(record)) {
      PrivateFiles.createFolder(folder());
      Path draft =
          Files.createTempFile(
              folder(), "draft-", LastFailure.ENDING, PrivateFiles.attributes(folder()));
      Files.writeString(
          draft, Json.compact(record.with("epochMillis", Value.of(time.toEpochMilli()))));
      Files.move(
          draft,
          LastFailure.file(WatchPlan.Subject.of(record), stateFile),
          StandardCopyOption.ATOMIC_MOVE);
    }
  }

  void dropFailures(WatchPlan.Subject whose) throws IOException {
    for (Path file : LastFailure.filesOfServer(whose, stateFile)) {
      Files.deleteIfExists(file);
    }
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

  /** Tells the records of the entries that are watched at this moment. */
  Predicate<Value> wantedRecords() {
    try {
      List<WatchPlan.Subject> watched =
          RecordedWatches.in(stateFile).stream().map(WatchPlan.Subject::of).toList();
      return record -> watched.stream().anyMatch(WatchPlan.Subject.of(record)::isSameEntry);
    } catch (Problem unreadable) {
      // No swap can be reverted until the state file is repaired.
      return record -> true;
    }
  }

  /** All records of a file are of one entry. */
  private static Optional<Value> firstRecord(Path file) {
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      return Optional.ofNullable(lines.readLine()).map(Json::parse);
    } catch (IOException | Problem stillBeingWritten) {
      return Optional.empty();
    }
  }

  private Path folder() {
    return LastFailure.logFolder(stateFile);
  }
}

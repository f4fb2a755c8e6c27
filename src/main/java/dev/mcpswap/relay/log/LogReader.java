package dev.mcpswap.relay.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads the records of all relays, and each only once however often it is asked. */
public final class LogReader {
  private final LogFolder folder;
  private final Predicate<WatchPlan.Subject> wanted;
  private final Map<Path, Long> offsets = new HashMap<>();

  public LogReader(LogFolder folder, Predicate<WatchPlan.Subject> wanted) {
    this.folder = folder;
    this.wanted = wanted;
    try {
      folder.prune();
    } catch (IOException readOnly) {
      // What is too old is then only left out.
    }
  }

  /** What has been recorded since the last call, the oldest first. */
  public List<Value> next() {
    List<Path> files = folder.files();
    offsets.keySet().retainAll(files);
    Instant oldest = Instant.now().minus(LogFolder.MAX_AGE);
    Map<Instant, List<Value>> byTime = new TreeMap<>();
    for (Path file : files) {
      for (String line : newLines(file)) {
        try {
          Value record = Json.parse(line);
          Instant time = Instant.parse(record.get("time").string().orElse(""));
          if (time.isAfter(oldest) && wanted.test(WatchPlan.Subject.of(record))) {
            byTime.computeIfAbsent(time, any -> new ArrayList<>()).add(record);
          }
        } catch (Problem | DateTimeParseException damaged) {
          // A full disk leaves half a line.
        }
      }
    }
    return byTime.values().stream().flatMap(List::stream).toList();
  }

  /** A line without its end is still being written, and is left for the next time. */
  private List<String> newLines(Path file) {
    long offset = offsets.getOrDefault(file, 0L);
    if (file.toFile().length() <= offset) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      byte[] bytes = in.readAllBytes();
      int end = bytes.length;
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      offsets.put(file, offset + end);
      return new String(bytes, 0, end, UTF_8).lines().toList();
    } catch (NoSuchFileException pruned) {
      return List.of();
    } catch (IOException e) {
      throw Problem.of("cannot read " + file, e);
    }
  }
}

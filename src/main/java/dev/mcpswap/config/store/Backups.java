package dev.mcpswap.config.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Digest;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.LostEntries;
import dev.mcpswap.config.store.disk.AtomicFileWrite;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The folder of plain copies: each ledger's baseline, those that have served and are kept for a
 * while, entries that lost something of the user's, and a rescue copy during a write in place.
 */
public final class Backups {
  private static final String RESCUE = ".rescue";
  private static final String EXPIRING = ".expiring.bak";
  private static final Duration KEPT_FOR = Duration.ofDays(30);
  private static final int KEPT_OF_EACH_FILE = 3;

  private final Disk disk;
  private final Path folder;

  Backups(Disk disk, Path folder) {
    this.disk = disk;
    this.folder = folder;
  }

  public Path folder() {
    return folder;
  }

  public Path fileOf(Ledger ledger) {
    return folder.resolve(ledger.backup());
  }

  /** The baseline's bytes, if they can be had. A revert does not depend on them (rule 5). */
  public Optional<byte[]> read(Ledger ledger) {
    try {
      return ledger.backup().isEmpty()
          ? Optional.empty()
          : FileContents.read(fileOf(ledger), Document.maxBytes(ledger.format()));
    } catch (Problem unreadable) {
      return Optional.empty();
    }
  }

  /** The copies of {@code config} that interrupted writes in place have left. */
  public List<Path> rescuesOf(Path config) {
    return FileContents.list(folder).stream()
        .filter(file -> file.toString().endsWith(RESCUE))
        .filter(file -> file.getFileName().toString().startsWith(Ledger.backupStem(config)))
        .toList();
  }

  /** Saves {@code config} if it is the ledger's baseline. */
  void saveBaseline(Ledger ledger, ConfigSnapshot config) throws IOException {
    if (ledger.hasBackup()
        && ledger.baseline().equals(config.digest())
        && !FileContents.holds(fileOf(ledger), config.bytes())) {
      save(fileOf(ledger), config.bytes());
    }
  }

  /** Where an entry is kept from which a write took something that mcpswap had not written. */
  public Path copyOf(Path config, Value entry) {
    String digest = Digest.of(Json.compact(entry).getBytes(UTF_8)).hex();
    return folder.resolve(Ledger.backupStem(config) + digest.substring(0, 12) + ".entry.json");
  }

  void saveEntry(Path config, Value entry) throws IOException {
    save(copyOf(config, entry), (Json.pretty(entry) + "\n").getBytes(UTF_8));
  }

  /** The entries that the ledger's backup holds and {@code config} does not. */
  public List<KeyPath> lostEntries(Ledger ledger, ConfigSnapshot config) {
    return read(ledger)
        .map(bytes -> ConfigSnapshot.of(fileOf(ledger), ledger.format(), bytes))
        .map(backup -> LostEntries.between(backup, config, ledger))
        .orElse(List.of());
  }

  /** When a backup that has served goes at the latest; empty if it is not one that expires. */
  public Optional<Instant> expiryOf(Path file) {
    return file.toString().endsWith(EXPIRING)
        ? Optional.of(Instant.ofEpochMilli(FileContents.modified(file)).plus(KEPT_FOR))
        : Optional.empty();
  }

  /**
   * Lets go of a ledger's backup. It is deleted only if {@code config} has its very bytes. If it is
   * the last copy of an entry it stays for good, and otherwise until it expires.
   */
  void release(Ledger ledger, ConfigSnapshot config) throws IOException {
    Path backup = fileOf(ledger);
    if (config.digest().equals(ledger.baseline())) {
      disk.delete(backup);
    } else if (Files.exists(backup) && lostEntries(ledger, config).isEmpty()) {
      disk.touch(backup);
      disk.rename(backup, folder.resolve(ledger.backup().replaceFirst("\\.bak$", EXPIRING)));
      expire();
    }
  }

  /** Deletes the expiring backups that are too old, or have enough newer ones of their config. */
  void expire() throws IOException {
    List<Path> newestFirst = new ArrayList<>(FileContents.list(folder));
    newestFirst.removeIf(file -> expiryOf(file).isEmpty());
    newestFirst.sort(Comparator.comparing((Path file) -> expiryOf(file).orElseThrow()).reversed());
    Map<String, Integer> counts = new HashMap<>();
    for (Path file : newestFirst) {
      String config = file.getFileName().toString().replace(EXPIRING, "").replaceFirst("\\w+$", "");
      if (counts.merge(config, 1, Integer::sum) > KEPT_OF_EACH_FILE
          || expiryOf(file).orElseThrow().isBefore(Instant.now())) {
        disk.delete(file);
      }
    }
  }

  /** Saves the current text under a name that says which text is about to replace it. */
  Path saveRescue(ConfigSnapshot current, ConfigSnapshot next) throws IOException {
    sweepRescues(current.file(), current.format());
    Path rescue = rescueFor(next);
    save(rescue, current.bytes());
    return rescue;
  }

  /** Deletes the rescue copies of writes that either never began or were completed. */
  void sweepRescues(Path file, Format format) throws IOException {
    for (Path rescue : rescuesOf(file)) {
      ConfigSnapshot config = ConfigCache.load(file, format);
      if (config.exists()
          && (rescue.equals(rescueFor(config)) || FileContents.holds(rescue, config.bytes()))) {
        disk.sync(file);
        disk.delete(rescue);
      }
    }
  }

  private Path rescueFor(ConfigSnapshot next) {
    return folder.resolve(Ledger.backupStem(next.file()) + next.digest().substring(0, 12) + RESCUE);
  }

  private void save(Path file, byte[] bytes) throws IOException {
    if (!Files.isDirectory(folder)) {
      disk.createFolder(folder);
      disk.sync(AtomicFileWrite.folderOf(folder));
    }
    AtomicFileWrite.save(disk, file, bytes);
  }
}

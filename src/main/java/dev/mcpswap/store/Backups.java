package dev.mcpswap.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Format;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Snapshot;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The folder of plain copies: each ledger's baseline, and a rescue copy during a write in place.
 */
public final class Backups {
  private static final String RESCUE = ".rescue";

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
      return ledger.hasBackup()
          ? FileContents.read(fileOf(ledger), Document.maxBytes(ledger.format()))
          : Optional.empty();
    } catch (Problem unreadable) {
      return Optional.empty();
    }
  }

  /** The copies of {@code config} that interrupted writes in place have left. */
  public List<Path> rescuesOf(Path config) {
    return FileContents.list(folder).stream()
        .filter(file -> file.getFileName().toString().startsWith(Ledger.backupStem(config)))
        .filter(file -> file.toString().endsWith(RESCUE))
        .toList();
  }

  /** Saves {@code config} if it is the ledger's baseline. */
  void saveBaseline(Ledger ledger, Snapshot config) throws IOException {
    if (ledger.hasBackup()
        && ledger.baseline().equals(config.digest())
        && !FileContents.holds(fileOf(ledger), config.bytes())) {
      save(fileOf(ledger), config.bytes());
    }
  }

  /** Where an entry is kept that a revert removed with more in it than mcpswap had written. */
  public Path copyOf(Path config, Value entry) {
    String digest = Snapshot.digestOf(Json.compact(entry).getBytes(UTF_8));
    return folder.resolve(Ledger.backupStem(config) + digest.substring(0, 12) + ".entry.json");
  }

  void saveEntry(Path config, Value entry) throws IOException {
    save(copyOf(config, entry), (Json.pretty(entry) + "\n").getBytes(UTF_8));
  }

  /** Deletes the backup of {@code old} if {@code next} has no swap left, or a newer one. */
  void release(Ledger old, Ledger next) throws IOException {
    boolean superseded = next.hasBackup() && !next.backup().equals(old.backup());
    if (old.hasBackup() && (next.swaps().isEmpty() || superseded)) {
      disk.delete(fileOf(old));
    }
  }

  /** Saves the current text under a name that says which text is about to replace it. */
  Path saveRescue(Snapshot current, Snapshot next) throws IOException {
    sweepRescues(current.file(), current.format());
    Path rescue = rescueFor(next);
    save(rescue, current.bytes());
    return rescue;
  }

  /** Deletes the rescue copies of writes that either never began or were completed. */
  void sweepRescues(Path file, Format format) throws IOException {
    for (Path rescue : rescuesOf(file)) {
      Optional<Snapshot> config =
          FileContents.read(file, Document.maxBytes(format))
              .map(bytes -> Snapshot.of(file, format, bytes));
      if (config.isPresent()
          && (rescue.equals(rescueFor(config.get()))
              || FileContents.holds(rescue, config.get().bytes()))) {
        disk.sync(file);
        disk.delete(rescue);
      }
    }
  }

  private Path rescueFor(Snapshot next) {
    return folder.resolve(Ledger.backupStem(next.file()) + next.digest().substring(0, 12) + RESCUE);
  }

  private void save(Path file, byte[] bytes) throws IOException {
    if (!Files.isDirectory(folder)) {
      disk.createFolder(folder);
      disk.sync(Draft.folderOf(folder));
    }
    Draft.save(disk, file, bytes);
  }
}

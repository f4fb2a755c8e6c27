package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.store.disk.AtomicFileWrite;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.config.store.disk.FileIdentity;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.InUse;
import dev.mcpswap.host.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Puts a new text into a config file, and keeps the file what it was to its owner (rule 7). */
record ConfigWriter(Disk disk, Backups backups) {
  /** Throws if the user has made the file read-only, or cannot create it. */
  static void checkWritable(ConfigSnapshot config) throws IOException {
    Path file = config.file();
    if (config.exists()) {
      if (FileIdentity.isReadOnly(file)) {
        throw new ReadOnlyConfig(file + " is read-only");
      }
    } else {
      Path folder = FileContents.upwards(file).get(missingFolders(file).size() + 1);
      if (!Files.isWritable(folder)) {
        throw new ReadOnlyConfig(file + " cannot be created: " + folder + " is read-only");
      }
    }
  }

  /** The folders that have to be created for {@code file}, the deepest first. */
  static List<Path> missingFolders(Path file) {
    return FileContents.upwards(AtomicFileWrite.folderOf(file)).stream()
        .takeWhile(folder -> !Files.exists(folder))
        .toList();
  }

  /** Replaces {@code current} with {@code next}; false if {@code path} no longer holds it. */
  boolean replace(Path path, ConfigSnapshot current, ConfigSnapshot next) throws IOException {
    Path file = current.file();
    if (!next.exists()) {
      return delete(path, current);
    }
    if (current.exists()
        && (!Files.isWritable(AtomicFileWrite.folderOf(file))
            || FileIdentity.mustStay(file, disk))) {
      return overwrite(path, current, next);
    }
    createFolders(file);
    try (AtomicFileWrite draft = new AtomicFileWrite(disk, file)) {
      if (draft.write(next.bytes(), current.exists())) {
        // Whoever has the file open may be writing to it, so each try compares again.
        return InUse.retrying(
            file,
            () -> {
              boolean unchanged = ConfigCache.isCurrent(path, current);
              if (unchanged) {
                draft.publish();
              }
              return unchanged;
            });
      }
    } catch (FileSystemException e) {
      // Only a failed rename shows that the file is a mount point. The JDK gives no error number.
      if (!current.exists() || !String.valueOf(e.getReason()).matches("(?i).*(busy|cross-).*")) {
        throw e;
      }
    }
    return overwrite(path, current, next);
  }

  private boolean delete(Path path, ConfigSnapshot current) throws IOException {
    if (!ConfigCache.isCurrent(path, current)) {
      return false;
    }
    disk.delete(current.file());
    disk.sync(AtomicFileWrite.folderOf(current.file()));
    return true;
  }

  private void createFolders(Path file) throws IOException {
    List<Path> missing = missingFolders(file);
    if (!missing.isEmpty() && PrivateFiles.hasModes(file)) {
      disk.createFolder(missing.get(0));
    } else if (!missing.isEmpty()) {
      // On Windows an agent's folder inherits its ACL, as it would if the agent had made it.
      Files.createDirectories(missing.get(0));
    }
    for (Path folder : missing) {
      disk.sync(AtomicFileWrite.folderOf(folder));
    }
  }

  private boolean overwrite(Path path, ConfigSnapshot current, ConfigSnapshot next)
      throws IOException {
    Path file = current.file();
    if (!PrivateFiles.hasModes(file)) {
      // Waits for others to close it now, and not between the comparison and the write.
      InUse.retrying(file, () -> FileChannel.open(file, StandardOpenOption.WRITE)).close();
    }
    Path rescue = backups.saveRescue(current, next);
    boolean unchanged = ConfigCache.isCurrent(path, current);
    if (unchanged) {
      try {
        disk.overwrite(file, next.bytes());
        disk.sync(file);
      } catch (IOException e) {
        // The old text fits into the blocks that the file already has, even on a full disk.
        disk.overwrite(file, current.bytes());
        disk.sync(file);
        disk.delete(rescue);
        throw e;
      }
    }
    disk.delete(rescue);
    return unchanged;
  }
}

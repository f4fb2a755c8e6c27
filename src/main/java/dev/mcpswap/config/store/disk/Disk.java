package dev.mcpswap.config.store.disk;

import java.io.IOException;
import java.nio.file.Path;

/** Every operation by which the store changes a file system; tests make each of them fail. */
public interface Disk {
  Disk REAL = new RealDisk();

  /** Creates a file that only its owner can read, and fills it. */
  void create(Path file, byte[] bytes) throws IOException;

  /**
   * Creates and fills a file that has the owner, group, mode, ACL and extended attributes of {@code
   * model}; false if that is not allowed.
   */
  boolean createLike(Path model, Path file, byte[] bytes) throws IOException;

  /** Replaces the bytes of an existing file without replacing the file. */
  void overwrite(Path file, byte[] bytes) throws IOException;

  /** Waits until a file, or the names in a folder, are on the device. */
  void sync(Path path) throws IOException;

  void rename(Path from, Path to) throws IOException;

  /** Sets a file's time of last change to now. */
  void touch(Path file) throws IOException;

  /** Deletes a file or an empty folder, if it is there. */
  void delete(Path path) throws IOException;

  /** Creates a folder that only its owner can enter, if it is not there. */
  void createFolder(Path folder) throws IOException;
}

package dev.mcpswap.config.store.disk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.InUse;
import dev.mcpswap.host.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The file system itself. */
final class RealDisk implements Disk {

  @Override
  public void create(Path file, byte[] bytes) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, Set.of(CREATE_NEW, WRITE), PrivateFiles.attributes(file))) {
      write(channel, bytes);
    }
  }

  @Override
  public boolean createLike(Path model, Path file, byte[] bytes) throws IOException {
    if (!PrivateFiles.hasModes(file)) {
      create(file, bytes);
      return FileIdentity.isAlike(model, file);
    }
    // Java reaches an ACL and most attributes only by copying a file. A copy gets its mode before
    // its group and its ACL, so it is made where nobody else can open it.
    Path hidden = file.resolveSibling("." + file.getFileName());
    Path copy = hidden.resolve(file.getFileName());
    createFolder(hidden);
    try {
      Files.copy(model, copy, StandardCopyOption.COPY_ATTRIBUTES);
      if (!copyOwnerAndMode(model, copy)) {
        return false;
      }
      try (FileChannel channel =
          FileChannel.open(copy, WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
        write(channel, bytes);
      }
      rename(copy, file);
      return true;
    } finally {
      delete(copy);
      delete(hidden);
    }
  }

  /** A copy goes without these in silence where it may not have them. */
  private static boolean copyOwnerAndMode(Path model, Path file) throws IOException {
    Map<String, Object> wanted = Files.readAttributes(model, "unix:uid,gid,mode");
    Map<String, Object> found = Files.readAttributes(file, "unix:uid,gid,mode");
    try {
      // The mode goes last: before that, it could open the file to the wrong group.
      for (String attribute : List.of("uid", "gid", "mode")) {
        if (!Objects.equals(wanted.get(attribute), found.get(attribute))) {
          Files.setAttribute(file, "unix:" + attribute, wanted.get(attribute));
        }
      }
      return true;
    } catch (FileSystemException notPermitted) {
      return false;
    }
  }

  @Override
  public void overwrite(Path file, byte[] bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      // Blanks cover the old tail until it is cut off, so the text parses in between too.
      byte[] padded = Arrays.copyOf(bytes, (int) Math.max(bytes.length, channel.size()));
      Arrays.fill(padded, bytes.length, padded.length, (byte) ' ');
      write(channel, padded);
      channel.truncate(bytes.length);
    }
  }

  @Override
  public void sync(Path path) throws IOException {
    // Windows cannot open a folder, and only flushes a file that is open for writing.
    boolean posix = PrivateFiles.hasModes(path);
    if (!posix && Files.isDirectory(path)) {
      return;
    }
    try (FileChannel channel =
        InUse.retrying(path, () -> FileChannel.open(path, posix ? READ : WRITE))) {
      channel.force(true);
    }
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void touch(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
  }

  @Override
  public void delete(Path path) throws IOException {
    InUse.retrying(path, () -> Files.deleteIfExists(path));
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    PrivateFiles.createFolder(folder);
  }

  private static void write(FileChannel channel, byte[] bytes) throws IOException {
    int at = 0;
    while (at < bytes.length) {
      at +=
          channel.write(
              ByteBuffer.wrap(bytes, at, Math.min(FileContents.CHUNK, bytes.length - at)));
    }
  }
}

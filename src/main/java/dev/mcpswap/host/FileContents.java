package dev.mcpswap.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads files that may be huge, missing, or not files at all. */
public final class FileContents {
  /** The JDK stages each read and write in a native buffer of its full size, so keep them small. */
  public static final int CHUNK = 256 * 1024;

  private static final int MAX_LINKS = 40;

  private FileContents() {}

  /** The file's bytes; empty if there is no such file. */
  public static Optional<byte[]> read(Path file, long maxBytes) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        String kind = attributes.isDirectory() ? "a folder" : "a pipe, socket or device";
        throw new Problem(file + " is " + kind + ", not a regular file; move it out of the way");
      }
      if (attributes.size() > maxBytes) {
        throw new Problem(
            file + " is over the limit of " + (maxBytes >> 20) + " MiB; make it smaller first");
      }
      return Optional.of(InUse.retrying(file, () -> readAll(file, (int) attributes.size())));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Problem.of("cannot read " + file, e);
    }
  }

  /** The text of a small file that only serves as a hint; empty if it cannot be had. */
  public static String readOrEmpty(Path file) {
    try {
      return new String(read(file, 16 << 20).orElse(new byte[0]), UTF_8);
    } catch (Problem unreadable) {
      return "";
    }
  }

  /** Whether the file can be read, and starts with {@code prefix}. */
  public static boolean startsWith(Path file, String prefix) {
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      return new String(in.readNBytes(prefix.length()), UTF_8).equals(prefix);
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Whether the file holds exactly {@code expected}, found without a second copy in memory. */
  public static boolean holds(Path file, byte[] expected) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = InUse.retrying(file, () -> Files.newInputStream(file))) {
      byte[] chunk = new byte[Math.min(CHUNK, expected.length + 1)];
      int at = 0;
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        if (count > expected.length - at
            || !Arrays.equals(chunk, 0, count, expected, at, at + count)) {
          return false;
        }
        at += count;
      }
      return at == expected.length;
    }
  }

  /** Where {@code path} leads through every link, whether or not a file is there yet. */
  public static Path realPath(Path path) {
    try {
      Path real = follow(path, 0);
      if (Undecodable.isIn(real.toString())) {
        throw new Problem(Undecodable.message("the name that " + path + " leads to"));
      }
      return real;
    } catch (IOException e) {
      throw Problem.of("cannot follow " + path, e);
    }
  }

  /** Whether it is a symbolic link, or on Windows a junction, which Java takes for a folder. */
  public static boolean isLink(Path path) {
    try {
      BasicFileAttributes own =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return own.isSymbolicLink() || (own.isDirectory() && own.isOther());
    } catch (IOException gone) {
      return false;
    }
  }

  /** When the file was last changed, in milliseconds from 1970; 0 if that cannot be told. */
  public static long modified(Path file) {
    try {
      return Files.getLastModifiedTime(file).toMillis();
    } catch (IOException gone) {
      return 0;
    }
  }

  /** What a folder holds, sorted; nothing if it cannot be listed. */
  public static List<Path> list(Path folder) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      children.forEach(found::add);
    } catch (IOException e) {
      return List.of();
    }
    Collections.sort(found);
    return found;
  }

  /** A folder and then each of its parents. */
  public static List<Path> upwards(Path folder) {
    List<Path> folders = new ArrayList<>();
    for (Path each = folder; each != null; each = each.getParent()) {
      folders.add(each);
    }
    return folders;
  }

  private static Path follow(Path path, int links) throws IOException {
    if (links > MAX_LINKS) {
      throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
    }
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath();
    }
    Path here = follow(parent, links).resolve(path.getFileName()).normalize();
    return Files.isSymbolicLink(here)
        ? follow(here.resolveSibling(Files.readSymbolicLink(here)), links + 1)
        : here;
  }

  /** A file that is being rewritten in place may come out short; writers compare again. */
  private static byte[] readAll(Path file, int size) throws IOException {
    byte[] bytes = new byte[size];
    try (InputStream in = Files.newInputStream(file)) {
      int at = 0;
      while (at < size) {
        int count = in.read(bytes, at, Math.min(CHUNK, size - at));
        if (count < 0) {
          return Arrays.copyOf(bytes, at);
        }
        at += count;
      }
      return bytes;
    }
  }
}

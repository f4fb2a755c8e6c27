package dev.mcpswap.checkout.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.host.FileContents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;

/**
 * How a file or a folder stood when it was looked at.
 *
 * @param modified in nanoseconds from 1970
 * @param content a checksum of a file's bytes, or of the names in a folder
 * @param settled false if it was so new that another change could leave its time as it is
 */
public record FileStamp(long size, long modified, long content, boolean settled) {
  static final FileStamp MISSING = new FileStamp(-1, 0, 0, true);

  /** Differs from every other. */
  static final FileStamp UNKNOWN = new FileStamp(-2, 0, 0, true);

  /** A larger file is data, and is known by its time alone. */
  private static final long MAX_READ_BYTES = 4 << 20;

  private static final long SECOND = 1_000_000_000;

  /** How {@code path} stands now: this very stamp if nothing has changed. Reads only if it must. */
  FileStamp renewed(Path path) {
    try {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      long time = now.lastModifiedTime().to(TimeUnit.NANOSECONDS);
      if (settled && size == now.size() && modified == time) {
        return this;
      }
      // Some file systems count in steps of two seconds, and the others in ticks of the kernel.
      long step = time % SECOND == 0 ? 2 * SECOND : SECOND / 25;
      boolean old = Math.abs(System.currentTimeMillis() * 1_000_000 - time) > step;
      return new FileStamp(now.size(), time, content(path, now, time), old);
    } catch (IOException gone) {
      return MISSING;
    }
  }

  boolean hasSameContent(FileStamp other) {
    return size == other.size && content == other.content;
  }

  /** Whether it was not even written again. */
  boolean isUntouched(FileStamp other) {
    return hasSameContent(other) && modified == other.modified;
  }

  private static long content(Path path, BasicFileAttributes attributes, long time)
      throws IOException {
    CRC32C sum = new CRC32C();
    if (attributes.isDirectory()) {
      FileContents.list(path).forEach(child -> sum.update((child + "\0").getBytes(UTF_8)));
    } else if (attributes.isRegularFile() && attributes.size() <= MAX_READ_BYTES) {
      sum.update(Files.readAllBytes(path));
    } else {
      return time;
    }
    return sum.getValue();
  }
}

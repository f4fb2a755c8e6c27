package dev.mcpswap.checkout.fetch;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * What mcpswap remembers of a cached checkout. The notes go when the checkout does, and one that
 * cannot be written only costs time or room.
 */
public record CheckoutNotes(Path checkout) {
  private static final String USED = "used";
  private static final String SIZE = "size";

  /** Empty if there is no such note. */
  public String read(String name) {
    return FileContents.readOrEmpty(file(name));
  }

  public void write(String name, String text) {
    try {
      Files.writeString(file(name), text);
    } catch (IOException unwritable) {
      // It is found out anew the next time.
    }
  }

  /** Whether the cache may delete it. If not, it is a swap's or the user's. */
  public boolean expires() {
    return Files.exists(file(USED));
  }

  /** Leaves it to the cache, in which its age counts from now. */
  public void expireFromNow() {
    write(USED, Instant.now().toString());
  }

  public void neverExpire() {
    ScratchFolder.deleteTree(file(USED));
  }

  public Instant lastUse() {
    return Instant.ofEpochMilli(FileContents.modified(file(USED)));
  }

  /** The size of its files. That takes a while to measure, so it is kept until the next build. */
  public long bytes() {
    String size = read(SIZE);
    if (!size.matches("\\d{1,18}")
        || FileContents.modified(file(SIZE)) < FileContents.modified(file(CheckoutChanges.NOTE))) {
      size = String.valueOf(bytesOf(checkout));
      write(SIZE, size);
    }
    return Long.parseLong(size);
  }

  Path file(String name) {
    return checkout.resolve(".git/mcpswap-" + name);
  }

  private static long bytesOf(Path path) {
    if (FileContents.isLink(path)) {
      return 0;
    }
    return Files.isDirectory(path)
        ? FileContents.list(path).stream().mapToLong(CheckoutNotes::bytesOf).sum()
        : path.toFile().length();
  }
}

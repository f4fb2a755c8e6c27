package dev.mcpswap.config.store.disk;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.InUse;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A file's next text, in a temporary file beside it.
 *
 * <p>{@link #write}, then {@link #publish}, then {@link #close}. A reader sees the old text or the
 * new one, never a part; once it is published, the new one survives a power cut.
 */
public final class AtomicFileWrite implements AutoCloseable {
  private static final String MARK = ".mcpswap-";
  private static final String ENDING = ".tmp";

  private final Disk disk;
  private final Path target;
  private final Path temporary;
  private boolean published;

  public AtomicFileWrite(Disk disk, Path target) {
    this.disk = disk;
    this.target = target;
    String unique = Long.toString(System.nanoTime() & Long.MAX_VALUE, 36);
    this.temporary = target.resolveSibling("." + target.getFileName() + MARK + unique + ENDING);
  }

  /** Replaces or creates a file that is mcpswap's own. */
  public static void save(Disk disk, Path target, byte[] bytes) throws IOException {
    try (AtomicFileWrite draft = new AtomicFileWrite(disk, target)) {
      draft.write(bytes, false);
      InUse.retrying(target, draft::publish);
    }
  }

  /** Deletes the drafts that a crash left in {@code folder}, and the folders they were made in. */
  public static void sweep(Disk disk, Path folder) throws IOException {
    for (Path file : FileContents.list(folder)) {
      String name = file.getFileName().toString();
      if (name.startsWith(".") && name.contains(MARK) && name.endsWith(ENDING)) {
        if (!FileContents.isLink(file)) {
          sweep(disk, file);
        }
        disk.delete(file);
      }
    }
  }

  public static Path folderOf(Path file) {
    return requireNonNull(file.getParent());
  }

  /** False if the draft was to be like the target in all but its bytes, and cannot. */
  public boolean write(byte[] bytes, boolean likeTarget) throws IOException {
    if (!likeTarget) {
      disk.create(temporary, bytes);
    } else if (!disk.createLike(target, temporary, bytes)) {
      return false;
    }
    disk.sync(temporary);
    return true;
  }

  /** Puts the draft in the target's place, and returns that. */
  public Path publish() throws IOException {
    disk.rename(temporary, target);
    published = true;
    disk.sync(folderOf(target));
    return target;
  }

  @Override
  public void close() throws IOException {
    if (!published) {
      disk.delete(temporary);
    }
  }
}

package dev.mcpswap.host;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A private temporary folder that is gone after {@link #close}, or after Ctrl-C. */
public final class ScratchFolder implements AutoCloseable {
  private final Path path;
  private final Thread onInterrupt;

  private ScratchFolder(Path path) {
    this.path = path;
    this.onInterrupt = new Thread(() -> deleteTree(path));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public static ScratchFolder create(Host host) {
    boolean windows = host.os() == Os.WINDOWS;
    String given = host.env().getOrDefault(windows ? "TEMP" : "TMPDIR", "");
    if (!given.isEmpty() && !Undecodable.isIn(given) && Files.isDirectory(host.resolve(given))) {
      return in(host.resolve(given));
    }
    return in(windows ? host.cacheFolder() : host.resolve("/tmp"));
  }

  public static ScratchFolder in(Path parent) {
    try {
      Files.createDirectories(parent);
      return new ScratchFolder(Files.createTempDirectory(parent, "mcpswap-").toRealPath());
    } catch (IOException e) {
      throw Problem.of("cannot create a folder in " + parent, e);
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    deleteTree(path);
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException shuttingDown) {
      // The hook finds nothing left to do.
    }
  }

  /** Deletes as much as it can, never through a link, and says whether all is gone. */
  public static boolean deleteTree(Path root) {
    boolean isLink = FileContents.isLink(root);
    if (!isLink && Files.isDirectory(root)) {
      // Go's module cache, for one, takes the write permission off its folders.
      root.toFile().setWritable(true);
      FileContents.list(root).forEach(ScratchFolder::deleteTree);
    } else if (!isLink && !PrivateFiles.hasModes(root)) {
      // Windows deletes no read-only file, and git's objects are.
      root.toFile().setWritable(true);
    }
    return root.toFile().delete() || Files.notExists(root, LinkOption.NOFOLLOW_LINKS);
  }
}

package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.git.GitLayout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/**
 * Lets one process at a time build a repository that is watched. The operating system holds it, so
 * it cannot outlive a crash, and its holder's build has a time limit.
 */
public final class BuildLock {
  private BuildLock() {}

  /** Does {@code work}, under the lock if the repository has ever been watched. */
  public static <T> T ifWatched(Path project, Host host, Progress progress, Supplier<T> work) {
    return Files.exists(file(project, host)) ? holding(project, host, progress, work) : work.get();
  }

  static <T> T holding(Path project, Host host, Progress progress, Supplier<T> work) {
    Path file = file(project, host);
    try {
      Files.createDirectories(file.resolveSibling(""));
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        if (channel.tryLock() == null) {
          progress.note("waiting for another build of " + project);
          channel.lock();
        }
        return work.get();
      }
    } catch (IOException e) {
      throw Problem.of("cannot lock " + file, e);
    }
  }

  private static Path file(Path project, Host host) {
    return BuildFolder.of(GitLayout.root(project).orElse(project), host).resolve(".lock");
  }
}

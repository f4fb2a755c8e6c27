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
 * Lets one process at a time build a repository. The operating system holds it, so it cannot
 * outlive a crash, and its holder's build has a time limit.
 */
final class BuildLock {
  private BuildLock() {}

  static <T> T holding(Path project, Host host, Progress progress, Supplier<T> work) {
    Path file = BuildFolder.of(GitLayout.root(project).orElse(project), host).resolve(".lock");
    FileChannel opened;
    try {
      Files.createDirectories(file.resolveSibling(""));
      opened = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException readOnlyCache) {
      // As in a sandbox that may write to the checkout alone, which can still be built.
      return work.get();
    }
    try (FileChannel channel = opened) {
      if (channel.tryLock() == null) {
        progress.note("waiting for another build of " + project);
        channel.lock();
      }
      return work.get();
    } catch (IOException e) {
      throw Problem.of("cannot lock " + file, e);
    }
  }
}

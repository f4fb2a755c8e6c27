package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.git.GitLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells a file that a build left alone because it is up to date from one that the build does not
 * make. Dates cannot: a build that goes by content rightly skips its work after many an edit. But
 * it does make a missing product again, so a file that looks old is set aside for a second build.
 */
record LeftoverCheck(Path artifact, Path folder, Host host) {

  /** A problem if the artifact is older than the sources, and {@code build} does not make it. */
  void run(Runnable build) {
    // A folder of classes or libraries is the build tool's own, and it keeps that in step.
    Optional<Path> newer =
        Files.isRegularFile(artifact) ? SourceTree.newerThan(artifact, folder) : Optional.empty();
    if (newer.isPresent() && !isBuiltByIncrementalTsc() && isProduct() && !comesBack(build)) {
      throw new Problem(
          artifact
              + " is older than "
              + newer.get()
              + ", and the build does not make it. Delete it if it is left over, or set `build` in "
              + ProjectSettings.FILE
              + " to the command that makes it; --no-build takes it as it is");
    }
  }

  /** A file that is written by hand, such as a shim that imports the build, is never old. */
  private boolean isProduct() {
    if (!artifact.startsWith(folder)) {
      return true;
    }
    return Git.around(folder, host)
        .map(git -> git.ignores(folder, artifact))
        .orElseGet(() -> SourceTree.isAmongProducts(folder, artifact));
  }

  /** That compiler believes its own record, and does not notice a missing product. */
  private boolean isBuiltByIncrementalTsc() {
    return Stream.concat(
            FileContents.upwards(artifact).stream().filter(each -> each.startsWith(folder)),
            GitLayout.upToRoot(folder).stream())
        .flatMap(each -> FileContents.list(each).stream())
        .anyMatch(
            file ->
                file.toString().endsWith(".tsbuildinfo")
                    || (file.getFileName().toString().matches("(package|tsconfig.*)\\.json")
                        && FileContents.readOrEmpty(file).contains("tsBuildInfoFile")));
  }

  private boolean comesBack(Runnable build) {
    Path aside = artifact.resolveSibling(artifact.getFileName() + ".mcpswap-aside");
    Thread onInterrupt = new Thread(() -> putBack(aside));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      Files.move(artifact, aside, StandardCopyOption.REPLACE_EXISTING);
      build.run();
      return Files.exists(artifact);
    } catch (IOException e) {
      throw Problem.of("cannot check that the build makes " + artifact, e);
    } finally {
      putBack(aside);
      try {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
      } catch (IllegalStateException interrupted) {
        // The hook finds nothing left to do.
      }
    }
  }

  private synchronized void putBack(Path aside) {
    try {
      if (Files.exists(artifact)) {
        Files.deleteIfExists(aside);
      } else if (Files.exists(aside, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(aside, artifact);
      }
    } catch (IOException e) {
      throw Problem.of("cannot put back " + aside, e);
    }
  }
}

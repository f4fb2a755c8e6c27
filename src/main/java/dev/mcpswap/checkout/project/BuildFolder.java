package dev.mcpswap.checkout.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.UUID;

/** Where mcpswap keeps its own files about a project's build. */
public final class BuildFolder {
  private BuildFolder() {}

  /** A working tree has no place for them. A cached checkout takes them along when it goes. */
  public static Path of(Path project, Host host) {
    return project.startsWith(FileContents.realPath(host.cacheFolder()))
        ? project.resolve(".mcpswap-build")
        : host.cacheFolder()
            .resolve("builds")
            .resolve(UUID.nameUUIDFromBytes(project.toString().getBytes(UTF_8)).toString());
  }
}

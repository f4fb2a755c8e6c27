package dev.mcpswap.checkout.project;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The packages that the user has linked into {@code node_modules}, as with {@code npm link}. No
 * manifest knows of them, so an install would put the published ones in their place.
 *
 * @param targets where each link leads
 */
public record LinkedPackages(Map<Path, Path> targets) {
  private static final String PACKAGES = "node_modules";
  private static final int MEMBER_DEPTH = 4;

  /**
   * Those of {@code root} and of all its members. Finding these takes a walk through the checkout.
   */
  public static LinkedPackages in(Path root) {
    return of(SourceTree.folders(root, MEMBER_DEPTH), root);
  }

  /**
   * Those of {@code folders}. An installer's own links lead to a member of the workspace at {@code
   * root}, or into a store of packages.
   */
  public static LinkedPackages of(List<Path> folders, Path root) {
    Path realRoot = FileContents.realPath(root);
    Map<Path, Path> targets = new TreeMap<>();
    folders.stream()
        .flatMap(folder -> FileContents.list(folder.resolve(PACKAGES)).stream())
        .flatMap(path -> isGroup(path) ? FileContents.list(path).stream() : Stream.of(path))
        .filter(path -> FileContents.isLink(path) && Files.exists(path))
        .forEach(link -> targets.put(link, FileContents.realPath(link)));
    targets.values().removeIf(target -> target.startsWith(realRoot));
    targets.values().removeIf(target -> PathText.of(target).contains("/" + PACKAGES + "/"));
    return new LinkedPackages(targets);
  }

  private static boolean isGroup(Path path) {
    return path.endsWith(".bin") || path.getFileName().toString().startsWith("@");
  }

  /** These, if they are of {@code root} itself, as arguments of {@code npm install}. */
  public List<String> asNpmArguments(Path root) {
    Path packages = root.resolve(PACKAGES);
    return targets.entrySet().stream()
        .filter(link -> Files.isDirectory(link.getValue()))
        .map(link -> PathText.of(packages.relativize(link.getKey())) + "@file:" + link.getValue())
        .toList();
  }

  /** Makes again each link that an install has removed or replaced. */
  public void restore() {
    targets.forEach(LinkedPackages::relink);
  }

  private static void relink(Path link, Path target) {
    try {
      if (!FileContents.realPath(link).equals(target)) {
        ScratchFolder.deleteTree(link);
        Files.createDirectories(link.resolveSibling(""));
        Files.createSymbolicLink(link, target);
      }
    } catch (IOException e) {
      throw Problem.of(
          "the install replaced your link " + link + ", so link it to " + target + " again", e);
    }
  }
}

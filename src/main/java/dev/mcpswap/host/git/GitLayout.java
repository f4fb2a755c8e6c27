package dev.mcpswap.host.git;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds a repository's roots from git's own files, which is much faster than starting git. */
public final class GitLayout {
  private static final String BRANCH = "ref: refs/heads/";

  private GitLayout() {}

  /** The root of the working tree that holds {@code folder}. */
  public static Optional<Path> root(Path folder) {
    return FileContents.upwards(folder).stream()
        .filter(each -> Files.isRegularFile(each.resolve(".git")) || hasGitFolder(each))
        .findFirst();
  }

  /** The place of {@code folder} in its repository; empty at the root. */
  public static Path subfolder(Path folder) {
    return root(folder).orElse(folder).relativize(folder);
  }

  /** {@code folder} and its parents up to the root of its working tree, if it is in one. */
  public static List<Path> upToRoot(Path folder) {
    List<Path> all = FileContents.upwards(folder);
    return root(folder).map(root -> all.subList(0, all.indexOf(root) + 1)).orElse(all);
  }

  /** The first of {@link #upToRoot} that is {@code wanted}; else {@code folder} itself. */
  public static Path nearest(Path folder, Predicate<Path> wanted) {
    return upToRoot(folder).stream().filter(wanted).findFirst().orElse(folder);
  }

  /**
   * The root of the main working tree, also from a linked one; the bare repository if there is no
   * main tree; {@code folder} itself outside git. A submodule is its own root.
   */
  public static Path mainRoot(Path folder) {
    Path root = root(folder).orElse(folder);
    if (hasGitFolder(root)) {
      return root;
    }
    Path gitFolder = gitFolder(root);
    String common = FileContents.readOrEmpty(gitFolder.resolve("commondir")).strip();
    if (common.isEmpty()) {
      return root;
    }
    Path shared = FileContents.realPath(gitFolder.resolve(common));
    return shared.endsWith(".git") ? requireNonNull(shared.getParent()) : shared;
  }

  /**
   * The branch that is checked out around {@code folder}; empty outside git, and at a bare commit.
   */
  public static Optional<String> branch(Path folder) {
    String head =
        root(folder)
            .map(root -> FileContents.readOrEmpty(gitFolder(root).resolve("HEAD")).strip())
            .orElse("");
    // With a reftable, the file names a branch that cannot exist.
    return Optional.of(head)
        .filter(ref -> ref.startsWith(BRANCH) && !ref.endsWith("/.invalid"))
        .map(ref -> ref.substring(BRANCH.length()));
  }

  /** Whether a submodule of the repository around {@code folder} has not been checked out. */
  public static boolean lacksSubmodules(Path folder) {
    Path root = root(folder).orElse(folder);
    return Regex.of("(?m)^\\s*path\\s*=\\s*([\\w./ -]+?)\\s*$")
        .matcher(FileContents.readOrEmpty(root.resolve(".gitmodules")))
        .results()
        .anyMatch(path -> FileContents.list(root.resolve(path.group(1))).isEmpty());
  }

  /**
   * Whether one is a worktree, a clone or a fork of the other. Two projects may share a template as
   * a further remote.
   */
  public static boolean areOfOneRepository(Path one, Path other) {
    return root(one).isPresent()
        && root(other).isPresent()
        && (!Collections.disjoint(places(one, "origin"), places(other, ".*"))
            || !Collections.disjoint(places(other, "origin"), places(one, ".*")));
  }

  /** The main working tree, and the remotes of these names without their schemes and logins. */
  private static Set<String> places(Path folder, String remotes) {
    Path main = mainRoot(folder);
    Set<String> places = new HashSet<>(Set.of(main.toString()));
    Regex.of(
            "(?m)^\\[remote \""
                + remotes
                + "\".*\\R(?:[^\\[].*\\R)*?\\s*url\\s*=\\s*(?:\\w+://)?(?:[^@/\\s]*@)?(\\S+?)(?:/?\\.git)?/?\\s*$")
        .matcher(FileContents.readOrEmpty(gitFolder(main).resolve("config")))
        .results()
        .forEach(url -> places.add(url.group(1).replace(':', '/')));
    return places;
  }

  private static Path gitFolder(Path root) {
    String pointer =
        hasGitFolder(root) ? "" : FileContents.readOrEmpty(root.resolve(".git")).strip();
    return root.resolve(
        pointer.startsWith("gitdir:") ? pointer.substring("gitdir:".length()).strip() : ".git");
  }

  /** Whether {@code inner} is {@code folder}, or lies below it in the same repository. */
  public static boolean holds(Path folder, Path inner) {
    return inner.startsWith(folder)
        && FileContents.upwards(inner).stream()
            .takeWhile(each -> !each.equals(folder))
            .noneMatch(each -> Files.exists(each.resolve(".git")));
  }

  private static boolean hasGitFolder(Path folder) {
    return Files.isDirectory(folder.resolve(".git"));
  }
}

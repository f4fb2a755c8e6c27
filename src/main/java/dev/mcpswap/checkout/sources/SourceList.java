package dev.mcpswap.checkout.sources;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The files of a checkout that git does not ignore, and the folders in which more could appear.
 * Outside git, it has all but the hidden ones and those named like a build's.
 */
final class SourceList {
  private static final int MAX_FILES = 200_000;
  private static final int DEPTH_OUTSIDE_GIT = 16;

  /** What tools put into a checkout unasked, and a young project may not ignore yet. */
  private static final List<String> NEVER_SOURCES =
      List.of(
          "node_modules __pycache__ .venv .mcpswap-build .*.sw? *~ .#* .DS_Store Thumbs.db"
              .split(" "));

  private final @Nullable Git git;
  private final Path root;
  private final boolean inGit;

  /** Takes the whole repository around {@code project}, since its other members are built too. */
  SourceList(Path project, Host host) {
    this.git = Git.around(project, host).orElse(null);
    Path top = git == null ? null : GitLayout.root(project).orElse(null);
    // A repository that tracks nothing here, such as a home folder's, is not the project's own.
    this.inGit = top != null && (top.equals(project) || !git(project, "--cached").isEmpty());
    this.root = inGit ? requireNonNull(top) : project;
  }

  Path root() {
    return root;
  }

  /**
   * Lists the files. Each folder is handed over before it is read, so that the caller can notice
   * whatever is added later.
   */
  List<Path> files(Consumer<Path> folders) {
    List<Path> files = new ArrayList<>();
    if (inGit) {
      addRepository(root, folders, files);
    } else {
      addPlainFolder(root, folders, files);
    }
    if (files.size() > MAX_FILES) {
      throw new Problem(
          root + " has over " + MAX_FILES + " files to watch; have git ignore what is no source");
    }
    return files;
  }

  private static void addPlainFolder(Path top, Consumer<Path> folders, List<Path> files) {
    for (Path folder : SourceTree.folders(top, DEPTH_OUTSIDE_GIT)) {
      folders.accept(folder);
      FileContents.list(folder).stream()
          .filter(
              file -> !Regex.matches(file.getFileName().toString(), "\\..*\\.sw.|.*~|\\.DS_Store"))
          .forEach(files::add);
    }
  }

  private void addRepository(Path top, Consumer<Path> folders, List<Path> files) {
    Set<Path> ignored = new HashSet<>();
    List<String> names = git(top, "--others", "--ignored", "--directory");
    names.forEach(name -> ignored.add(top.resolve(name)));
    // A folder is also listed if only all in it is ignored, but then that is listed too.
    names.forEach(name -> ignored.remove(top.resolve(name).getParent()));
    Set<Path> nested = new HashSet<>();
    walk(top, ignored, nested, folders);
    for (String name : git(top, "--cached", "--others")) {
      Path file = top.resolve(name);
      if (!nested.contains(file)) {
        files.add(file);
      } else if (FileContents.isLink(file)) {
        Path target = FileContents.realPath(file);
        if (!target.startsWith(root) && !root.startsWith(target)) {
          addPlainFolder(file, folders, files);
        }
      } else if (!name.endsWith("/")) {
        // A submodule. A repository that is only lying here, such as a worktree, has the slash.
        addRepository(file, folders, files);
      }
    }
  }

  /** Stops at what git does not look into, links and other repositories, and notes those. */
  private static void walk(Path folder, Set<Path> ignored, Set<Path> nested, Consumer<Path> found) {
    found.accept(folder);
    for (Path child : FileContents.list(folder)) {
      if (ignored.contains(child) || child.endsWith(".git") || !Files.isDirectory(child)) {
        continue;
      }
      if (FileContents.isLink(child) || Files.exists(child.resolve(".git"))) {
        nested.add(child);
      } else {
        walk(child, ignored, nested, found);
      }
    }
  }

  private List<String> git(Path folder, String... options) {
    List<String> words = new ArrayList<>(List.of("ls-files", "-z", "--exclude-standard"));
    NEVER_SOURCES.forEach(pattern -> words.add("--exclude=" + pattern));
    words.addAll(List.of(options));
    String failure = "git cannot list the files of " + folder + ", so edits would be missed";
    return requireNonNull(git).records(failure, folder, words.toArray(String[]::new));
  }
}

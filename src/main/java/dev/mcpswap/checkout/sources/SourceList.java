package dev.mcpswap.checkout.sources;

import dev.mcpswap.checkout.project.ProjectSettings;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The files of a checkout and of its linked packages that git does not ignore, and the folders in
 * which more could appear. Outside git, it has all but hidden folders and those of tools.
 */
final class SourceList {
  private static final int MAX_FILES = 200_000;
  private static final int DEPTH_OUTSIDE_GIT = 16;

  /** What tools put into a checkout unasked, and a young project may not ignore yet. */
  private static final List<String> NEVER_SOURCES =
      List.of(
          "node_modules",
          "__pycache__",
          ".venv",
          ".mcpswap-build",
          ".*.sw?",
          "*~",
          ".#*",
          ".DS_Store",
          "Thumbs.db");

  /** The server starts with these, although git ignores them. */
  private static final String SETTINGS = "\\.env(\\.[\\w.-]+)?(?<!\\.sw.)|\\.mcpswap\\.toml";

  private final Path project;
  private final Host host;
  private final Path root;

  /** Takes the whole repository around {@code project}, since its other members are built too. */
  SourceList(Path project, Host host) {
    this.project = project;
    this.host = host;
    this.root =
        repositoryOf(project).isPresent() ? GitLayout.root(project).orElse(project) : project;
  }

  Path root() {
    return root;
  }

  /**
   * Lists the files. Each folder is handed over before it is read, so that the caller can notice
   * whatever is added later. So are the files that say what is left out.
   */
  Set<Path> files(Set<Path> linked, Consumer<Path> folders) {
    Exclusions.filesOf(project, host).forEach(folders);
    Listing listing = new Listing(new Exclusions(project, host), folders, new LinkedHashSet<>());
    for (Path top : Stream.concat(Stream.of(root), linked.stream()).toList()) {
      Optional<Git> git = repositoryOf(top);
      if (git.isPresent()) {
        addRepository(git.get(), top, listing);
      } else {
        addPlainFolder(top, DEPTH_OUTSIDE_GIT, listing);
      }
    }
    for (Path folder : new HashSet<>(List.of(root, project))) {
      FileContents.list(folder).stream()
          .filter(file -> Regex.matches(file.getFileName().toString(), SETTINGS))
          .forEach(listing::add);
    }
    return listing.files();
  }

  private record Listing(Exclusions excluded, Consumer<Path> folders, Set<Path> files) {
    void add(Path file) {
      add(file, false);
    }

    void add(Path file, boolean tracked) {
      if (!(tracked ? excluded.isNamed(file) : excluded.test(file))
          && files.add(file)
          && files.size() > MAX_FILES) {
        throw new Problem(
            "there are over "
                + MAX_FILES
                + " files to watch, such as "
                + file
                + "; name what is no source in .gitignore, or under `ignore` in "
                + ProjectSettings.FILE);
      }
    }
  }

  /** A repository that tracks nothing here, such as a home folder's, is not the folder's own. */
  private Optional<Git> repositoryOf(Path folder) {
    return Git.around(folder, host)
        .filter(
            git ->
                Files.exists(folder.resolve(".git")) || !list(git, folder, "--cached").isEmpty());
  }

  private static void addPlainFolder(Path folder, int depth, Listing listing) {
    listing.folders().accept(folder);
    for (Path child : FileContents.list(folder)) {
      if (!Files.isDirectory(child)) {
        if (!Regex.matches(child.getFileName().toString(), "\\..*\\.sw.|.*~|\\.DS_Store")) {
          listing.add(child);
        }
      } else if (depth > 0
          && !FileContents.isLink(child)
          && !isOfATool(child)
          && !listing.excluded().test(child)) {
        addPlainFolder(child, depth - 1, listing);
      }
    }
  }

  /** Any other output folder is known by what the build writes. */
  private static boolean isOfATool(Path folder) {
    String name = folder.getFileName().toString();
    List<String> marks =
        switch (name) {
          case "target" -> List.of("../pom.xml", "../Cargo.toml");
          case "build" -> List.of("../build.gradle", "../build.gradle.kts");
          default -> List.of("CACHEDIR.TAG", "pyvenv.cfg", "conda-meta");
        };
    return name.startsWith(".")
        || NEVER_SOURCES.contains(name)
        || marks.stream().map(folder::resolve).anyMatch(Files::exists);
  }

  private void addRepository(Git git, Path top, Listing listing) {
    Set<Path> ignored = ignoredAmong(list(git, top, "--others", "--ignored", "--directory"), top);
    Set<Path> nested = new HashSet<>();
    walk(top, ignored, nested, listing);
    for (String tagged : list(git, top, "-t", "--cached", "--others")) {
      String name = tagged.substring("? ".length());
      Path file = top.resolve(name);
      if (!nested.contains(file)) {
        listing.add(file, !tagged.startsWith("?"));
      } else if (FileContents.isLink(file)) {
        if (!FileContents.realPath(file).startsWith(root)
            && !root.startsWith(FileContents.realPath(file))) {
          addPlainFolder(file, DEPTH_OUTSIDE_GIT, listing);
        }
      } else if (!name.endsWith("/")) {
        // A submodule. A repository that is only lying here, such as a worktree, has the slash.
        addRepository(git, file, listing);
      }
    }
  }

  /** git also lists a folder if only all in it is ignored, but then it lists that too. */
  static Set<Path> ignoredAmong(List<String> names, Path top) {
    Set<Path> ignored = new HashSet<>();
    names.forEach(name -> ignored.add(top.resolve(name)));
    names.forEach(
        name ->
            FileContents.upwards(top.resolve(name).resolveSibling("")).forEach(ignored::remove));
    return ignored;
  }

  /** Stops at what git does not look into, links and other repositories, and notes those. */
  private static void walk(Path folder, Set<Path> ignored, Set<Path> nested, Listing listing) {
    listing.folders().accept(folder);
    for (Path child : FileContents.list(folder)) {
      if (ignored.contains(child)
          || child.endsWith(".git")
          || !Files.isDirectory(child)
          || listing.excluded().test(child)) {
        continue;
      }
      if (FileContents.isLink(child) || Files.exists(child.resolve(".git"))) {
        nested.add(child);
      } else {
        walk(child, ignored, nested, listing);
      }
    }
  }

  private static List<String> list(Git git, Path folder, String... options) {
    List<String> words = new ArrayList<>(List.of("ls-files", "-z", "--exclude-standard"));
    NEVER_SOURCES.forEach(pattern -> words.add("--exclude=" + pattern));
    words.addAll(List.of(options));
    String failure = "git cannot list the files of " + folder + ", so edits would be missed";
    return git.records(failure, folder, words.toArray(String[]::new));
  }
}

package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps what was built from a source that is gone from being served.
 *
 * @param sources the files that are no products
 * @param keptIn where a file that is removed goes, since the user may have edited it
 */
record DeletedSources(Set<Path> sources, Set<Path> gone, long buildBegan, Path keptIn) {
  private static final int MAX_FILES = 20_000;

  /**
   * Removes such files from the output of the packages that were built. Throws for one that may
   * have another origin.
   */
  List<Path> removeFrom(List<Path> packages, Supplier<Predicate<Path>> spared) {
    Set<Path> folders = new HashSet<>();
    sources.stream()
        .map(file -> file.resolveSibling(""))
        .distinct()
        .forEach(folder -> folders.addAll(FileContents.upwards(folder)));
    Map<Path, Boolean> leftovers = new TreeMap<>();
    packages.forEach(folder -> search(folder, folders, leftovers));

    if (!leftovers.isEmpty()) {
      leftovers.keySet().removeIf(spared.get());
    }
    List<Path> removed =
        leftovers.keySet().stream().filter(file -> leftovers.getOrDefault(file, false)).toList();
    removed.forEach(this::setAside);
    List<String> left =
        leftovers.keySet().stream().filter(Files::exists).map(Path::toString).toList();
    if (!left.isEmpty()) {
      throw new Problem(
          left.get(0)
              + " has no source, and the build does not make it, so it is probably left over from"
              + " deleted code. Delete it, or else name it under `ignore` in "
              + ProjectSettings.FILE,
          left.stream().skip(1).limit(20).map(file -> "the same holds for " + file).toList());
    }
    return removed;
  }

  private void setAside(Path file) {
    try {
      Files.createDirectories(keptIn);
      Path copy = Files.createTempFile(keptIn, "", "-" + file.getFileName());
      Files.move(file, copy, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw Problem.of("cannot remove " + file + ", whose source is gone", e);
    }
  }

  private void search(Path folder, Set<Path> withSources, Map<Path, Boolean> leftovers) {
    for (Path child : FileContents.list(folder)) {
      if (!isOwnFolder(child)) {
        continue;
      }
      List<Path> files = new ArrayList<>();
      if (!withSources.contains(child) || SourceTree.isUsualOutput(child)) {
        addFiles(child, files);
      }
      if (isOutput(child, files)) {
        Set<Path> beside =
            sources.stream()
                .filter(file -> file.startsWith(folder) && !file.startsWith(child))
                .collect(Collectors.toSet());
        Set<Path> goneHere =
            gone.stream()
                .filter(file -> file.startsWith(folder) && !file.startsWith(child))
                .collect(Collectors.toSet());
        Set<Path> stems = beside.stream().map(OutputFolder::stem).collect(Collectors.toSet());
        beside.removeIf(file -> !Regex.matches(file.toString(), ".*\\.([cm]?[jt]sx?|py)"));
        // Elsewhere, a file that is named like a deleted fixture may be the server's only copy of
        // its data.
        files.removeIf(
            file ->
                !SourceTree.isUsualOutput(child)
                    && !Regex.matches(file.toString(), ".*\\.([cm]?js(\\.map)?|d\\.[cm]?ts|py)"));
        leftovers.putAll(new OutputFolder(files, stems).leftovers(goneHere, beside, buildBegan));
      } else if (withSources.contains(child)) {
        search(child, withSources, leftovers);
      }
    }
  }

  /**
   * A folder of the user's own may have files that are named like sources too, such as a backup.
   */
  private boolean isOutput(Path folder, List<Path> files) {
    // An incremental build writes nothing after a deletion.
    boolean isUsual = SourceTree.isUsualOutput(folder) || folder.endsWith("lib");
    return files.size() < MAX_FILES
        && (files.stream().anyMatch(file -> FileContents.modified(file) >= buildBegan)
            || (isUsual && !files.isEmpty() && files.stream().noneMatch(sources::contains)));
  }

  private static void addFiles(Path folder, List<Path> files) {
    for (Path child : files.size() < MAX_FILES ? FileContents.list(folder) : List.<Path>of()) {
      if (isOwnFolder(child)) {
        addFiles(child, files);
      } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
        files.add(child);
      }
    }
  }

  private static boolean isOwnFolder(Path path) {
    String name = path.getFileName().toString();
    return !name.startsWith(".")
        && !name.equals("node_modules")
        && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        && Stream.of(".git", "CACHEDIR.TAG", "pyvenv.cfg")
            .map(path::resolve)
            .noneMatch(Files::exists);
  }
}

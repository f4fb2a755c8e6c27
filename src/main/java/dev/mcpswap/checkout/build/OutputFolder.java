package dev.mcpswap.checkout.build;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder that a build fills with one file for each source, as {@code tsc} does with {@code dist}.
 * Such a build leaves the file of a deleted source behind, and a server that loads a whole folder
 * goes on offering its tool.
 *
 * @param files all below it
 * @param sources the other files of the package, each without the ending that a compiler changes
 */
record OutputFolder(List<Path> files, Set<Path> sources) {
  private static final String ENDING = "(\\.d)?\\.[cm]?[jt]sx?(\\.map)?$";
  private static final String LOADED = ".*\\.([cm]?js|py)";
  private static final String NOT_COMPILED =
      "(?s)(.*/)?(tests?|__\\w+__)/.*|.*[._](test|spec|d)\\.\\w+";

  /** A bundler's chunk, which stands for no source and is loaded only by its name. */
  private static final String CHUNK = ".*[-.](?=[\\w-]*[\\dA-Z])[\\w-]{8,}\\.\\w+";

  /** A name that very many sources have, such as index, says nothing about its folder. */
  private static final int MAX_NAMESAKES = 20;

  /**
   * The files below {@code output} stand for the sources at the same places below {@code source}.
   */
  private record Mirror(Path output, Path source) {
    Path sourceOf(Path file) {
      return source.resolve(output.relativize(stem(file)));
    }
  }

  /**
   * The files that stand for no source any more, and whether a build is known to have made each
   * from one of those that are {@code gone}.
   */
  Map<Path, Boolean> leftovers(Set<Path> gone, Set<Path> code, long buildBegan) {
    Set<Path> goneStems = gone.stream().map(OutputFolder::stem).collect(Collectors.toSet());
    List<Mirror> mirrors = mirrors(goneStems);
    List<Mirror> whole = mirrors.stream().filter(mirror -> isWhole(mirror, code)).toList();
    Map<Path, Boolean> leftovers = new TreeMap<>();
    for (Path file : files) {
      List<Path> candidates =
          mirrors.stream()
              .filter(mirror -> file.startsWith(mirror.output()))
              .map(mirror -> mirror.sourceOf(file))
              .toList();
      Optional<Path> source =
          candidates.stream()
              .filter(
                  each ->
                      sources.contains(each)
                          || goneStems.contains(each)
                          || existsUnlisted(each, file))
              .findFirst();
      if (source.filter(each -> sources.contains(each) || existsUnlisted(each, file)).isPresent()
          || FileContents.modified(file) >= buildBegan) {
        continue;
      }
      String name = file.getFileName().toString();
      if (source.isPresent() || candidates.stream().anyMatch(each -> isMappedTo(file, each))) {
        leftovers.put(file, true);
      } else if (Regex.matches(name, LOADED)
          && !Regex.matches(name, CHUNK)
          && !wasCopiedSince(buildBegan, file)
          && whole.stream().anyMatch(mirror -> file.startsWith(mirror.output()))) {
        leftovers.put(file, false);
      }
    }
    return leftovers;
  }

  /** Generated code and local settings are sources that git ignores. */
  private static boolean existsUnlisted(Path source, Path output) {
    return FileContents.list(source.resolveSibling("")).stream()
        .anyMatch(
            file -> stem(file).equals(source) && !file.equals(output) && Files.isRegularFile(file));
  }

  /**
   * A copy may keep its original's date. The date of its status shows it, unless that is due to a
   * {@code chmod +x}.
   */
  private static boolean wasCopiedSince(long time, Path file) {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      FileTime written = (FileTime) Files.getAttribute(file, unix ? "unix:ctime" : "creationTime");
      return written.toMillis() >= time && !(unix && Files.isExecutable(file));
    } catch (IOException gone) {
      return false;
    }
  }

  static Path stem(Path file) {
    return file.resolveSibling(Regex.replaceFirst(file.getFileName().toString(), ENDING, ""));
  }

  /**
   * Each file and a source of its name speak for the two folders in which their paths part. The
   * likeliest come first.
   */
  private List<Mirror> mirrors(Set<Path> gone) {
    Map<Path, List<Path>> byName =
        Stream.concat(sources.stream(), gone.stream())
            .collect(Collectors.groupingBy(Path::getFileName));
    Set<Mirror> living = new HashSet<>();
    Map<Mirror, Integer> votes = new HashMap<>();
    for (Path file : files.stream().map(OutputFolder::stem).distinct().toList()) {
      List<Path> namesakes = byName.getOrDefault(file.getFileName(), List.of());
      for (Path source : namesakes.size() > MAX_NAMESAKES ? List.<Path>of() : namesakes) {
        Path output = file;
        Path from = source;
        while (output.getFileName() != null && output.getFileName().equals(from.getFileName())) {
          output = output.resolveSibling("");
          from = from.resolveSibling("");
        }
        Mirror mirror = new Mirror(output, from);
        votes.merge(mirror, 1, Integer::sum);
        if (sources.contains(source)) {
          living.add(mirror);
        }
      }
    }

    return living.stream()
        .sorted(Comparator.comparing(mirror -> -votes.getOrDefault(mirror, 0)))
        .toList();
  }

  /**
   * Whether nearly all the code of its source folder has a file here, which is not so for a bundle.
   */
  private boolean isWhole(Mirror mirror, Set<Path> code) {
    Set<Path> mirrored =
        files.stream()
            .filter(file -> file.startsWith(mirror.output()))
            .map(mirror::sourceOf)
            .collect(Collectors.toSet());
    List<Path> expected =
        code.stream()
            .filter(file -> file.startsWith(mirror.source()))
            .filter(
                file -> !Regex.matches(PathText.of(mirror.source().relativize(file)), NOT_COMPILED))
            .map(OutputFolder::stem)
            .toList();
    return !expected.isEmpty()
        && expected.stream().filter(mirrored::contains).count() * 10 >= expected.size() * 9L;
  }

  /** A source map is the compiler's own word on where a file came from. */
  private static boolean isMappedTo(Path file, Path source) {
    Path map = stem(file).resolveSibling(stem(file).getFileName() + ".js.map");
    List<String> mapped =
        Json.parseOrAbsent(FileContents.readOrEmpty(map)).get("sources").stringItems();
    return mapped.size() == 1
        && !mapped.get(0).contains(":")
        && stem(map.resolveSibling(mapped.get(0)).normalize()).equals(source);
  }
}

package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the files that a launch runs stood after their build. It tells when they were cleaned away,
 * or built again by hand.
 *
 * @param paths those that the launch names
 */
record BuiltFiles(List<String> paths, String digest) {
  static final BuiltFiles NONE = new BuiltFiles(List.of(), "");

  /** The artifact, and the paths below {@code root} among the launch's words. */
  static List<String> namedBy(BuiltServer launch, Path root) {
    String below = root + root.getFileSystem().getSeparator();
    return Stream.concat(
            Stream.ofNullable(launch.artifact()).map(Path::toString),
            launch.words().stream()
                .flatMap(Regex.of(PathText.SEPARATOR)::splitAsStream)
                .filter(word -> word.startsWith(below) && !word.contains("*")))
        .distinct()
        .toList();
  }

  static BuiltFiles of(List<String> paths, Path root, SourceSnapshot sources) {
    List<String> facts = new ArrayList<>();
    for (Path file : paths.stream().map(root::resolve).flatMap(BuiltFiles::partsOf).toList()) {
      if (!file.startsWith(root)
          || !sources.files().containsKey(PathText.of(root.relativize(file)))) {
        facts.add(file + " " + FileContents.modified(file));
      }
    }
    return new BuiltFiles(paths, facts.isEmpty() ? "" : RelayCall.digest(facts));
  }

  /** False if the launch names nothing but sources, and so hides what the build makes. */
  boolean areKnown() {
    return !digest.isEmpty();
  }

  boolean standAsBuilt(Path root, SourceSnapshot sources) {
    return of(paths, root, sources).digest.equals(digest);
  }

  /** A script loads the files beside it, where a binary or a jar is whole. */
  private static Stream<Path> partsOf(Path path) {
    Path top = Regex.matches(path.toString(), ".*\\.[cm]?js") ? path.resolveSibling("") : path;
    return Stream.concat(
        Stream.of(path).filter(Files::isRegularFile),
        Project.isAt(top) ? Stream.empty() : SourceTree.files(top));
  }
}

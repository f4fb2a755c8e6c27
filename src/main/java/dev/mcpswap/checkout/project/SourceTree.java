package dev.mcpswap.checkout.project;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.PathText;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Walks a checkout's sources, past hidden folders, dependencies and build products. */
public final class SourceTree {
  private static final Set<String> NOT_SOURCES =
      Set.of("node_modules", "target", "build", "dist", "out", "vendor", "testdata", "__pycache__");
  private static final Pattern SOURCE_FILE =
      Pattern.compile(
          ".*\\.([cm]?[jt]sx?|rs|go|java|kts?|scala|gradle)|pom\\.xml|Cargo\\.toml|go\\.mod");
  private static final Pattern TEST_FILE =
      Pattern.compile("(^|/)(tests?|__tests__)/|[._](test|spec)\\.\\w+$");
  private static final int DEPTH = 16;

  private SourceTree() {}

  /** A source file, other than a test, that was changed after {@code artifact} was built. */
  public static Optional<Path> newerThan(Path artifact, Path checkout) {
    // A build folder may have any name, and a class folder is as new as its newest file.
    long built =
        Stream.concat(Stream.of(artifact), files(artifact))
            .mapToLong(FileContents::modified)
            .max()
            .orElse(0);
    Path products = requireNonNull(artifact.getParent());
    return files(checkout)
        .filter(file -> SOURCE_FILE.matcher(file.getFileName().toString()).matches())
        .filter(file -> products.equals(checkout) || !file.startsWith(products))
        .filter(file -> FileContents.modified(file) > built)
        .filter(file -> !TEST_FILE.matcher(PathText.of(checkout.relativize(file))).find())
        .findFirst();
  }

  /** Whether a path within a checkout leads through a folder that is named like a build's. */
  public static boolean isAmongProducts(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .anyMatch(name -> NOT_SOURCES.contains(name.toString()));
  }

  public static Stream<Path> files(Path root) {
    return folders(root, DEPTH).stream()
        .flatMap(folder -> FileContents.list(folder).stream())
        .filter(Files::isRegularFile);
  }

  /** {@code root} and the folders below it, down to {@code depth}. */
  public static List<Path> folders(Path root, int depth) {
    List<Path> folders = new ArrayList<>(List.of(root));
    for (Path child : depth == 0 ? List.<Path>of() : FileContents.list(root)) {
      String name = child.getFileName().toString();
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
          && !name.startsWith(".")
          && !NOT_SOURCES.contains(name)) {
        folders.addAll(folders(child, depth - 1));
      }
    }
    return folders;
  }
}

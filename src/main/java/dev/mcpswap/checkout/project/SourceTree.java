package dev.mcpswap.checkout.project;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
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

/** Walks a checkout's sources, past hidden folders, dependencies and build products. */
public final class SourceTree {
  private static final Set<String> NEVER_SOURCES =
      Set.of("node_modules", "__pycache__", "testdata");
  private static final Set<String> USUAL_OUTPUT =
      Set.of("target", "build", "dist", "out", "vendor");
  private static final Pattern SOURCE_FILE =
      Pattern.compile(
          ".*\\.([cm]?[jt]sx?|rs|go|java|kts?|scala|gradle)|pom\\.xml|Cargo\\.toml|go\\.mod");
  private static final Pattern TEST_FILE =
      Pattern.compile("(^|/)(tests?|__tests__)/|[._](test|spec)\\.\\w+$");
  private static final String CODE =
      "(?s).*\\.([cm]?[jt]sx?|py|rs|go|java|kts?|scala|gradle|cs|rb|php|swift|[ch](pp)?|sh|pl|jar|dll|dart|exs|toml)";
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
        .filter(file -> !isTest(checkout.relativize(file)))
        .findFirst();
  }

  /**
   * Whether {@code folder} is where a project's build usually writes. The name alone says nothing:
   * {@code packages/build} and {@code src/out} are sources.
   */
  public static boolean isUsualOutput(Path folder) {
    return USUAL_OUTPUT.contains(String.valueOf(folder.getFileName()))
        && Project.isAt(folder.resolveSibling(""));
  }

  /** Whether a file lies in such a folder below {@code root}. */
  public static boolean isAmongProducts(Path root, Path file) {
    return FileContents.upwards(file).stream()
        .takeWhile(each -> !each.equals(root))
        .anyMatch(SourceTree::isUsualOutput);
  }

  /** Whether a file's name says that it is code, which no server and few builds write. */
  public static boolean isCode(String name) {
    return Regex.matches(name, CODE);
  }

  static boolean isTest(Path inCheckout) {
    return TEST_FILE.matcher(PathText.of(inCheckout)).find();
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
          && !NEVER_SOURCES.contains(name)
          && !isUsualOutput(child)) {
        folders.addAll(folders(child, depth - 1));
      }
    }
    return folders;
  }
}

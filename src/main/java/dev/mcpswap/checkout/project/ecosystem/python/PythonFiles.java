package dev.mcpswap.checkout.project.ecosystem.python;

import dev.mcpswap.checkout.project.Dockerfile;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files that may be the server, in a project that declares no script. */
final class PythonFiles {
  private static final int DEPTH = 3;
  private static final String ASIDE =
      "tests?|examples?|docs?|samples?|benchmarks?|venv|env|site-packages";
  private static final String USUAL_NAME =
      "(src/)?(mcp_)?server\\.py|[\\w/]+/__main__\\.py|(src/)?main\\.py";
  private static final String MAKES_A_SERVER =
      "(?s)(?=.*\\b(from|import) (fast)?mcp\\b).*\\b(FastMCP|MCPServer|Server|stdio_server)\\(.*";

  private PythonFiles() {}

  /**
   * By their paths from {@code folder}: the one that its image runs, else those that make a server,
   * else those with a usual name.
   */
  static List<String> servers(Path folder) {
    List<Path> files = new ArrayList<>();
    collect(folder, DEPTH, files);
    List<String> all = files.stream().map(file -> PathText.of(folder.relativize(file))).toList();
    Dockerfile image = Dockerfile.in(folder);
    List<String> inImage =
        Stream.concat(image.entryPoint().stream(), image.command().stream())
            .map(word -> "/" + word)
            .toList();
    List<String> making =
        all.stream()
            .filter(file -> startsAServer(FileContents.readOrEmpty(folder.resolve(file))))
            .toList();
    List<List<String>> byEvidence =
        List.of(
            making.stream()
                .filter(file -> inImage.stream().anyMatch(word -> word.endsWith("/" + file)))
                .toList(),
            making,
            all.stream().filter(file -> Regex.matches(file, USUAL_NAME)).toList(),
            all.stream()
                .filter(
                    file ->
                        !file.contains("/")
                            && Dependencies.areInline(
                                FileContents.readOrEmpty(folder.resolve(file))))
                .toList());
    return byEvidence.stream().filter(found -> !found.isEmpty()).findFirst().orElse(List.of());
  }

  /** Whether a server lies directly in a folder that has no manifest. */
  static boolean hasLooseServer(Path folder) {
    return !Files.exists(folder.resolve("__init__.py"))
        && FileContents.list(folder).stream()
            .filter(PythonFiles::isPython)
            .anyMatch(
                file -> {
                  String source = FileContents.readOrEmpty(file);
                  return startsAServer(source)
                      || ((file.endsWith("server.py") || Dependencies.areInline(source))
                          && Regex.contains(source, "(?i)mcp|jsonrpc"));
                });
  }

  static boolean isAside(Path folder) {
    return Regex.matches(String.valueOf(folder.getFileName()), ASIDE);
  }

  /** The module to run for {@code file}, if it only works as a part of its package. */
  static Optional<String> moduleOf(Path file) {
    Path root = file.resolveSibling("");
    while (Files.exists(root.resolve("__init__.py"))) {
      root = root.resolveSibling("");
    }
    boolean isPart =
        file.endsWith("__main__.py")
            || Regex.contains(FileContents.readOrEmpty(file), "(?m)^\\s*from \\.");
    String module =
        Regex.replaceFirst(PathText.of(root.relativize(file)), "(/__main__)?\\.py$", "")
            .replace('/', '.');
    return Optional.of(module)
        .filter(any -> isPart && Files.exists(file.resolveSibling("__init__.py")));
  }

  private static boolean startsAServer(String source) {
    return source.contains("mcp")
        && Regex.matches(source, MAKES_A_SERVER)
        && Regex.contains(source, "__main__|(?m)^\\w+\\.run\\(");
  }

  private static boolean isPython(Path file) {
    return file.toString().endsWith(".py") && !file.getFileName().toString().startsWith("test_");
  }

  /** A folder with a manifest is a project of its own. */
  private static void collect(Path folder, int depth, List<Path> files) {
    for (Path below : SourceTree.folders(folder, depth)) {
      if (FileContents.upwards(below).stream()
          .takeWhile(each -> !each.equals(folder))
          .noneMatch(
              each ->
                  isAside(each)
                      || Files.exists(each.resolve(PythonProject.MANIFEST))
                      || Files.exists(each.resolve("pyvenv.cfg")))) {
        FileContents.list(below).stream().filter(PythonFiles::isPython).forEach(files::add);
      }
    }
  }
}

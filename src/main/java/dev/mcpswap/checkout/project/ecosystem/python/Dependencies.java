package dev.mcpswap.checkout.project.ecosystem.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.splice.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Python server needs besides its own code.
 *
 * @param names those of the packages that it needs on every system
 * @param local the folders of those that are the user's own
 * @param forPip the arguments with which pip installs them; empty if there is nothing to install
 * @param inline whether the server's own file declares them
 */
record Dependencies(List<String> names, List<Path> local, List<String> forPip, boolean inline) {
  private static final String INLINE = "(?ms)^# /// script\\s*$(.*?)^# ///\\s*$";
  private static final String BY_PATH =
      "(?:(?:-e|--editable)[ =]*)?(?:file:)?(\\.[\\w./-]*)(\\[.*)?";
  private static final int MAX_INCLUDES = 5;

  /**
   * The first of these counts: the list in {@code file}, that of the manifest, or the nearest
   * requirements file.
   */
  static Dependencies of(PythonProject project, @Nullable Path file, List<String> extras) {
    List<String> listed = file == null ? null : listedIn(file);
    if (listed != null) {
      return new Dependencies(namesOf(listed), List.of(), listed, true);
    }
    Dependencies declared = inManifest(project, extras);
    if (!declared.names.isEmpty()) {
      return declared;
    }
    Optional<Path> requirements = requirementsNear(project.folder(), file);
    List<String> lines = requirements.map(found -> lines(found, MAX_INCLUDES)).orElse(List.of());
    if (!lines.isEmpty()) {
      Stream<String> paths =
          lines.stream()
              .filter(line -> Regex.matches(line, BY_PATH))
              .map(line -> Regex.replaceFirst(line, BY_PATH, "$1"));
      List<String> forPip =
          Stream.concat(
                  declared.forPip.stream(), Stream.of("-r", requirements.orElseThrow().toString()))
              .toList();
      return new Dependencies(namesOf(lines), foldersOf(paths, project), forPip, false);
    }
    if (project.manifest().get("project").get("dynamic").stringItems().contains("dependencies")
        || project.setup().contains("install_requires")) {
      // Only the build backend knows them. An environment that has the project has them too.
      return new Dependencies(project.name().stream().toList(), List.of(), declared.forPip, false);
    }
    // With nothing to fetch, a package runs from its sources as it is.
    boolean needsInstall =
        project.readsItsMetadata()
            || !project.manifest().get("project").get("dependencies").items().isEmpty();
    return needsInstall ? declared : new Dependencies(List.of(), List.of(), List.of(), false);
  }

  Dependencies notInline() {
    return new Dependencies(names, local, forPip, false);
  }

  private static Dependencies inManifest(PythonProject project, List<String> extras) {
    Value table = project.manifest().get("project");
    List<String> listed = new ArrayList<>(table.get("dependencies").stringItems());
    extras.forEach(
        extra -> listed.addAll(table.get("optional-dependencies").get(extra).stringItems()));
    List<String> names = new ArrayList<>(namesOf(listed));
    Value poetrys = project.poetry().get("dependencies");
    for (Map.Entry<String, Value> each : poetrys.members().entrySet()) {
      if (!each.getKey().equals("python")
          && !each.getValue().get("optional").is(true)
          && !each.getValue().get("markers").isPresent()) {
        names.add(each.getKey());
      }
    }
    Value sources = poetrys.mergedWith(project.manifest().at(KeyPath.of("tool", "uv", "sources")));
    List<Path> local =
        foldersOf(
            sources.members().values().stream()
                .flatMap(source -> source.get("path").string().stream()),
            project);
    List<String> itself =
        List.of("-e", extras.isEmpty() ? "." : ".[" + String.join(",", extras) + "]");
    return new Dependencies(names, local, project.isPackage() ? itself : listed, false);
  }

  private static List<Path> foldersOf(Stream<String> paths, PythonProject project) {
    return paths
        .map(path -> project.folder().resolve(path).normalize())
        .filter(path -> Files.isDirectory(path) && !path.equals(project.folder()))
        .toList();
  }

  static boolean areInline(String source) {
    return Regex.contains(source, INLINE);
  }

  private static Optional<Path> requirementsNear(Path folder, @Nullable Path file) {
    Stream<Path> above =
        FileContents.upwards(file == null ? folder : file).stream()
            .filter(each -> each.startsWith(GitLayout.root(folder).orElse(folder)));
    Stream<Path> usual = Stream.of("requirements", "config", "src").map(folder::resolve);
    return Stream.concat(above, usual)
        .map(each -> each.resolve(PythonProject.REQUIREMENTS))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private static List<String> lines(Path requirements, int includes) {
    List<String> lines = new ArrayList<>();
    // PowerShell writes `pip freeze >` as UTF-16, which pip reads. The names are ASCII in any case.
    for (String line :
        FileContents.readOrEmpty(requirements).replaceAll("[^\\n\\t -~]", "").lines().toList()) {
      String bare = Regex.replaceFirst(line, "(^|\\s)#.*", "").strip();
      Matcher include = Regex.of("(?:-r|--requirement)[ =]*([\\w./-]+)").matcher(bare);
      if (include.matches() && includes > 0) {
        lines.addAll(lines(requirements.resolveSibling(include.group(1)), includes - 1));
      } else if (!bare.isEmpty()) {
        lines.add(bare);
      }
    }
    return lines;
  }

  private static List<String> namesOf(List<String> requirements) {
    return requirements.stream()
        .filter(each -> !each.contains(";"))
        .flatMap(each -> Regex.of("^\\w[\\w.-]*+(?![+:/])").matcher(each).results())
        .map(MatchResult::group)
        .toList();
  }

  /** What a script's block of metadata lists; null if it has none. */
  private static @Nullable List<String> listedIn(Path file) {
    String text = FileContents.readOrEmpty(file);
    Matcher block = Regex.of(INLINE).matcher(text);
    if (!block.find()) {
      return null;
    }
    // All else becomes blank, so that a mistake keeps its line and column.
    String before = Regex.of("[^\\n]+").matcher(text.substring(0, block.start(1))).replaceAll("");
    String toml = before + Regex.of("(?m)^#").matcher(block.group(1)).replaceAll(" ");
    try {
      Document metadata = Document.parse(Format.TOML, toml.getBytes(UTF_8));
      return metadata.at(KeyPath.of("dependencies")).stringItems();
    } catch (Problem problem) {
      throw problem.in(file);
    }
  }
}

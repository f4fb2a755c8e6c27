package dev.mcpswap.checkout.project.ecosystem.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Python server needs besides its own code.
 *
 * @param names those of the packages that it needs on every system
 * @param forPip the arguments with which pip installs them; empty if there is nothing to install
 * @param inline whether the server's own file declares them
 */
record Dependencies(List<String> names, List<String> forPip, boolean inline) {
  private static final String INLINE = "(?ms)^# /// script\\s*$(.*?)^# ///\\s*$";
  private static final int MAX_INCLUDES = 5;

  /**
   * The nearest declaration to {@code file} counts: its own, a requirements file below the
   * manifest, the manifest, or any other.
   */
  static Dependencies of(PythonProject project, @Nullable Path file, List<String> extras) {
    Matcher block = Regex.of(INLINE).matcher(file == null ? "" : FileContents.readOrEmpty(file));
    if (block.find()) {
      byte[] toml = Regex.of("(?m)^# ?").matcher(block.group(1)).replaceAll("").getBytes(UTF_8);
      List<String> listed =
          Document.parse(Format.TOML, toml).at(KeyPath.of("dependencies")).stringItems();
      return new Dependencies(namesOf(listed), listed, true);
    }
    Value table = project.manifest().get("project");
    List<String> listed = new ArrayList<>(table.get("dependencies").stringItems());
    extras.forEach(
        extra -> listed.addAll(table.get("optional-dependencies").get(extra).stringItems()));
    List<String> names = new ArrayList<>(namesOf(listed));
    project
        .poetry()
        .get("dependencies")
        .members()
        .forEach(
            (name, terms) ->
                names.addAll(
                    name.equals("python")
                            || terms.get("optional").is(true)
                            || terms.get("markers").isPresent()
                        ? List.of()
                        : List.of(name)));
    List<String> forPip =
        new ArrayList<>(
            project.isPackage()
                ? List.of("-e", extras.isEmpty() ? "." : ".[" + String.join(",", extras) + "]")
                : listed);
    for (Path requirements :
        names.isEmpty()
            ? requirementsNear(project.folder(), file).stream().toList()
            : List.<Path>of()) {
      names.addAll(namesOf(lines(requirements, MAX_INCLUDES)));
      forPip.addAll(
          lines(requirements, MAX_INCLUDES).isEmpty()
              ? List.of()
              : List.of("-r", requirements.toString()));
    }
    // With nothing to fetch, a package runs from its sources as it is.
    boolean isListedElsewhere =
        table.get("dynamic").stringItems().contains("dependencies")
            || project.setup().contains("install_requires");
    boolean needsNothing =
        names.isEmpty()
            && listed.isEmpty()
            && !forPip.contains("-r")
            && !isListedElsewhere
            && !project.readsItsMetadata();
    if (names.isEmpty() && isListedElsewhere) {
      // An environment that has the project has what that needs.
      project.name().ifPresent(names::add);
    }
    return new Dependencies(names, needsNothing ? List.of() : forPip, false);
  }

  static boolean areInline(String source) {
    return Regex.contains(source, INLINE);
  }

  private static Optional<Path> requirementsNear(Path folder, @Nullable Path file) {
    Stream<Path> above =
        FileContents.upwards(file == null ? folder : file).stream()
            .filter(each -> each.startsWith(folder));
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
      lines.addAll(
          include.matches() && includes > 0
              ? lines(requirements.resolveSibling(include.group(1)), includes - 1)
              : bare.isEmpty() ? List.of() : List.of(bare));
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
}

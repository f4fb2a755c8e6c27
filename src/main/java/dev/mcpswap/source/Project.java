package dev.mcpswap.source;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's folder, and the names by which it is known. */
public final class Project {
  /** Too common to show that an entry runs this project. */
  private static final Set<String> GENERIC =
      Set.of("mcp", "server", "mcp-server", "cli", "main", "app", "index", "src", "run", "start");

  private final Path folder;
  private final String folderName;
  private final List<Ecosystem> ecosystems;
  private final Set<String> known = new HashSet<>();
  private final Map<List<String>, Boolean> verdicts = new HashMap<>();
  private @Nullable List<String> names;
  private @Nullable ProjectSettings settings;

  private Project(Path folder) {
    this(folder, String.valueOf(folder.getFileName()));
  }

  private Project(Path folder, String folderName) {
    this.folder = folder;
    this.folderName = folderName;
    this.ecosystems = Ecosystem.all().stream().filter(each -> each.recognises(folder)).toList();
  }

  public static Project at(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new Problem(folder + " is not a folder; --repo takes a server's checkout");
    }
    return new Project(FileContents.realPath(folder));
  }

  /** The nearest project from {@code folder} upwards; else that folder. */
  public static Project nearest(Path folder) {
    return at(
        FileContents.upwards(folder).stream()
            .filter(each -> new Project(each).isRecognised())
            .findFirst()
            .orElse(folder));
  }

  public Path folder() {
    return folder;
  }

  public boolean isRecognised() {
    return !ecosystems.isEmpty() || Files.isRegularFile(folder.resolve(ProjectSettings.FILE));
  }

  public ProjectSettings settings() {
    if (settings == null) {
      settings = ProjectSettings.in(folder);
    }
    return settings;
  }

  /** The package's name, else the folder's, without its "mcp" and "server" words. */
  public String defaultServerName() {

    String name = names().isEmpty() ? folderName : names().get(0);
    String scope = name.startsWith("@") ? name.replaceAll("^@|/.*", "") : "";
    return Stream.of(name.replaceFirst(".*/", ""), scope, folderName)
        .map(
            each ->
                each.replaceAll("(?i)(^|[-_. ])(mcp|server)(?=[-_. ]|$)", "")
                    .replaceFirst("^[-_. ]", ""))
        .filter(each -> !each.isEmpty())
        .findFirst()
        .orElse(name.replaceFirst(".*/", ""));
  }

  /** Whether a command line names this project's package, script, image or checkout. */
  public boolean isRunBy(List<String> words) {
    // Every CLI tends to have the same entries.
    return isRecognised()
        && verdicts.computeIfAbsent(words, any -> isRunBy(Invocation.parse(words)));
  }

  private boolean isRunBy(Invocation invocation) {
    if (known.isEmpty()) {
      names().forEach(name -> known.add(normalised(name)));
      known.removeAll(GENERIC);
      // Docker's own catalogue names its images so.
      known.add("mcp/" + normalised(defaultServerName()));
    }
    return invocation.names().stream().map(Project::normalised).anyMatch(known::contains)
        || invocation.paths().stream().anyMatch(this::holds);
  }

  /** This project at another commit. It goes by the user's folder's name, not by the cache's. */
  Project checkedOutIn(Path other) {
    return new Project(other, folderName);
  }

  /** The first ecosystem that has something to launch. */
  Ecosystem ecosystem() {
    if (ecosystems.isEmpty()) {
      throw EntryPoints.none(
          folder, "pyproject.toml, package.json, Cargo.toml, go.mod, pom.xml or Gradle build");
    }
    return ecosystems.stream()
        .filter(each -> ecosystems.size() == 1 || !each.entryPoints(folder).isEmpty())
        .findFirst()
        .orElse(ecosystems.get(0));
  }

  private boolean holds(String path) {
    return (path + "/").startsWith(folder + "/")
        ? !path.startsWith("/node_modules/", folder.toString().length())
        : leadsHere(path);
  }

  private boolean leadsHere(String path) {
    try {
      Path real = Path.of(path).toRealPath();
      return real.startsWith(folder) && !real.startsWith(folder.resolve("node_modules"));
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  private List<String> names() {
    if (names == null) {
      names = new ArrayList<>();
      try {
        if (!ecosystems.isEmpty()) {
          names.addAll(ecosystem().names(folder));
        }
        for (Ecosystem each : ecosystems.size() > 1 ? ecosystems : List.<Ecosystem>of()) {
          names.addAll(each.names(folder));
        }
      } catch (Problem brokenManifest) {
        // The build reports it; status and --command can do with the folder's name.
      }
      for (Value published : Manifest.hint(folder.resolve("server.json")).get("packages").items()) {
        published
            .get("identifier")
            .string()
            .map(id -> id.replaceFirst(":[^/]*$", ""))
            .ifPresent(names::add);
      }
    }
    return names;
  }

  private static String normalised(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

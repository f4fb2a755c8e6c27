package dev.mcpswap.checkout.project;

import dev.mcpswap.checkout.project.ecosystem.Ecosystem;
import dev.mcpswap.checkout.project.ecosystem.EntryPoints;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.checkout.project.ecosystem.python.Python;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server's folder, and the names by which it is known. */
public final class Project {

  private final Path folder;
  private final String folderName;
  private final Path settingsFile;
  private final List<Ecosystem> ecosystems;
  private final boolean ownsItsFiles;
  private @Nullable ProjectMatcher matcher;
  private @Nullable List<String> names;
  private @Nullable ProjectSettings settings;

  private Project(Path folder) {
    this(folder, String.valueOf(folder.getFileName()), folder.resolve(ProjectSettings.FILE));
  }

  private Project(Path folder, String folderName, Path settingsFile) {
    this(
        folder,
        folderName,
        settingsFile,
        Ecosystem.all().stream().filter(each -> each.recognises(folder)).toList(),
        Files.exists(folder.resolve(".git")));
  }

  private Project(
      Path folder,
      String folderName,
      Path settingsFile,
      List<Ecosystem> ecosystems,
      boolean ownsItsFiles) {
    this.settingsFile = settingsFile;
    this.folder = folder;
    this.folderName = folderName;
    this.ecosystems = ecosystems;
    this.ownsItsFiles = ownsItsFiles;
  }

  /**
   * A folder that is only where a command is run: an entry that runs a file in it is not its own.
   */
  public static Project bare(Path folder) {
    Path real = FileContents.realPath(folder);
    return new Project(
        real,
        String.valueOf(real.getFileName()),
        real.resolve(ProjectSettings.FILE),
        List.of(),
        false);
  }

  public boolean isHome(Host host) {
    return host.isSet("HOME") && folder.equals(FileContents.realPath(host.home()));
  }

  public static Project at(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new Problem(folder + " is not a folder; --repo takes a server's checkout");
    }
    return new Project(FileContents.realPath(folder));
  }

  /** Whether {@code folder} has a manifest or settings. */
  public static boolean isAt(Path folder) {
    return new Project(folder).isRecognised();
  }

  /** The nearest project from {@code folder} up to its repository's root; else that folder. */
  public static Project nearest(Path folder) {
    return at(GitLayout.nearest(folder, Project::isAt));
  }

  /** The file of a Python module that is imported from {@code folder}. */
  public static Optional<Path> moduleIn(Path folder, String module) {
    String path = module.replace('.', '/');
    return Stream.of(path, "src/" + path)
        .flatMap(each -> Stream.of(each + ".py", each + "/__main__.py"))
        .filter(any -> module.matches("\\w+(\\.\\w+)*"))
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** Its place in its repository; empty at the root. */
  public Path subfolder() {
    return GitLayout.subfolder(folder);
  }

  /** Whether there is a server here, as opposed to the root of a monorepo. */
  public boolean isLaunchable() {
    try {
      return Files.isRegularFile(settingsFile)
          || (!ecosystems.isEmpty() && !ecosystem().entryPoints(folder).isEmpty());
    } catch (Problem brokenManifest) {
      // The build will say what is wrong with it.
      return true;
    }
  }

  /** The projects below this folder that have something to launch. */
  public List<Project> members() {
    return SourceTree.folders(folder, 3).stream()
        .skip(1)
        .map(Project::new)
        .filter(Project::isLaunchable)
        .toList();
  }

  /** Whether this folder's {@code server.json} names {@code member}, or else that has its own. */
  public boolean publishes(Project member) {
    if (!Files.exists(folder.resolve(ServerJson.FILE))) {
      return Files.exists(member.folder.resolve(ServerJson.FILE));
    }
    ServerJson own = ServerJson.in(folder);
    return own.subfolder().isEmpty()
        ? own.identifiers().stream().anyMatch(member.matcher()::isName)
        : member.folder.endsWith(own.subfolder());
  }

  /** Whether uv can make an environment for it. */
  public boolean hasUvEnvironment() {
    return Manifest.readOrEmpty(folder.resolve("pyproject.toml")).get("project").isPresent();
  }

  /** Whether it is for mcpswap to say in which environment a Python command runs its code. */
  public boolean choosesPython() {
    return hasUvEnvironment()
        || (settings().build() == null
            && (ecosystems.isEmpty()
                || ecosystems.stream().anyMatch(each -> each.isRunBy("python"))));
  }

  /**
   * Whether an entry can be told to run it. A repository without a manifest is known by its files.
   */
  public boolean canBeMatched() {
    return isRecognised() || ownsItsFiles;
  }

  public Path folder() {
    return folder;
  }

  public boolean isRecognised() {
    return !ecosystems.isEmpty() || Files.isRegularFile(settingsFile);
  }

  public ProjectSettings settings() {
    if (settings == null) {
      settings = ProjectSettings.read(settingsFile, folder);
    }
    return settings;
  }

  /** Where the settings are read from. It need not exist. */
  public Path settingsFile() {
    return settingsFile;
  }

  /** The package's name, else the folder's, without its "mcp" and "server" words. */
  public String defaultServerName() {

    String name = names().isEmpty() ? folderName : names().get(0);
    String scope = name.startsWith("@") ? name.replaceAll("^@|/.*", "") : "";
    String unscoped = name.substring(name.lastIndexOf('/') + 1);
    for (String each : List.of(unscoped, scope, folderName)) {
      String bare = Regex.of("(?i)(^|[-_. ])(mcp|server)(?=[-_. ]|$)").matcher(each).replaceAll("");
      bare = Regex.replaceFirst(bare, "^[-_. ]", "");
      if (!bare.isEmpty()) {
        return bare;
      }
    }
    return unscoped;
  }

  /**
   * The entry point to run: the one asked for, else the settings', else the one that the entry
   * already runs, which may be a restricted one. Null leaves it to the ecosystem.
   */
  public @Nullable String entryPoint(@Nullable String asked, BuildChoice choice) {
    String named = asked == null ? settings().entry() : asked;
    if (named != null || !choice.file().isEmpty()) {
      return named == null ? choice.file() : named;
    }
    return ecosystem().entryPoints(folder).stream()
        .filter(each -> PackageSpec.lastSegment(each).equals(choice.program()))
        .findFirst()
        .orElse(null);
  }

  /** How to build and launch it. An entry point beats the settings, which beat the ecosystem. */
  public BuildRecipe recipe(@Nullable String asked, BuildChoice choice, Host host) {
    List<String> command = settings().command();
    List<List<String>> build = settings().build();
    BuiltServer.Edits edits =
        build == null ? BuiltServer.Edits.UNKNOWN : BuiltServer.Edits.AFTER_REBUILD;
    BuildRecipe recipe;
    if (!command.isEmpty() && asked == null) {
      Host here = host.in(folder);

      recipe =
          new BuildRecipe(
              List.of(),
              built ->
                  BuiltServer.ofProgram(GivenCommand.pinned(command, this, here), here, edits));
    } else if (!choice.ownCommand()) {
      String entry = entryPoint(asked, choice);
      recipe = ecosystemOf(entry, "").recipe(folder, entry, choice, host);
    } else if (ecosystems.isEmpty() && build == null && new Python().isRunBy(choice.runner())) {
      recipe = new Python().preparation(folder, choice, host);
    } else if (ecosystems.isEmpty()) {
      recipe = BuildRecipe.of(BuiltServer.given(List.of(), edits));
    } else {
      recipe = ecosystemOf(choice.file(), choice.runner()).preparation(folder, choice, host);
    }
    List<BuildRecipe.Step> steps =
        build == null
            ? recipe.steps().stream().map(choice::appliedTo).toList()
            : build.stream().map(words -> new BuildRecipe.Step(folder, words)).toList();
    return new BuildRecipe(steps, recipe.launch());
  }

  /**
   * This project at another commit. It goes by the user's folder's name, not by the cache's, and by
   * the user's settings if it has none.
   */
  public Project checkedOutIn(Path other) {
    Path own = other.resolve(ProjectSettings.FILE);
    return new Project(other, folderName, Files.exists(own) ? own : settingsFile);
  }

  /**
   * Where the folders of the project's checkout at {@code other} are in this one: its own, then its
   * monorepo's.
   */
  public Map<Path, Path> movesFrom(Path other) {
    Map<Path, Path> moves = new LinkedHashMap<>(Map.of(other, folder));
    Path subfolder = subfolder();
    if (other.endsWith(subfolder)) {
      int depth = subfolder.getNameCount();
      moves.put(FileContents.upwards(other).get(depth), FileContents.upwards(folder).get(depth));
    }
    return moves;
  }

  /** Whether JAVA_HOME decides what builds and runs it. */
  public boolean usesJavaHome() {
    return ecosystems.stream().anyMatch(each -> each.isRunBy("java"));
  }

  public List<Ecosystem> ecosystems() {
    return ecosystems;
  }

  /**
   * The first ecosystem that declares something to launch, or else has a file that looks like it,
   * and preferably a name.
   */
  public Ecosystem ecosystem() {
    if (ecosystems.isEmpty()) {
      throw EntryPoints.none(
          folder,
          "pyproject.toml, requirements.txt, package.json, Cargo.toml, go.mod, pom.xml or Gradle"
              + " build");
    }
    if (ecosystems.size() == 1) {
      return ecosystems.get(0);
    }
    List<Ecosystem> launchable =
        ecosystems.stream().filter(each -> !each.entryPoints(folder).isEmpty()).toList();
    return launchable.stream()
        .filter(each -> !each.guesses(folder))
        .findFirst()
        .or(() -> launchable.stream().filter(each -> !each.names(folder).isEmpty()).findFirst())
        .orElse((launchable.isEmpty() ? ecosystems : launchable).get(0));
  }

  /** Where manifests meet, the one that has the entry point, or else the runner, is meant. */
  private Ecosystem ecosystemOf(@Nullable String entry, String runner) {
    return ecosystems.stream()
        .filter(each -> ecosystems.size() > 1 && entry != null && each.has(folder, entry))
        .findFirst()
        .or(() -> ecosystems.stream().filter(each -> each.isRunBy(runner)).findFirst())
        .orElseGet(this::ecosystem);
  }

  boolean hasIdentity() {
    return Files.isRegularFile(settingsFile) || !names().isEmpty();
  }

  public ProjectMatcher matcher() {
    if (matcher == null) {
      matcher = new ProjectMatcher(this);
    }
    return matcher;
  }

  public List<String> names() {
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
      names.addAll(ServerJson.in(folder).identifiers());
    }
    return names;
  }
}

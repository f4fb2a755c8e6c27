package dev.mcpswap.checkout.project;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.LaunchLine;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** Tells whether a launch runs one project: by its names, or by a path into any checkout of it. */
public final class ProjectMatcher {
  /** Too common to show anything. */
  private static final String GENERIC =
      "mcp|server|mcp-server|cli|main|app|index|src|run|start|tests|tools|scripts";

  private static final String SOURCE_FILE = "([cm]?[jt]sx?|py|sh|rb|go|java|jar)(:\\w+)?";

  private final Project project;
  private final Set<String> names = new HashSet<>();
  private final Map<Path, Project> projects = new HashMap<>();

  /** Every agent tends to have the same entries. */
  private final Map<List<String>, Optional<LaunchLine>> found = new HashMap<>();

  ProjectMatcher(Project project) {
    this.project = project;
    project.names().forEach(name -> names.add(normalised(name)));
    names.removeIf(name -> Regex.matches(name, GENERIC));
    // Docker's own catalogue names its images so.
    names.add("mcp/" + normalised(project.defaultServerName()));
    projects.put(project.folder(), project);
  }

  /** The launch of this project among {@code words}; see {@link LaunchFinder#of}. */
  public Optional<LaunchLine> find(List<String> words, LaunchPaths paths, boolean chosen) {
    LaunchFinder.Recogniser recogniser =
        new LaunchFinder.Recogniser() {
          @Override
          public boolean names(String word) {
            return isName(word)
                || PackageSpec.imageNames(word).stream().anyMatch(ProjectMatcher.this::has)
                || (isPathLike(word) && ownFile(word, paths, paths.start()).isPresent());
          }

          @Override
          public boolean isCalled(String word) {
            return isName(word) || word.equals(project.defaultServerName());
          }

          @Override
          public boolean runs(ServerCommand command) {
            return isRunBy(command, paths);
          }
        };
    List<String> key = new ArrayList<>(words);
    String start = paths.start().map(Path::toString).orElse("");
    key.add(chosen + " " + paths.variables().get("PYTHONPATH") + start);
    if (words.stream().anyMatch(word -> word.contains("$"))) {
      return LaunchFinder.of(recogniser, words, chosen);
    }
    return found.computeIfAbsent(key, any -> LaunchFinder.of(recogniser, words, chosen));
  }

  /** Whether a package, program or module is one of this project's. */
  public boolean isName(String word) {
    return PackageSpec.names(word).stream().anyMatch(this::has);
  }

  /** The file or module that the command runs, if it lies in a checkout of this project. */
  public Optional<Path> subjectFile(ServerCommand command, LaunchPaths paths) {
    String subject = command.subject();
    if (command.runsModule()) {
      return paths.moduleFolders(command).stream()
          .flatMap(folder -> Project.moduleIn(folder, subject).stream())
          .findFirst()
          .filter(this::isOwn);
    }
    boolean isPath =
        isPathLike(subject) && !command.runsCode() && command.kind() != ServerCommand.Kind.IMAGE;
    return isPath ? ownFile(subject, paths, paths.base(command)) : Optional.empty();
  }

  /** Whether the runners work in a checkout of this project, or at the root of its monorepo. */
  public boolean worksInCheckout(ServerCommand command, LaunchPaths paths) {
    return paths.projects(command).stream().anyMatch(path -> checkoutAround(path).isPresent());
  }

  /**
   * The project's folder in the checkout that {@code path} lies in. That can be a folder beside or
   * below it, if the project is a member of a monorepo.
   */
  public Optional<Path> checkoutAround(Path path) {
    Path subfolder = project.subfolder();
    for (Path folder : FileContents.upwards(path)) {
      for (Path candidate : List.of(folder, folder.resolve(subfolder))) {
        if (Files.isDirectory(candidate) && isCheckout(candidate)) {
          return Optional.of(candidate);
        }
      }
      if (Files.exists(folder.resolve(".git"))) {
        break;
      }
    }
    return Optional.empty();
  }

  private boolean isRunBy(ServerCommand command, LaunchPaths paths) {
    if (command.kind() == ServerCommand.Kind.IMAGE) {
      return PackageSpec.imageNames(command.subject()).stream().anyMatch(this::has);
    }
    if (command.runsCode()) {
      Matcher words = Regex.of("[\\w@/-]+").matcher(command.subject());
      return words.results().anyMatch(word -> has(word.group()));
    }
    Optional<Path> file = subjectFile(command, paths);
    if (command.calls().isEmpty()) {
      // Among a wrapper's words, a folder or a data file is no command.
      String word = command.subject();
      boolean isProgram =
          paths
              .resolve(word, paths.base(command))
              .filter(path -> word.contains("/") && Files.exists(path))
              .map(path -> Files.isRegularFile(path) && (isProgram(path) || command.start() == 0))
              .orElse(true);
      return isProgram
          && (file.isPresent() || (isName(word) && word.equals(PackageSpec.withoutVersion(word))));
    }
    List<String> naming = command.namingWords();
    if (file.isPresent() || naming.stream().anyMatch(this::isName)) {
      return true;
    }
    // A task, Cargo's default binary, or a script with too common a name is whatever the folder
    // defines.
    boolean byFolder =
        (command.runsTask() && naming.size() == 1)
            || naming.isEmpty()
            || (command.has(Runner.Role.PYTHON_PROJECT)
                && project.names().contains(command.subject()));
    return (byFolder && paths.projects(command).stream().anyMatch(this::isOwn))
        || naming.stream()
            .filter(ProjectMatcher::isPathLike)
            .anyMatch(word -> ownFile(word, paths, paths.base(command)).isPresent());
  }

  /** What follows a colon is the rest of a class path, or the object that a file exports. */
  private Optional<Path> ownFile(String word, LaunchPaths paths, Optional<Path> base) {
    String suffix = "(" + PathText.SEPARATOR + "(?![^{]*})|#|\\[).*";
    String file = Regex.replaceFirst(PathText.withoutScheme(word), suffix, "");
    // Anything else, such as owner/repository, may only look like a path.
    boolean surelyPath =
        PathText.hasDrive(word)
            || Regex.matches(word, "(?s)[/.~${%].*|file:.*|.*\\." + SOURCE_FILE);
    return paths
        .resolve(file, base)
        .filter(path -> (surelyPath || Files.exists(path)) && isOwn(path));
  }

  /** Whether the path is the project's own: not a dependency's, and not a nested project's. */
  private boolean isOwn(Path path) {
    try {
      Path real = FileContents.realPath(path);
      // A manifest without a name, as npm leaves in a home folder or a build in dist/, owns
      // nothing.
      for (Path folder : FileContents.upwards(real)) {
        if (Files.isDirectory(folder)
            && (at(folder).hasIdentity() || (project.names().isEmpty() && isSameProject(folder)))) {
          String within = PathText.of(folder.relativize(real));
          return isCheckout(folder)
              && !Regex.matches(within, "(node_modules|\\.?venv|\\.local)(/.*)?");
        }
      }
      return false;
    } catch (Problem unreachable) {
      return false;
    }
  }

  private boolean isCheckout(Path folder) {
    String installedCopy = ".*/(node_modules|site-packages|\\.cargo/registry|pkg/mod)/.*";
    return isSameProject(folder) && !Regex.matches(PathText.of(folder), installedCopy);
  }

  private boolean isSameProject(Path folder) {
    Project other = at(folder);
    return other.folder().equals(project.folder())
        || (project.names().isEmpty() && isNamelessTwin(other))
        || (!project.names().isEmpty()
            && !other.names().isEmpty()
            && has(project.names().get(0))
            && other.names().get(0).equals(project.names().get(0)));
  }

  /**
   * A project without a name is known by its repository, or by the server that its settings name.
   */
  private boolean isNamelessTwin(Project other) {
    if (other.subfolder().equals(project.subfolder())
        && GitLayout.areOfOneRepository(other.folder(), project.folder())) {
      return true;
    }
    try {
      String server = project.settings().server();
      return server != null && server.equals(other.settings().server());
    } catch (Problem brokenSettings) {
      return false;
    }
  }

  private Project at(Path folder) {
    return projects.computeIfAbsent(folder, Project::at);
  }

  private boolean has(String name) {
    return names.contains(normalised(name));
  }

  /** On Windows every file counts as executable. */
  private static boolean isProgram(Path file) {
    return PathText.hasDrive(file.toString())
        ? Regex.matches(file.toString(), "(?i).*\\.(exe|cmd|bat)")
        : Files.isExecutable(file);
  }

  private static boolean isPathLike(String word) {
    if (PathText.hasDrive(word)) {
      return true;
    }
    if (Regex.matches(word, "(?s)[-@].*|(?!file:)[\\w+.-]+[:=].*/.*|[\\w.-]+(/.*)?@.*")) {
      return false;
    }
    return word.contains("/") || Regex.matches(word, "\\.|[\\w.-]+\\." + SOURCE_FILE);
  }

  private static String normalised(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

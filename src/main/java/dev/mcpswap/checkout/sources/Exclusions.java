package dev.mcpswap.checkout.sources;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What is no source although git does not ignore it: untracked logs, what the server has been seen
 * to write, and what the project's {@code ignore} names.
 */
public final class Exclusions implements Predicate<Path> {
  private static final String LOG = "(?s).*\\.log(\\.\\d+)?";

  private final Set<Path> paths = new HashSet<>();
  private final Set<String> serverFiles = new HashSet<>();

  /** Reads them as they are now. */
  public Exclusions(Path project, Host host) {
    FileContents.readOrEmpty(serverFiles(project, host)).lines().forEach(serverFiles::add);
    Map<Path, List<String>> byFolder = new HashMap<>();
    for (String pattern : patternsOf(project)) {
      // git's own patterns cannot leave their folder, and a monorepo's other members are watched
      // too.
      String up = Regex.replaceFirst(pattern, "(?s)^!?((\\.\\./)*).*", "$1");
      byFolder
          .computeIfAbsent(project.resolve(up).normalize(), any -> new ArrayList<>())
          .add(up.isEmpty() ? pattern : Regex.replaceFirst(pattern, "(\\.\\./)+", "/"));
    }
    byFolder.forEach((folder, patterns) -> paths.addAll(matching(patterns, folder, host)));
  }

  /** Whether a file or folder is left out. That holds for all below it too. */
  @Override
  public boolean test(Path path) {
    return (isLog(path) && !Files.isDirectory(path)) || isNamed(path);
  }

  /** The same for a file that git tracks. Such a log may be one that the server reads. */
  boolean isNamed(Path path) {
    String name = path.toString();
    return (!serverFiles.isEmpty()
            && (serverFiles.contains(name) || serverFiles.contains(kindOf(path))))
        || (!paths.isEmpty() && FileContents.upwards(path).stream().anyMatch(paths::contains));
  }

  public static boolean isLog(Path path) {
    String name = path.toString();
    return name.contains(".log") && Regex.matches(name, LOG);
  }

  /** {@code text} with a 0 for each count, time or id. */
  static String withoutNumbers(String text) {
    return Regex.of("[0-9a-fA-F]*\\d[0-9a-fA-F]*").matcher(text).replaceAll("0");
  }

  /** What files have in common whose names differ only by a count, a time or an id. */
  public static String kindOf(Path file) {
    return file.resolveSibling(withoutNumbers(String.valueOf(file.getFileName()))) + "*";
  }

  /** The files that these are read from. */
  static List<Path> filesOf(Path project, Host host) {
    return List.of(project.resolve(ProjectSettings.FILE), serverFiles(project, host));
  }

  /**
   * Leaves a file, or a {@link #kindOf kind} of files, out for every relay and command, until
   * {@link #forgetServerFiles}.
   */
  public static void addServerFile(String file, Path project, Host host) {
    Path list = serverFiles(project, host);
    try {
      Files.createDirectories(list.resolveSibling(""));
      Files.writeString(list, file + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException unwritable) {
      // The file then goes on restarting the server.
    }
  }

  public static void forgetServerFiles(Path project, Host host) {
    ScratchFolder.deleteTree(serverFiles(project, host));
  }

  private static Path serverFiles(Path project, Host host) {
    return BuildFolder.of(project, host).resolve(".server-files");
  }

  private static List<String> patternsOf(Path project) {
    try {
      return Project.at(project).settings().ignore();
    } catch (Problem brokenSettings) {
      // The build reports them.
      return List.of();
    }
  }

  /**
   * git matches them, against an empty repository: so they hold for tracked files and outside git
   * too, and start at {@code folder}.
   */
  private static Set<Path> matching(List<String> patterns, Path folder, Host host) {
    host.require("git", "apply `ignore` in " + ProjectSettings.FILE);
    Git git = Git.on(host, null, new KnownSecrets());
    String failure = "git cannot apply `ignore` of " + ProjectSettings.FILE + " in " + folder;
    try (ScratchFolder empty = ScratchFolder.create(host)) {
      git.output(failure, empty.path(), "init", "--quiet", "--bare", "--template=");
      List<String> words =
          new ArrayList<>(List.of("--git-dir=" + empty.path(), "--work-tree=.", "ls-files", "-z"));
      words.addAll(List.of("--others", "--ignored", "--directory", "--exclude=node_modules/"));
      patterns.forEach(pattern -> words.add("--exclude=" + pattern));
      return SourceList.ignoredAmong(
          git.records(failure, folder, words.toArray(String[]::new)), folder);
    }
  }
}

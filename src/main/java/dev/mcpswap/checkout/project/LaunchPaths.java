package dev.mcpswap.checkout.project;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that an entry's words refer to. It takes variables in any agent's spelling: a
 * path only has to be recognised here, and the preflight expands it as the agent would.
 *
 * @param cwd the entry's working folder, as it is written
 * @param agentFolder where the agent is started
 * @param inAgentFolder whether relative paths are meant from there, as in a project's own file. An
 *     entry for every folder says nothing about this one by such a path
 */
public record LaunchPaths(
    Map<String, String> variables, @Nullable String cwd, Path agentFolder, boolean inAgentFolder) {
  private static final String VARIABLE =
      "^~(?=/|$)|\\$\\{(?:env:)?(\\w+)(?::-([^}]*))?}|\\{env:(\\w+)}|\\$(\\w+)|^%(\\w+)%";

  /** The folder in which the entry's first program starts, if that is known. */
  public Optional<Path> start() {
    Optional<Path> agent = Optional.of(agentFolder).filter(any -> inAgentFolder);
    return cwd == null ? agent : resolve(cwd, agent);
  }

  /** The folder in which the command's outermost runner starts. */
  public Optional<Path> beforeRunner(ServerCommand command) {
    Optional<Path> folder = start();
    for (String next : command.shellFolders()) {
      folder = resolve(next, folder);
    }
    return folder;
  }

  /** The folder in which the server starts. */
  public Optional<Path> base(ServerCommand command) {
    Optional<Path> folder = beforeRunner(command);
    for (RunnerCall call : command.calls()) {
      for (String next : call.values(call.folderOptions())) {
        folder = resolve(next, folder);
      }
    }
    return folder;
  }

  /**
   * The folders and manifests of the projects that the runners are pointed at, or else the base.
   */
  public List<Path> projects(ServerCommand command) {
    List<Path> named = new ArrayList<>();
    command
        .projectFolders()
        .forEach(word -> resolve(word, beforeRunner(command)).ifPresent(named::add));
    return named.isEmpty() ? base(command).stream().toList() : named;
  }

  /**
   * Where Python finds a module: the base, PYTHONPATH, and the project whose environment it runs
   * in.
   */
  List<Path> moduleFolders(ServerCommand command) {
    List<String> words = new ArrayList<>(List.of("."));
    String pythonPath = variables.getOrDefault("PYTHONPATH", ".");
    words.addAll(List.of(Regex.of(PathText.SEPARATOR).split(pythonPath)));
    String program = command.words().get(command.inner().at());
    words.add(Regex.replaceFirst(program, "/\\.?venv/(bin|Scripts)/.*", ""));
    words.addAll(command.projectFolders());
    return words.stream().flatMap(word -> resolve(word, base(command)).stream()).toList();
  }

  /**
   * What {@code word} names as a path; empty if that depends on a base or a variable that is not
   * known.
   */
  public Optional<Path> resolve(String word, Optional<Path> base) {
    String path = expand(PathText.of(PathText.withoutScheme(word)));
    // A folder's name may look like a variable, and an entry may have been copied from another
    // system.
    if (Regex.contains(path, "^[$%{<\\\\]")
        || (!PathText.isAbsolute(path) && Regex.contains(path, "\\$[{A-Z_]|%\\w+%"))) {
      return Optional.empty();
    }
    try {
      if (PathText.hasDrive(path) && !agentFolder.getFileSystem().getPath(path).isAbsolute()) {
        return Optional.empty();
      }
      return (PathText.isAbsolute(path) ? Optional.of(agentFolder) : base)
          .map(folder -> folder.resolve(path).normalize());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private String expand(String word) {
    if (word.indexOf('$') < 0
        && word.indexOf('{') < 0
        && !word.startsWith("~")
        && !word.startsWith("%")) {
      return word;
    }
    Matcher uses = Regex.of(VARIABLE).matcher(word);
    return uses.replaceAll(use -> Matcher.quoteReplacement(valueOf(use)));
  }

  private String valueOf(MatchResult match) {
    String name =
        Stream.of(match.group(1), match.group(3), match.group(4), match.group(5))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("HOME");
    String fallback = requireNonNullElse(match.group(2), match.group());
    return switch (name) {
      case "workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR", "PWD" ->
          inAgentFolder ? agentFolder.toString() : match.group();
      case "userHome" -> variables.getOrDefault("HOME", fallback);
      default -> variables.getOrDefault(name, fallback);
    };
  }
}

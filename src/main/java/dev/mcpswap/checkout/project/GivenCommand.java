package dev.mcpswap.checkout.project;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A launch that the user has written, with {@code --command} or in the project's settings. */
public final class GivenCommand {

  private GivenCommand() {}

  /**
   * {@code words}, with the program and the code that it runs by their full paths, since an agent
   * has its own PATH and folder. They are meant from that of {@code host}, or the project's.
   */
  public static List<String> pinned(List<String> words, Project project, Host host) {
    List<String> pinned = new ArrayList<>(words);
    pinned.set(0, program(words, host).words().get(0));
    ServerCommand command = ServerCommand.parse(words);
    if (!command.words().equals(words)
        || !command.shellFolders().isEmpty()
        || command.elsewhereAt() >= 0) {
      return pinned;
    }
    boolean stays =
        command.calls().stream().allMatch(call -> call.values(call.folderOptions()).isEmpty());
    boolean runsFile =
        stays
            && command.kind() == ServerCommand.Kind.PROGRAM
            && !(command.runsModule() || command.runsCode() || command.runsTask());
    for (int at = 1; at < words.size(); at++) {
      String word = words.get(at);
      boolean isFolder = at < command.argumentsFrom() && command.projectFolders().contains(word);
      // An interpreter that is not known takes its script first. A bare name may be an argument.
      boolean mayBeScript = at == 1 && command.calls().isEmpty() && word.contains("/");
      if (Regex.matches(word, "[\\w./][\\w./\\\\ -]*")
          && (isFolder || mayBeScript || (runsFile && at == command.subjectAt()))) {
        Path here = host.cwdOrRoot().resolve(word).normalize();
        Path file = Files.exists(here) ? here : project.folder().resolve(word).normalize();
        // What a build makes need not be there yet, nor a file that only another commit has.
        if (mayBeScript
            ? Files.isRegularFile(file)
            : (Files.exists(file) || word.contains("/") || SourceTree.isCode(word))) {
          Path real = FileContents.realPath(file);
          boolean throughLink =
              !file.startsWith(project.folder()) && real.startsWith(project.folder());
          pinned.set(at, (throughLink ? real : file).toString());
        }
      }
    }
    return pinned;
  }

  /**
   * {@code words}, with their paths into the checkout at {@code from} moved to that of {@code to}.
   * Empty if that is another checkout, and they would not run its code.
   */
  public static Optional<List<String>> moved(List<String> words, Path from, Project to) {
    if (GitLayout.holds(from, to.folder()) || GitLayout.holds(to.folder(), from)) {
      return Optional.of(words);
    }
    Map<Path, Path> moves = to.movesFrom(from);
    // A worktree may lie inside the first checkout, and what is there already stays.
    Stream<Path> roots =
        Stream.concat(
            Stream.of(to.folder()).filter(own -> own.startsWith(from)), moves.keySet().stream());
    String anyRoot =
        roots.map(root -> Pattern.quote(root.toString())).collect(Collectors.joining("|"));
    Pattern path =
        Pattern.compile(
            "(?<![^=:;,'\"\\s])(" + anyRoot + ")(?:[/\\\\]+([^:;,'\"]*))?(?![^:;,'\"\\s])");
    List<String> moved = new ArrayList<>();
    boolean runsIt = false;
    for (String word : words) {
      boolean isCode =
          moved.size() < argumentsFrom(words) || (moved.size() == 1 && SourceTree.isCode(word));
      runsIt |= isCode && path.matcher(word).find();
      moved.add(
          path.matcher(word)
              .replaceAll(match -> Matcher.quoteReplacement(moved(match, moves, from, isCode))));
    }
    return runsIt ? Optional.of(moved) : Optional.empty();
  }

  /** {@code words}, with other arguments for the server. */
  public static List<String> withArguments(List<String> words, List<String> arguments) {
    return Stream.concat(words.stream().limit(argumentsFrom(words)), arguments.stream()).toList();
  }

  /** What a checkout has to be made ready for. */
  public static BuildChoice needs(List<String> words) {
    ServerCommand command = ServerCommand.parse(words);
    String runner = command.calls().isEmpty() ? "" : command.outer().program();
    return BuildChoice.ofCommand(runner);
  }

  /** The launch up to its arguments. */
  public static BuiltServer program(List<String> words, Host host) {
    BuiltServer launch =
        BuiltServer.ofProgram(words.subList(0, 1), host, BuiltServer.Edits.UNKNOWN);
    String advice = "; --command takes the program alone, and its arguments go after `--`";
    return launch.flaw() != null && words.get(0).contains(" ")
        ? launch.flawed(launch.flaw() + advice)
        : launch;
  }

  private static int argumentsFrom(List<String> words) {
    ServerCommand command = ServerCommand.parse(words);
    boolean isKnown = command.words().equals(words) && command.argumentsFrom() > 0;
    return isKnown ? command.argumentsFrom() : words.size();
  }

  /** A file that only the first checkout has, such as a database, is still used there. */
  private static String moved(MatchResult path, Map<Path, Path> moves, Path from, boolean isCode) {
    Path root = from.resolve(path.group(1));
    Path there = moves.getOrDefault(root, root);
    String rest = requireNonNullElse(path.group(2), "");
    boolean stays =
        !isCode && Files.exists(root.resolve(rest)) && !Files.exists(there.resolve(rest));
    return stays ? path.group() : there + path.group().substring(path.group(1).length());
  }
}

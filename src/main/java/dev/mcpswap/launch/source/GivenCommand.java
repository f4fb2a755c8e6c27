package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.Host;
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

/** The whole launch that the user gives with {@code --command}. */
final class GivenCommand {
  private GivenCommand() {}

  /**
   * {@code words}, with the program and the code that it runs by their full paths. They were typed
   * in the user's shell, and an agent has its own PATH and folder.
   */
  static List<String> pinned(List<String> words, Project workingTree, Host host) {
    List<String> pinned = new ArrayList<>(words);
    pinned.set(0, program(words, host).words().get(0));
    ServerCommand command = ServerCommand.parse(words);
    if (!command.words().equals(words)
        || !command.shellFolders().isEmpty()
        || command.elsewhereAt() >= 0) {
      return pinned;
    }
    boolean changesFolder =
        command.calls().stream().anyMatch(call -> !call.values(call.folderOptions()).isEmpty());
    boolean runsFile =
        command.kind() == ServerCommand.Kind.PROGRAM
            && !command.runsModule()
            && !command.runsCode()
            && !command.runsTask()
            && !changesFolder;
    for (int at = 1; at < words.size(); at++) {
      String word = words.get(at);
      if (!Regex.matches(word, "[\\w.][\\w./\\\\ -]*")) {
        continue;
      }
      Optional<Path> found =
          Stream.of(host.cwdOrRoot(), workingTree.folder())
              .map(base -> base.resolve(word).normalize())
              .filter(Files::exists)
              .findFirst();
      if ((runsFile && at == command.subjectAt())
          || (at < command.argumentsFrom() && command.projectFolders().contains(word))) {
        // What a build makes need not be there yet.
        String unbuilt = PathText.of(word).contains("/") ? host.resolve(word).toString() : word;
        pinned.set(at, found.map(Path::toString).orElse(unbuilt));
      } else if (at == 1 && command.calls().isEmpty() && PathText.of(word).contains("/")) {
        // An interpreter that is not known takes its script here. A bare name may be the server's
        // own argument.
        pinned.set(at, found.filter(Files::isRegularFile).map(Path::toString).orElse(word));
      }
    }
    return pinned;
  }

  /**
   * {@code words}, with their paths into the checkout at {@code from} moved to that of {@code to}.
   * Empty if that is another checkout, and they would not run it.
   */
  static Optional<List<String>> moved(List<String> words, Path from, Project to) {
    if (from.equals(to.folder())) {
      return Optional.of(words);
    }
    Map<Path, Path> moves = to.movesFrom(from);
    String roots =
        moves.keySet().stream()
            .map(root -> Pattern.quote(root.toString()))
            .collect(Collectors.joining("|"));
    Pattern path =
        Pattern.compile("(?<![^=:;,\\s])(" + roots + ")(?:[/\\\\]+([^:;,]*))?(?![^:;,\\s])");
    int arguments = argumentsFrom(words);
    List<String> moved = new ArrayList<>();
    for (String word : words) {
      boolean isCode = moved.size() < arguments;
      moved.add(
          path.matcher(word)
              .replaceAll(match -> Matcher.quoteReplacement(moved(match, moves, from, isCode))));
    }
    return Optional.of(moved).filter(any -> !moved.equals(words));
  }

  /** {@code words}, with other arguments for the server. */
  static List<String> withArguments(List<String> words, List<String> arguments) {
    return Stream.concat(words.stream().limit(argumentsFrom(words)), arguments.stream()).toList();
  }

  /** What a checkout has to be made ready for. */
  static BuildChoice needs(List<String> words) {
    ServerCommand command = ServerCommand.parse(words);
    String runner = command.calls().isEmpty() ? "" : command.outer().program();
    return new BuildChoice("", "", true, runner, runner, List.of());
  }

  /** The launch up to its arguments. */
  static BuiltServer program(List<String> words, Host host) {
    BuiltServer launch =
        BuiltServer.ofProgram(words.subList(0, 1), host, BuiltServer.Edits.UNKNOWN);
    return launch.flaw() != null && words.get(0).contains(" ")
        ? launch.flawed(
            launch.flaw() + "; --command takes the program alone, and its arguments go after `--`")
        : launch;
  }

  private static int argumentsFrom(List<String> words) {
    ServerCommand command = ServerCommand.parse(words);
    return command.words().equals(words) ? Math.max(1, command.argumentsFrom()) : words.size();
  }

  /** A file that only the first checkout has, such as a database, is still used there. */
  private static String moved(MatchResult path, Map<Path, Path> moves, Path from, boolean isCode) {
    Path root = from.resolve(path.group(1));
    Path there = requireNonNull(moves.get(root));
    String rest = requireNonNullElse(path.group(2), "");
    boolean stays =
        !isCode && Files.exists(root.resolve(rest)) && !Files.exists(there.resolve(rest));
    return stays ? path.group() : there + path.group().substring(path.group(1).length());
  }
}

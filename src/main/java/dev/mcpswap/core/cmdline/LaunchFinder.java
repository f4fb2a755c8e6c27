package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds where a launch starts among an entry's words. Whatever stands before it is a wrapper. */
public final class LaunchFinder {
  private static final String RUNNER_CALL =
      "(^|[ /])((npx|uvx|bunx|pipx) "
          + "|(node|bun|python[\\d.]*|java|docker|podman|uv) (run |-m |-jar |\\S*[./]))";

  private static final String MANAGERS = "mcpm|thv";

  /** Knows one project. */
  public interface Recogniser {
    /** Whether this word, taken alone, is one of the project's names or files. */
    boolean names(String word);

    /** Whether people would register the project under this name. */
    boolean isCalled(String word);

    boolean runs(ServerCommand command);
  }

  private interface Search {
    Optional<ServerCommand> in(List<String> words, int from);
  }

  private LaunchFinder() {}

  /**
   * The launch of one project.
   *
   * @param chosen whether the entry is already taken to be that project's, so that a hint will do
   */
  public static Optional<LaunchLine> of(Recogniser project, List<String> written, boolean chosen) {
    List<String> words = readable(written);
    Search sure = (all, from) -> ofProject(project, all, from);
    if (CmdCall.script(words).isPresent()) {
      LaunchLine line = inCmdScript(words, sure);
      return Optional.of(line).filter(any -> line.command().kind() != ServerCommand.Kind.UNKNOWN);
    }
    Optional<LaunchLine> found =
        inScript(words, sure).or(() -> sure.in(words, 0).map(LaunchLine::of));
    if (found.isEmpty()
        && heldName(words)
            .filter(name -> project.isCalled(name) || (chosen && Runners.isAny(words, MANAGERS)))
            .isPresent()) {
      return Optional.of(LaunchLine.of(ServerCommand.unknown(words)));
    }
    return found.isPresent() || !chosen ? found : hinted(project, words).map(LaunchLine::of);
  }

  /**
   * The name by which a manager is asked for a launch that it keeps elsewhere, as in {@code mcpm
   * run NAME}. A wrapper that is not known would put {@code --} before a command.
   */
  public static Optional<String> heldName(List<String> words) {
    int verb = words.indexOf("run");
    boolean isManager =
        verb > 0
            && verb + 1 < words.size()
            && Regex.matches(words.get(verb + 1), "[\\w@][\\w@/.-]*")
            && !ServerCommandParser.isRunner(words.get(verb + 1))
            && (Runners.isAny(words.subList(0, verb), MANAGERS)
                || (verb == 1
                    && !ServerCommandParser.isRunner(words.get(0))
                    && !Runners.is(words.get(0), Runners.WRAPPERS)));
    return isManager ? Optional.of(words.get(verb + 1)) : Optional.empty();
  }

  /** The launch of whatever server. Its kind is unknown if it cannot be told from its wrappers. */
  public static LaunchLine any(List<String> written) {
    List<String> words = readable(written);
    if (CmdCall.script(words).isPresent()) {
      return inCmdScript(words, LaunchFinder::ofAnyServer);
    }
    boolean scripted =
        IntStream.range(0, words.size())
            .anyMatch(
                i -> isScript(words, i) && (i == 0 || Runners.is(words.get(0), Runners.SHELLS)));
    return (scripted
            ? inScript(words, LaunchFinder::ofAnyServer)
            : ofAnyServer(words, 0).map(LaunchLine::of))
        .orElseGet(() -> LaunchLine.of(ServerCommand.unknown(words)));
  }

  /** What runs a container at {@code at}, with its options. */
  public static Optional<ServerCommand> containerAt(List<String> words, int at) {
    return ServerCommandParser.parse(words, at, word -> false)
        .filter(command -> command.kind() == ServerCommand.Kind.IMAGE);
  }

  /** Without the habits of Windows, so that all that follows has one spelling to know. */
  private static List<String> readable(List<String> words) {
    List<String> launch =
        CmdCall.launchAt(words) == 0
            ? words
            : Value.array(CmdCall.unwrapped(words.stream().map(Value::of).toList())).stringItems();
    // A container's words are read to be written again, and the paths in it are not those of
    // Windows.
    if (launch.stream().noneMatch(word -> word.indexOf('\\') >= 0)
        || Runners.isAny(launch, Runners.ELSEWHERE)) {
      return launch;
    }
    List<String> slashed = new ArrayList<>(launch);
    slashed.replaceAll(PathText::of);
    return slashed;
  }

  /** A line for cmd is looked into, but never rewritten: its quoting is another than a shell's. */
  private static LaunchLine inCmdScript(List<String> words, Search search) {
    List<String> inner = readable(CmdCall.script(words).orElseThrow());
    ShellScript script =
        new ShellScript(
            inner.stream().map(word -> new ShellScript.Token(word, word, false)).toList());
    ServerCommand command = search.in(inner, 0).orElseGet(() -> ServerCommand.unknown(inner));
    return new LaunchLine(command, words.size() - 1, script, words.get(words.size() - 1));
  }

  private static Optional<LaunchLine> inScript(List<String> words, Search search) {
    for (int at = 0; at < words.size(); at++) {
      if (!isScript(words, at)) {
        continue;
      }
      ShellScript script = ShellScript.of(words.get(at));
      List<Integer> starts = script.commandStarts();
      for (int i = starts.size() - 1; i >= 0; i--) {
        int start = starts.get(i);
        Optional<ServerCommand> command =
            search.in(script.words().subList(0, script.endOfCommand(start)), start);
        if (command.isPresent()) {
          List<String> before = words.subList(0, at);
          boolean elsewhere = Runners.isAny(before, Runners.ELSEWHERE);
          String beyond = elsewhere ? String.join(" ", before) : script.beyond(start).orElse(null);
          return Optional.of(new LaunchLine(command.get(), at, script, beyond));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The word after {@code sh -c} or a wrapper's like option, or a whole line given as the command.
   */
  private static boolean isScript(List<String> words, int at) {
    String word = words.get(at);
    if (at == 0) {
      return word.contains(" ") && Regex.matches(word, "(?s)[^/]*\\s.*|.*\\s-.*");
    }
    String before = words.get(at - 1);
    if (!before.startsWith("-")) {
      return false;
    }
    boolean shell = Runners.isAny(words.subList(0, at), Runners.SHELLS + "|fish");
    return shell
        ? Regex.matches(before, "-\\w*c")
        : Regex.matches(before, "--(command|stdio|run)") && word.contains(" ");
  }

  private static Optional<ServerCommand> ofProject(
      Recogniser project, List<String> words, int from) {
    ServerCommand bare = null;
    for (int at = from; at < words.size(); at++) {
      boolean runner = ServerCommandParser.isRunner(words.get(at));
      boolean afterWrapper = at > from && isWrapped(words, from, at);
      if (!runner && at > from && !afterWrapper) {
        continue;
      }
      Optional<ServerCommand> command =
          ServerCommandParser.parse(words, at, project::names).filter(project::runs);
      if (command.isPresent() && (runner || at == from)) {
        // A container that is given a runner of its own is only a wrapper around that.
        int inside = command.get().argumentsFrom();
        boolean isGivenRunner =
            command.get().kind() == ServerCommand.Kind.IMAGE
                && inside < words.size()
                && ServerCommandParser.isRunner(words.get(inside));
        return isGivenRunner
            ? ServerCommandParser.parse(words, inside, project::names).or(() -> command)
            : command;
      }
      if (command.isPresent()
          && (bare == null || likelihood(words, at) > likelihood(words, bare.start()))) {
        bare = command.get();
      }
    }
    return Optional.ofNullable(bare);
  }

  /** Of two mentions, as in {@code conda run -n demo demo}, the one that is no option's value. */
  private static int likelihood(List<String> words, int at) {
    return words.get(at - 1).equals("--") ? 2 : isOption(words.get(at - 1)) ? 0 : 1;
  }

  /**
   * A bare name is a command after a separator, a variable or a known wrapper; else an argument.
   */
  private static boolean isWrapped(List<String> words, int from, int at) {
    String before = words.get(at - 1);
    if (before.equals("--") || isAssignment(before) || Runners.is(before, Runners.WRAPPERS)) {
      return true;
    }
    // What follows another server's runner are that server's arguments.
    return Runners.is(words.get(from), Runners.WRAPPERS)
        && words.subList(from + 1, at).stream().noneMatch(ServerCommandParser::isRunner)
        && ServerCommandParser.parse(words, from, word -> false)
            .filter(outer -> outer.has(Runner.Role.IMAGE) || outer.has(Runner.Role.PACKAGE))
            .isEmpty();
  }

  /**
   * A source file in the checkout under an unknown runner, or the project's name after an unknown
   * wrapper.
   */
  private static Optional<ServerCommand> hinted(Recogniser project, List<String> words) {
    for (int at = 1; at < words.size(); at++) {
      String word = words.get(at);
      if (project.names(word) && Regex.matches(word, ".*\\.([cm]?[jt]s|py|sh|rb|exs)")) {
        return Optional.of(new ServerCommand(words, 0, List.of(), at, at + 1));
      }
      ServerCommand bare = new ServerCommand(words, at, List.of(), at, at + 1);
      if (!ServerCommandParser.isRunner(words.get(0))
          && !isOption(words.get(at - 1))
          && project.runs(bare)) {
        return Optional.of(bare);
      }
    }
    return Optional.empty();
  }

  private static Optional<ServerCommand> ofAnyServer(List<String> words, int from) {
    int at = from;
    while (at < words.size()
        && (isAssignment(words.get(at))
            || Runners.is(words.get(at), "env|exec|nohup|cmd")
            || at < CmdCall.launchAt(words))) {
      at++;
    }
    if (at == words.size()) {
      return Optional.empty();
    }
    Optional<ServerCommand> command = ServerCommandParser.parse(words, at, word -> false);
    boolean isRunner = command.filter(found -> !found.calls().isEmpty()).isPresent();
    boolean isWrapper = !isRunner && Runners.is(words.get(at), Runners.WRAPPERS);
    int rest = isRunner ? command.get().argumentsFrom() : at;
    int next = rest + words.subList(rest, words.size()).indexOf("--") + 1;
    if (next > rest
        && next < words.size()
        && (isWrapper || ServerCommandParser.isRunner(words.get(next)))) {
      return ofAnyServer(words, next);
    }
    return command.filter(
        found ->
            !isWrapper
                && !found.runsCode()
                && !words.get(found.start()).startsWith("-")
                && !hidesAnotherLaunch(found));
  }

  /** A program with a runner among its arguments is most likely a wrapper that is not known. */
  private static boolean hidesAnotherLaunch(ServerCommand command) {
    List<String> words = command.words();
    if (command.kind() == ServerCommand.Kind.BRIDGE) {
      return words.stream().noneMatch(word -> Regex.matches(word, "https?://.*"));
    }
    String arguments = String.join(" ", words.subList(command.argumentsFrom(), words.size()));
    return command.kind() != ServerCommand.Kind.IMAGE && Regex.contains(arguments, RUNNER_CALL);
  }

  private static boolean isAssignment(String word) {
    return Regex.matches(word, "(?s)\\w+=(?!=).*");
  }

  private static boolean isOption(String word) {
    return word.startsWith("-") && !word.equals("--");
  }
}

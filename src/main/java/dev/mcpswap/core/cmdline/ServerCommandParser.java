package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Reads one launch from a given word on. An option that it does not know is settled by where the
 * project's name stands; failing that it gives up, since a wrong guess could drop {@code
 * --read-only}.
 */
final class ServerCommandParser {
  private final List<String> words;
  private final Predicate<String> namesProject;
  private final List<RunnerCall> calls = new ArrayList<>();
  private int at;

  private ServerCommandParser(List<String> words, int start, Predicate<String> namesProject) {
    this.words = words;
    this.namesProject = namesProject;
    this.at = start;
  }

  /**
   * The launch at {@code start}; empty if a runner stands there whose words cannot be told apart.
   */
  static Optional<ServerCommand> parse(
      List<String> words, int start, Predicate<String> namesProject) {
    return new ServerCommandParser(words, start, namesProject).parse(start);
  }

  static boolean isRunner(String word) {
    return !runnersOf(word).isEmpty();
  }

  private static List<Runner> runnersOf(String word) {
    String program = Runners.programOf(word);
    return Runners.ALL.stream().filter(runner -> Regex.matches(program, runner.program())).toList();
  }

  private Optional<ServerCommand> parse(int start) {
    while (at < words.size() && isRunner(words.get(at)) && mayNest()) {
      if (!readCall()) {
        // Without its subcommand, a word such as `mcp` is only the name of a package or a task.
        boolean onlyAName =
            runnersOf(words.get(at)).stream().noneMatch(runner -> runner.subcommands().isEmpty());
        if (calls.isEmpty() || !onlyAName) {
          return Optional.empty();
        }
        break;
      }
    }
    boolean needsNoSubject = !calls.isEmpty() && last().isOf("cargo");
    if (at == words.size() && !needsNoSubject) {
      return Optional.empty();
    }
    int subjectAt = needsNoSubject ? -1 : at++;
    if (!calls.isEmpty() && Regex.matches(last().program(), "npm|pnpm|nix")) {
      skipSeparator();
    }
    ServerCommand command = new ServerCommand(words, start, List.copyOf(calls), subjectAt, at);
    boolean ownsArguments =
        command.kind() == ServerCommand.Kind.BRIDGE || command.has(Runner.Role.CATALOGUE);
    int argumentsFrom = ownsArguments ? words.size() : at;
    return Optional.of(new ServerCommand(words, start, command.calls(), subjectAt, argumentsFrom));
  }

  /** As in {@code uv run python}, {@code npx tsx} and {@code node node_modules/.bin/tsx}. */
  private boolean mayNest() {
    if (calls.isEmpty()) {
      return true;
    }
    Runner.Role role = runnersOf(words.get(at)).get(0).role();
    boolean interprets = role == Runner.Role.INTERPRETER || role == Runner.Role.CATALOGUE;
    boolean provides =
        last().is(Runner.Role.PACKAGE)
            || last().is(Runner.Role.PYTHON_PROJECT)
            || last().isOf("npx");
    return interprets && (provides || words.get(at).contains("node_modules/"));
  }

  private boolean readCall() {
    int from = at;
    for (Runner runner : runnersOf(words.get(from))) {
      at = from + 1;
      List<RunnerCall.Option> options = new ArrayList<>();
      if (readSubcommands(runner, options) && readOptions(runner, options)) {
        skipSeparator();
        calls.add(new RunnerCall(runner, Runners.programOf(words.get(from)), from, options));
        return true;
      }
    }
    at = from;
    return false;
  }

  private boolean readSubcommands(Runner runner, List<RunnerCall.Option> options) {
    String seen = "";
    for (int count = 0; !Regex.matches(seen, runner.subcommands()); count++) {
      if (count == 2 || !readOptions(runner, options) || at == words.size()) {
        return false;
      }
      seen = (seen + " " + words.get(at++)).strip();
    }
    return true;
  }

  private boolean readOptions(Runner runner, List<RunnerCall.Option> options) {
    while (at < words.size() && isOption(words.get(at))) {
      int from = at++;
      String word = words.get(from);
      String[] parts = word.split("=", 2);
      int glued = gluedValueAt(runner, word, parts[0]);
      // These hand over a script, which is looked into apart.
      if (parts[0].equals("--call")
          || (Regex.matches(word, "-\\w*c") && Regex.matches(runner.family(), "script|npx"))) {
        return false;
      } else if (glued > 0) {
        options.add(
            new RunnerCall.Option(word.substring(0, glued), word.substring(glued), from, at));
      } else if (parts.length == 2 || Regex.matches(word, runner.switches())) {
        options.add(new RunnerCall.Option(parts[0], parts.length == 2 ? parts[1] : "", from, at));
      } else if (at < words.size()
          && (Regex.matches(word, runner.valued()) || takesValue(runner))) {
        options.add(new RunnerCall.Option(word, words.get(at++), from, at));
      } else if (isProjectAhead(at) || runner.family().equals("cargo")) {
        options.add(new RunnerCall.Option(word, "", from, at));
      } else {
        return false;
      }
    }
    return true;
  }

  /**
   * Where the value starts if a short option has it in the same word, as {@code -eA=1} does; else
   * 0.
   */
  private static int gluedValueAt(Runner runner, String word, String name) {
    if (word.startsWith("--")
        || Regex.matches(name, runner.valued())
        || Regex.matches(name, runner.switches())) {
      return 0;
    }
    return IntStream.range(2, Math.min(name.length(), 5))
        .filter(end -> Regex.matches(word.substring(0, end), runner.valued()))
        .findFirst()
        .orElse(0);
  }

  /**
   * An unknown option owns the next word if that can be nothing else, and the project comes later.
   */
  private boolean takesValue(Runner runner) {
    String next = words.get(at);
    return !next.startsWith("-")
        && !namesProject.test(next)
        && !isRunner(next)
        && !List.of(runner.subcommands().split("[ |()?]+")).contains(next)
        && isProjectAhead(at + 1);
  }

  private boolean isProjectAhead(int from) {
    return words.subList(from, words.size()).stream().anyMatch(namesProject);
  }

  private void skipSeparator() {
    at += at < words.size() && words.get(at).equals("--") ? 1 : 0;
  }

  private RunnerCall last() {
    return calls.get(calls.size() - 1);
  }

  private static boolean isOption(String word) {
    return word.length() > 1
        && !word.equals("--")
        && (word.startsWith("-") || word.startsWith("+"));
  }
}

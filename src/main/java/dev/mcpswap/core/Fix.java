package dev.mcpswap.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the user can do about a finding. Its {@code toString} is the text to show. */
public sealed interface Fix {
  static Fix advice(String text) {
    return new Advice(text);
  }

  /**
   * A command of mcpswap's own, narrowed so that it reaches nothing but what it was printed for.
   */
  record Command(String name, List<String> clis, String server, Scope scope, List<String> options)
      implements Fix {
    public Command with(List<String> more) {
      List<String> all = Stream.concat(options.stream(), more.stream()).toList();
      return new Command(name, clis, server, scope, all);
    }

    public Command with(String... more) {
      return with(List.of(more));
    }

    public Command forClis(List<String> others) {
      return new Command(name, others, server, scope, options);
    }

    /**
     * The fewest commands that do the work of one run's. An agent without scopes takes either, so
     * those that are joined get the narrower one.
     */
    public static List<Command> joined(List<Command> commands) {

      Map<List<String>, Command> joined = new LinkedHashMap<>();
      for (Command each : commands) {
        joined.merge(each.with(each.name, each.server).options, each, Command::joinedWith);
      }
      return List.copyOf(joined.values());
    }

    private Command joinedWith(Command other) {
      List<String> both = Stream.concat(clis.stream(), other.clis.stream()).distinct().toList();
      return (scope == Scope.PROJECT ? this : other).forClis(both);
    }

    @Override
    public String toString() {
      List<String> words =
          new ArrayList<>(List.of("mcpswap", name, "--cli", String.join(",", clis)));
      words.addAll(
          server.startsWith("-") ? List.of("--server=" + server) : List.of("--server", server));
      words.addAll(List.of("--scope", scope.toString()));
      words.addAll(options);
      return Shell.join(words);
    }
  }

  /** Opening a file in the user's editor. */
  record Edit(Path file) implements Fix {
    @Override
    public String toString() {
      return (PathText.hasDrive(file.toString()) ? "notepad " : "${EDITOR:-vi} ")
          + Shell.quote(file);
    }
  }

  /** A sentence, or another program's command. */
  record Advice(String text) implements Fix {
    @Override
    public String toString() {
      return text;
    }
  }
}

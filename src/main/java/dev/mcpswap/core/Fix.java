package dev.mcpswap.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user can do about a finding. Its {@code toString} is the text to show. */
public sealed interface Fix {
  static Fix advice(String text) {
    return new Advice(text);
  }

  /** The fewest fixes that do the work of {@code fixes}. */
  static List<Fix> joined(List<? extends Fix> fixes) {
    Map<List<String>, Fix> joined = new LinkedHashMap<>();
    fixes.forEach(each -> joined.merge(each.kind(), each, Fix::and));
    return List.copyOf(joined.values());
  }

  /** Equal for the fixes that can be said as one. */
  default List<String> kind() {
    return List.of(toString());
  }

  /** This together with another of its {@link #kind}. */
  default Fix and(Fix other) {
    return this;
  }

  /**
   * A command of mcpswap's own, narrowed so that it reaches nothing but what it was printed for.
   *
   * @param clis empty if it needs no narrowing to agents
   * @param scope null if it needs none to a scope
   */
  record Command(
      String name, List<String> clis, String server, @Nullable Scope scope, List<String> options)
      implements Fix {
    public Command with(List<String> more) {
      List<String> all = Stream.concat(options.stream(), more.stream()).toList();
      return new Command(name, clis, server, scope, all);
    }

    public Command with(String... more) {
      return with(List.of(more));
    }

    @Override
    public List<String> kind() {
      return with(name, server).options;
    }

    /** An agent without scopes takes either, so those that are joined get the narrower one. */
    @Override
    public Fix and(Fix fix) {
      Command other = (Command) fix;
      List<String> both = Stream.concat(clis.stream(), other.clis.stream()).distinct().toList();
      return new Command(name, both, server, scope == Scope.PROJECT ? scope : other.scope, options);
    }

    @Override
    public String toString() {
      List<String> words = new ArrayList<>(List.of("mcpswap", name));
      words.addAll(clis.isEmpty() ? List.of() : List.of("--cli", String.join(",", clis)));
      words.addAll(
          server.startsWith("-") ? List.of("--server=" + server) : List.of("--server", server));
      words.addAll(scope == null ? List.of() : List.of("--scope", scope.toString()));
      words.addAll(options);
      return Shell.join(words);
    }
  }

  /** Something to do about an entry, which stands in each of {@code files}. */
  record Change(String what, List<Path> files) implements Fix {
    @Override
    public List<String> kind() {
      return List.of(what, "");
    }

    @Override
    public Fix and(Fix other) {
      return new Change(
          what, Stream.concat(files.stream(), ((Change) other).files.stream()).distinct().toList());
    }

    @Override
    public String toString() {
      return what
          + "; the entry is in "
          + String.join(", ", files.stream().map(Path::toString).toList());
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

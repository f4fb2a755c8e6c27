package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** Moves the paths that lead into the checkouts which a launch ran from, to the new one. */
final class Relocation {
  /** A path in a word: all of it, or what follows {@code =}, {@code :}, a comma or a space. */
  private static final String PATH =
      "(?<![^=:;,\\s])(?:file:(?://)?+(?:/(?=[A-Za-z]:))?+)?+"
          + "((?:[A-Za-z]:(?=[/\\\\])|(?=[/~$%]|\\\\\\\\|\\{env:))(?:\\$?\\{[^}]*}|[^=:;,#\\[])+)";

  /** What a build makes, and so need not be there yet. */
  private static final String BUILT = "(.*/)?(\\.?venv|node_modules|dist|build|target)(/.*)?";

  private final LaunchPaths paths;
  private final AgentQuoting spelling;

  /** From a previous checkout to the new one. A member's folder comes before its monorepo's. */
  private final Map<Path, Path> moves = new LinkedHashMap<>();

  private final Set<String> remarks = new LinkedHashSet<>();

  /** Takes the project's folder in each previous checkout. */
  Relocation(Collection<Path> previous, Project to, LaunchPaths paths, AgentQuoting spelling) {
    this.paths = paths;
    this.spelling = spelling;
    previous.forEach(from -> moves.putAll(to.movesFrom(from)));
  }

  Set<String> remarks() {
    return remarks;
  }

  boolean covers(Path path) {
    return moves.keySet().stream().anyMatch(path::startsWith);
  }

  boolean isMentionedIn(String text) {
    return Regex.of(PATH)
        .matcher(text)
        .results()
        .anyMatch(match -> pathOf(match).filter(this::covers).isPresent());
  }

  boolean isMoved(Path path) {
    return !counterpart(path).equals(path);
  }

  /** The same place in the new checkout; {@code path} itself if it lies in no other. */
  Path counterpart(Path path) {
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      if (path.startsWith(move.getKey())
          && !FileContents.realPath(move.getKey()).equals(move.getValue())) {
        // A checkout may lie inside another, as worktrees often do.
        boolean isThere =
            path.startsWith(move.getValue()) && move.getValue().startsWith(move.getKey());
        return isThere ? path : move.getValue().resolve(move.getKey().relativize(path));
      }
    }
    return path;
  }

  /**
   * {@code word} with its paths moved. A file that only the previous checkout has, such as a {@code
   * .env} or a database, is still used there, unless the word is the code to run.
   */
  Value.Text move(Value.Text word, boolean isCode) {
    if (moves.isEmpty()) {
      return word;
    }
    StringBuilder moved = new StringBuilder();
    Matcher match = Regex.of(PATH).matcher(word.text());
    while (match.find()) {
      String lead = word.text().substring(match.start(), match.start(1));
      Optional<Path> there = pathOf(match).flatMap(path -> moved(path, isCode));
      there.ifPresent(
          path -> match.appendReplacement(moved, Matcher.quoteReplacement(lead + spell(path))));
    }
    return spelling.changed(word, match.appendTail(moved).toString());
  }

  /** A relative path as a full one in the new checkout, if it names something in a previous one. */
  Value.Text pin(Value.Text word, String relative, Optional<Path> base, boolean isCode) {
    if (PathText.hasDrive(relative)
        || !Regex.matches(relative, "[\\w.][^$]*")
        || !PathText.of(word.text()).endsWith(PathText.of(relative))) {
      return move(word, isCode);
    }
    String lead = word.text().substring(0, word.text().length() - relative.length());
    Path path = paths.resolve(relative, base).filter(this::covers).orElse(null);
    if (path == null || !(isCode || (Regex.matches(relative, ".*[./].*") && Files.exists(path)))) {
      return word;
    }
    return spelling.changed(word, lead + spell(moved(path, isCode).orElse(path)));
  }

  /** Says so if the new launch's program lies in a previous checkout. */
  void noteIfLeftBehind(String program) {
    paths
        .resolve(program, Optional.empty())
        .filter(this::isMoved)
        .ifPresent(
            path ->
                remarks.add(
                    "it goes on using "
                        + path
                        + ", since nothing says what a new environment would need"));
  }

  /**
   * Says so if the server will start in another folder, and no longer find a {@code .env} there.
   */
  void noteWorkingFolder(Path folder) {
    for (Path file : isMoved(folder) ? FileContents.list(folder) : List.<Path>of()) {
      if (file.getFileName().toString().matches("\\.env(\\..*)?")
          && !Files.exists(counterpart(file))) {
        remarks.add(
            "the server now starts in "
                + counterpart(folder)
                + ", which lacks "
                + file
                + "; copy that there if it is needed");
      }
    }
  }

  private Optional<Path> pathOf(MatchResult match) {
    // A variable such as PATH stands for a whole list.
    return paths
        .resolve(match.group(1), Optional.empty())
        .filter(path -> PathText.first(path.toString()).equals(path.toString()));
  }

  private Optional<Path> moved(Path path, boolean isCode) {
    Path there = counterpart(path);
    if (there.equals(path)) {
      return Optional.empty();
    }
    boolean built =
        moves.values().stream()
            .filter(there::startsWith)
            .anyMatch(root -> Regex.matches(PathText.of(root.relativize(there)), BUILT));
    if (!isCode && !built && Files.exists(path) && !Files.exists(there)) {
      remarks.add("it goes on using " + path + ", since there is no " + there);
      return Optional.empty();
    }
    return Optional.of(there);
  }

  private String spell(Path path) {
    return spelling.literals(List.of(path.toString())).get(0).text();
  }
}

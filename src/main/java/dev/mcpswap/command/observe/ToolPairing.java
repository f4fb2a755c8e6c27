package dev.mcpswap.command.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.splice.SharedEnds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds each of the server's tools among those that a model was offered. Agents replace characters,
 * shorten names and add hashes, each in its own way, so this goes by likeness and knows no rule.
 */
final class ToolPairing {
  /** No agent shortens a name within so many of its first characters. */
  private static final int KEPT = 20;

  /** A tool as it was declared, and as it arrived, if it did. */
  record Pair(Value definition, ModelTool declared, @Nullable ModelTool arrived) {}

  private record Match(int declared, int offered, int likeness) {}

  private ToolPairing() {}

  /** One pair for each of {@code definitions}, in their order. */
  static List<Pair> of(List<Value> definitions, List<ModelTool> all, String prefix) {
    String start = letters(prefix.substring(0, Math.min(KEPT, prefix.length())));
    List<ModelTool> offered =
        all.stream().filter(tool -> letters(tool.fullName()).startsWith(start)).toList();
    List<Pair> pairs = new ArrayList<>();
    definitions.forEach(each -> pairs.add(new Pair(each, ModelTool.of(each, "inputSchema"), null)));

    List<String> names = offered.stream().map(tool -> letters(tool.fullName())).toList();
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      ModelTool declared = pairs.get(i).declared();
      String expected = letters(prefix + declared.name());
      for (int j = 0; j < offered.size(); j++) {
        if (isFormOf(names.get(j), expected, start.length())) {
          matches.add(
              new Match(
                  i, j, likeness(declared, offered.get(j), prefix, names.get(j).equals(expected))));
        }
      }
    }
    Set<Integer> taken = new HashSet<>();
    matches.sort(Comparator.comparingInt(match -> -match.likeness()));
    for (Match match : matches) {
      Pair pair = pairs.get(match.declared());
      if (pair.arrived() == null && taken.add(match.offered())) {
        pairs.set(
            match.declared(),
            new Pair(pair.definition(), pair.declared(), offered.get(match.offered())));
      }
    }
    return pairs;
  }

  /**
   * {@code expected} as the agent spells it, which may have replaced characters of the server's
   * name.
   */
  static String prefixIn(List<ModelTool> offered, String expected) {
    return offered.stream()
        .map(ModelTool::fullName)
        .filter(name -> plain(name).startsWith(plain(expected)))
        .map(name -> name.substring(0, expected.length()))
        .findFirst()
        .orElse(expected);
  }

  /** Whether the names differ only in characters that agents replace. */
  static boolean haveOneName(ModelTool one, ModelTool other) {
    return plain(one.name()).equals(plain(other.name()));
  }

  /** A server may be named like the start of one of the agent's own tools, such as web or read. */
  private static boolean isFormOf(String name, String expected, int prefixLength) {
    int head = Math.min(expected.length(), prefixLength + KEPT / 2);
    return name.regionMatches(0, expected, 0, head) || name.regionMatches(0, expected, 0, KEPT);
  }

  /** Two names can become one, and then only the rest tells which tool has survived. */
  private static int likeness(
      ModelTool declared, ModelTool offered, String prefix, boolean samePlainName) {
    String name = prefix + declared.name();
    SharedEnds ends = SharedEnds.of(name.getBytes(UTF_8), offered.fullName().getBytes(UTF_8));
    boolean sameDescription =
        offered
            .description()
            .contains(
                declared
                    .description()
                    .substring(0, Math.min(declared.description().length(), 200))
                    .strip());
    boolean sameInputs =
        offered
            .schema()
            .get("properties")
            .members()
            .keySet()
            .containsAll(declared.schema().get("properties").members().keySet());
    return (samePlainName ? 40_000 : 0)
        + (sameDescription ? 20_000 : 0)
        + (sameInputs ? 10_000 : 0)
        + ends.head()
        + ends.tail();
  }

  /** With an underscore for each {@code char} that some agent replaces. */
  private static String plain(String name) {
    return Regex.of("[^A-Za-z0-9]")
        .matcher(name)
        .replaceAll(other -> "_".repeat(other.group().length()));
  }

  /** With one for each run of those, as agents differ in how many an emoji is worth. */
  private static String letters(String name) {
    return Regex.of("[^A-Za-z0-9]+").matcher(name).replaceAll("_");
  }
}

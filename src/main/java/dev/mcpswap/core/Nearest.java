package dev.mcpswap.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the names that a mistyped one is most likely a slip for. */
public final class Nearest {
  private static final int MAX_NAMED = 3;

  private Nearest() {}

  /** The end of a message that offers the nearest; empty if none is near. */
  public static Optional<String> suggestion(String typed, Collection<String> names) {
    return ordered(typed, names)
        .filter(name -> isNear(lower(typed), lower(name)))
        .findFirst()
        .map(meant -> "; did you mean " + meant + "?");
  }

  /**
   * The end of a message that lists the nearest few, however far they are; empty if there are none.
   */
  public static String few(String typed, Collection<String> names) {
    List<String> few = ordered(typed, names).limit(MAX_NAMED).toList();
    return few.isEmpty()
        ? ""
        : "; the nearest " + (few.size() == 1 ? "name is " : "names are ") + String.join(", ", few);
  }

  private static Stream<String> ordered(String typed, Collection<String> names) {
    return names.stream()
        .distinct()
        .sorted(
            Comparator.comparing((String name) -> !isNear(lower(typed), lower(name)))
                .thenComparingInt(name -> distance(lower(typed), lower(name))));
  }

  private static boolean isNear(String typed, String name) {
    return distance(typed, name) <= Math.max(1, name.length() / 3)
        || (typed.length() > 2 && (name.startsWith(typed) || typed.startsWith(name)));
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Insertions, deletions, substitutions and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int substitution = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(substitution, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}

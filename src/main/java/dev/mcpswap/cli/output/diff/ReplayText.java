package dev.mcpswap.cli.output.diff;

import dev.mcpswap.cli.output.diff.DiffText.Item;
import dev.mcpswap.command.inspect.Replay;
import dev.mcpswap.server.compare.AnswerChange;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The wording of a replay. */
record ReplayText(Replay replay, Set<String> accepted) {
  private static final int MAX_CHANGES = 5;
  private static final int WIDTH = 140;
  private static final int CONTEXT = 40;

  /** For the user, whose data these are. Calls that changed in the same way stand once. */
  List<Item> withAnswers(boolean inFull) {
    List<Item> items = new ArrayList<>();
    for (List<Replay.Changed> alike :
        groupedBy(call -> List.of(call.tool(), call.outcome(), call.changes()))) {
      Replay.Changed call = alike.get(0);
      int shown = inFull ? call.changes().size() : Math.min(call.changes().size(), MAX_CHANGES);
      List<String> lines = new ArrayList<>();
      call.changes().subList(0, shown).forEach(change -> lines.addAll(linesOf(change, inFull)));
      if (shown < call.changes().size()) {
        lines.add("and " + (call.changes().size() - shown) + " more; --verbose shows all");
      }
      String others =
          alike.size() == 1 ? "" : " and " + DiffText.count(alike.size() - 1, "other call");
      items.add(
          item(call, " " + excerpt(Json.compact(call.arguments()), 0, inFull) + others, lines));
    }
    return items;
  }

  /** For a comment that anybody may read. */
  List<Item> withoutData() {
    List<Item> items = new ArrayList<>();
    for (List<Replay.Changed> alike : groupedBy(call -> List.of(call.tool(), call.outcome()))) {
      List<String> paths =
          alike.stream()
              .flatMap(call -> call.changes().stream())
              .map(AnswerChange::outline)
              .distinct()
              .toList();
      items.add(item(alike.get(0), ", " + DiffText.count(alike.size(), "call"), paths));
    }
    return items;
  }

  List<Item> skipped() {
    return replay.skipped().stream()
        .map(
            skip ->
                new Item(
                    ' ',
                    skip.tool()
                        + ", "
                        + DiffText.count(skip.calls(), "call")
                        + ": "
                        + skip.reason(),
                    List.of(),
                    false))
        .toList();
  }

  String summary() {
    int skipped = replay.skipped().stream().mapToInt(Replay.Skipped::calls).sum();
    if (replay.replayed() + skipped == 0) {
      return "There are no calls to replay. They are logged while the server is swapped with"
          + " `--watch`, and `--replay FILE` reads them from a file.";
    }
    return "Replayed "
        + DiffText.count(replay.replayed(), "call")
        + (skipped == 0 ? "." : ", and skipped " + skipped + ".")
        + (replay.failedInBoth() == 0
            ? ""
            : " Of those replayed, " + replay.failedInBoth() + " failed in both versions.")
        + (replay.varied() == 0
            ? ""
            : " What varies between two runs of the baseline was ignored in "
                + DiffText.count(replay.varied(), "answer")
                + ".");
  }

  private Collection<List<Replay.Changed>> groupedBy(Function<Replay.Changed, List<Object>> key) {
    return replay.changed().stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private Item item(Replay.Changed call, String which, List<String> lines) {
    String label = DiffText.label(call.outcome(), call.breaking(), accepted.contains(call.tool()));
    return new Item('~', call.tool() + which + label, lines, call.breaking());
  }

  private static List<String> linesOf(AnswerChange change, boolean inFull) {
    String before = change.before().isPresent() ? Json.compact(change.before()) : "";
    String after = change.after().isPresent() ? Json.compact(change.after()) : "";
    int parting = Arrays.mismatch(before.toCharArray(), after.toCharArray());
    int from =
        Math.max(before.length(), after.length()) > WIDTH ? Math.max(0, parting - CONTEXT) : 0;
    List<String> lines = new ArrayList<>(List.of(change.path()));
    lines.addAll(before.isEmpty() ? List.of() : List.of("  - " + excerpt(before, from, inFull)));
    lines.addAll(after.isEmpty() ? List.of() : List.of("  + " + excerpt(after, from, inFull)));
    return lines;
  }

  private static String excerpt(String text, int from, boolean inFull) {
    int to = Math.min(text.length(), from + WIDTH);
    return inFull
        ? text
        : (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
  }
}

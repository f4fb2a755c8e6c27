package dev.mcpswap.cli.output.diff;

import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.compare.WordDiff;
import dev.mcpswap.server.probe.Offering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The wording of a comparison, which the terminal and Markdown share.
 *
 * @param accepted the names whose differences are intended
 */
public record DiffText(Comparison comparison, Set<String> accepted) {
  private static final int MAX_NAMES_IN_TITLE = 3;

  /**
   * One difference, or the same one in several places.
   *
   * @param sign {@code +}, {@code -} or {@code ~}
   */
  record Item(char sign, String title, List<String> details, boolean breaking) {}

  record Section(String heading, List<Item> items) {}

  /** {@code calls} words the replayed calls, which a comment does without their data. */
  List<Section> sections(Function<ReplayText, List<Item>> calls) {
    List<Section> sections =
        new ArrayList<>(List.of(new Section("Protocol", items(comparison.protocol(), ""))));
    comparison
        .differences()
        .forEach(
            (kind, found) ->
                sections.add(
                    new Section(
                        heading(kind), items(found, heading(kind).toLowerCase(Locale.ROOT)))));
    sections.add(new Section("Instructions", instructions()));
    replay()
        .ifPresent(
            replay -> {
              sections.add(new Section("Replayed calls", calls.apply(replay)));
              sections.add(new Section("Skipped calls", replay.skipped()));
            });
    sections.removeIf(section -> section.items().isEmpty());
    return sections;
  }

  Optional<ReplayText> replay() {
    return Optional.ofNullable(comparison.replay()).map(replay -> new ReplayText(replay, accepted));
  }

  /** Such as " (changed, breaking, accepted)". */
  static String label(Object change, boolean breaking, boolean isAccepted) {
    return " (" + change + (breaking ? ", breaking" : "") + (isAccepted ? ", accepted" : "") + ")";
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** The entry that a merge base ran with. Any other baseline is that entry itself. */
  Optional<String> entry() {
    Slot slot = comparison.slot();
    return slot == null || comparison.mergeBase() == null
        ? Optional.empty()
        : Optional.of(slot.server() + " in " + slot.cli());
  }

  String size() {
    long before = comparison.baseline().toolListBytes();
    long after = comparison.candidate().toolListBytes();
    return before == after
        ? String.format(Locale.ROOT, "Tool list: %,d bytes of JSON, as before.", after)
        : String.format(
            Locale.ROOT,
            "Tool list: from %,d to %,d bytes of JSON (%+,d, %+.1f%%).",
            before,
            after,
            after - before,
            100.0 * (after - before) / before);
  }

  String verdict() {
    List<Comparison.Counted> all = comparison.all();
    String unreplayed =
        comparison.replayedNothing()
            ? "No replayed call has worked, so behaviour was not compared."
            : "";
    if (comparison.caveat() != null) {
      return "Nothing was compared, since the candidate is its own baseline.";
    } else if (all.isEmpty() && comparison.replayedNothing()) {
      return "The definitions are the same. " + unreplayed;
    } else if (all.isEmpty()) {
      return "No difference in tools, prompts, resources"
          + (comparison.replay() == null
              ? " or instructions."
              : ", instructions or the replayed calls.");
    }
    long breaking = all.stream().filter(Comparison.Counted::breaking).count();
    long intended = all.stream().filter(each -> accepted.contains(each.name())).count();
    return (count(all.size(), "difference")
            + ", "
            + breaking
            + " breaking"
            + (intended == 0 ? "" : ", " + intended + " accepted")
            + ". "
            + unreplayed)
        .strip();
  }

  private static String heading(Offering kind) {
    return kind.name().charAt(0)
        + kind.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A change that several have in common stands once, before those that each has of its own. */
  private List<Item> items(List<Difference> differences, String plural) {
    Map<String, List<String>> namesByDetail = new LinkedHashMap<>();
    for (Difference each : differences) {
      if (each.change() == Difference.Change.CHANGED) {
        each.details()
            .forEach(
                detail ->
                    namesByDetail
                        .computeIfAbsent(detail, any -> new ArrayList<>())
                        .add(each.name()));
      }
    }
    namesByDetail.values().removeIf(names -> names.size() < 2);

    List<Item> items = new ArrayList<>();
    detailsByNames(namesByDetail)
        .forEach(
            (names, details) -> {
              List<String> lines = new ArrayList<>(details);
              if (names.size() > MAX_NAMES_IN_TITLE) {
                lines.add("in " + String.join(", ", names));
              }
              String title =
                  names.size() > MAX_NAMES_IN_TITLE
                      ? names.size() + " " + plural
                      : String.join(", ", names);
              items.add(changed(title, lines, accepted.contains(names.get(0))));
            });
    for (Difference each : differences) {
      boolean isAccepted = accepted.contains(each.name());
      List<String> own =
          each.details().stream().filter(detail -> !namesByDetail.containsKey(detail)).toList();
      if (each.change() != Difference.Change.CHANGED) {
        items.add(
            new Item(
                each.change() == Difference.Change.ADDED ? '+' : '-',
                each.name() + label(each.change(), each.breaking(), isAccepted),
                each.details(),
                each.breaking()));
      } else if (!own.isEmpty()) {
        items.add(changed(each.name(), own, isAccepted));
      }
    }
    return items;
  }

  /** Those that are accepted stand apart from those that fail the check. */
  private Map<List<String>, List<String>> detailsByNames(Map<String, List<String>> namesByDetail) {
    Map<List<String>, List<String>> details = new LinkedHashMap<>();
    namesByDetail.forEach(
        (detail, names) -> {
          for (List<String> alike :
              names.stream()
                  .collect(
                      Collectors.groupingBy(accepted::contains, TreeMap::new, Collectors.toList()))
                  .values()) {
            details.computeIfAbsent(alike, any -> new ArrayList<>()).add(detail);
          }
        });
    return details;
  }

  private static Item changed(String name, List<String> details, boolean isAccepted) {
    boolean breaking = details.stream().anyMatch(Difference::isBreaking);
    return new Item(
        '~', name + label(Difference.Change.CHANGED, breaking, isAccepted), details, breaking);
  }

  private List<Item> instructions() {
    String before = comparison.baseline().instructions();
    String after = comparison.candidate().instructions();
    List<Item> items = new ArrayList<>();
    if (comparison.instructionsDiffer() && WordDiff.suits(before, after)) {
      items.add(new Item('~', "(changed)", List.of(WordDiff.between(before, after)), false));
    } else if (comparison.instructionsDiffer()) {
      before.lines().forEach(line -> items.add(new Item('-', line, List.of(), false)));
      after.lines().forEach(line -> items.add(new Item('+', line, List.of(), false)));
    }
    return items;
  }
}

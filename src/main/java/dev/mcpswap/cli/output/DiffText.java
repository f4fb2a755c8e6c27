package dev.mcpswap.cli.output;

import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.compare.WordDiff;
import dev.mcpswap.server.probe.Offering;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The wording of a comparison, which the terminal and Markdown share. */
record DiffText(Comparison comparison) {
  /**
   * One difference.
   *
   * @param sign {@code +}, {@code -} or {@code ~}
   */
  record Item(char sign, String title, List<String> details, boolean breaking) {}

  record Section(String heading, List<Item> items) {}

  List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    for (Map.Entry<Offering, List<Difference>> kind : comparison.differences().entrySet()) {
      List<Item> items = kind.getValue().stream().map(DiffText::item).toList();
      sections.add(new Section(heading(kind.getKey()), items));
    }
    sections.add(new Section("Instructions", instructions()));
    sections.removeIf(section -> section.items().isEmpty());
    return sections;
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
    long count = comparison.count();
    String counted = count + (count == 1 ? " difference, " : " differences, ");
    return count == 0
        ? "No difference in tools, prompts, resources or instructions."
        : counted + comparison.breaking() + " breaking.";
  }

  private static String heading(Offering kind) {
    return kind.name().charAt(0)
        + kind.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static Item item(Difference difference) {
    char sign =
        switch (difference.change()) {
          case ADDED -> '+';
          case REMOVED -> '-';
          case CHANGED -> '~';
        };
    String breaking = difference.breaking() ? ", breaking" : "";
    String title = difference.name() + " (" + difference.change() + breaking + ")";
    return new Item(sign, title, difference.details(), difference.breaking());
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

package dev.mcpswap.config.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.splice.Documents;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Seeds;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random swaps, reverts, crashes and outside edits, on real files, through the whole program. */
@AnyJdk
class GeneratedHistoriesTest {
  @Property(seed = Seeds.FIXED)
  void withoutOutsideEditsTheEndIsByteIdentical(@ForAll Format format, @ForAll Random seeds) {
    try (History history = new History(format, Seeds.next(seeds))) {
      Map<String, String> original = history.box.tree();
      history.play(false);
      assertThat(history.box.tree()).as(history.toString()).isEqualTo(original);
      cover(history, "swap");
    }
  }

  @Property(seed = Seeds.FIXED)
  void everyOutsideEditSurvivesAndNothingOfMcpswapsIsLeft(
      @ForAll Format format, @ForAll Random seeds) {
    try (History history = new History(format, Seeds.next(seeds))) {
      history.play(true);
      assertThat(history.current().at(KeyPath.ROOT))
          .as(history.toString())
          .isEqualTo(history.expected);
      assertThat(Documents.commentsIn(history.current().bytes()))
          .as(history.toString())
          .containsExactlyInAnyOrderElementsOf(history.comments);
      history.leftBehind.forEach(
          (file, value) ->
              assertThat(history.parse(file).at(KeyPath.ROOT))
                  .as(history.toString())
                  .isEqualTo(value));
      List<Path> lasting = history.box.lastingBackups();
      assertThat(
              history.serversIn(
                  Stream.concat(lasting.stream(), history.leftBehind.keySet().stream())))
          .as(history.toString())
          .containsAll(history.lost);
      assertThat(history.events.contains("reset") ? List.of() : lasting)
          .as(history.toString())
          .isEmpty();
      cover(history, "swap", "link replaced", "dotfiles moved", "home moved", "reset");
    }
  }

  /** Fails the property if one of these hardly ever happens. */
  private static void cover(History history, String... events) {
    for (String event : events) {
      Statistics.label(event)
          .collect(history.events.contains(event))
          .coverage(
              coverage ->
                  coverage
                      .check(true)
                      .percentage(share -> share > (event.equals("swap") ? 50 : 3)));
    }
  }
}

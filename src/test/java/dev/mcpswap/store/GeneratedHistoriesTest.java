package dev.mcpswap.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.splice.Documents;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random swaps, reverts, crashes and outside edits, on real files, through the whole program. */
class GeneratedHistoriesTest {
  private static final String SEED = "20261225";

  @Property(seed = SEED)
  void withoutOutsideEditsTheEndIsByteIdentical(@ForAll Format format, @ForAll Random seeds) {
    try (History history = new History(format, new Random(seeds.nextLong()))) {
      Map<String, String> original = history.box.tree();
      history.play(false);
      assertThat(history.box.tree()).as(history.toString()).isEqualTo(original);
    }
  }

  @Property(seed = SEED)
  void everyOutsideEditSurvivesAndNothingOfMcpswapsIsLeft(
      @ForAll Format format, @ForAll Random seeds) {
    try (History history = new History(format, new Random(seeds.nextLong()))) {
      history.play(true);
      assertThat(history.current().at(KeyPath.ROOT))
          .as(history.toString())
          .isEqualTo(history.expected);
      assertThat(Documents.commentsIn(history.current().bytes()))
          .as(history.toString())
          .containsExactlyInAnyOrderElementsOf(history.comments);
      assertThat(history.box.backups()).as(history.toString()).isEmpty();
    }
  }
}

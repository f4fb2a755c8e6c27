package dev.mcpswap.cli.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Reviewed;
import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CacheTest extends Reviewed {
  private void age(Path checkout, int days) {
    FileTime then = FileTime.from(Instant.now().minus(Duration.ofDays(days)));
    Sandbox.io(() -> Files.setLastModifiedTime(checkout.resolve(".git/mcpswap-used"), then));
  }

  private Path fetch(int number) {
    branch("refs/pull/" + number + "/head", "tool" + number);
    box.run("tools --pr " + number).ok();
    return box.cachedCheckouts().stream()
        .filter(each -> each.toString().contains("-pr" + number + "-"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void eachCommitIsBuiltOnceAndKnowsItsTags() {
    box.git(box.origin(), "tag v1", first);
    box.edit(
        box.repo + "/.mcpswap.toml",
        "built.sh'\nc",
        "built.sh; git describe --tags >>" + box.root + "/build.starts'\nc");
    String base = box.publish("refs/heads/main");
    offer("read", "more");
    String head = box.publish("refs/pull/7/head");
    offer("later");
    box.git(box.origin(), "tag v2", box.publish("refs/heads/later"));
    cloneWith("--depth=1");

    for (String command : List.of("diff", "tools", "call more", "diff", "use-local --cli codex")) {
      assertThat(box.run(command + " --pr 7").err()).doesNotContain("modified");
    }
    assertThat(running()).isDirectory();
    assertThat(box.starts(box.root + "/build"))
        .containsExactly("v1-2-g" + head.substring(0, 7), "v1-1-g" + base.substring(0, 7));
    box.run("tools --pr 7 --env FEATURE=on").ok();
    assertThat(box.starts(box.root + "/build")).hasSize(3);
  }

  @Test
  void whatIsOldGoesUnlessSomethingRunsItOrItHoldsWork() {
    List<Path> all = IntStream.rangeClosed(1, 5).mapToObj(this::fetch).toList();
    box.run("use-local --pr 2 --cli codex").ok();
    box.write(all.get(2).resolve("notes.md"), "mine");
    box.run("use-local --pr 4 --cli pi").ok();
    box.run("revert --cli pi --forget").ok();
    all.subList(0, 3).forEach(checkout -> age(checkout, 15));
    age(all.get(4), 13);

    assertThat(box.run("use-local --cli gemini").ok().err())
        .contains("kept the cached checkout " + all.get(2), "notes.md");
    assertThat(box.cachedCheckouts()).isEqualTo(all.subList(1, 5));
    assertThat(box.run("doctor --cli codex").out())
        .contains(all.get(2).toString(), all.get(3).toString())
        .doesNotContain(all.get(4).toString());
  }

  @Test
  void beyondTheSizeTheLeastRecentGoes() throws IOException {
    List<Path> all = IntStream.rangeClosed(1, 3).mapToObj(this::fetch).toList();
    for (Path checkout : all) {
      box.write(checkout.resolve(".git/mcpswap-size"), "");
      try (RandomAccessFile sparse = new RandomAccessFile(checkout + "/.git/large", "rw")) {
        sparse.setLength(2_000_000_000L);
      }
    }
    box.run("tools --pr 1").ok();
    assertThat(box.cachedCheckouts()).containsExactly(all.get(0), all.get(2));
  }

  @Test
  void aCheckoutThatAnotherCommandUsesStays() {
    Path gate = box.root.resolve("gate");
    box.edit(
        box.repo + "/source.sh",
        "TOOLS=",
        "touch %s.reached; until [ -e %<s ]; do sleep 0.1; done\nTOOLS=".formatted(gate));
    box.publish("refs/pull/7/head");
    offer("read");
    try (Running other = box.start(Sandbox.mcpswap("tools --pr 7"))) {
      Sandbox.await("the server", () -> Files.exists(Path.of(gate + ".reached")));
      Path checkout = box.cachedCheckouts().get(0);
      age(checkout, 15);
      box.run("use-local --cli codex").ok();
      assertThat(checkout).exists();
      box.write(gate, "");
      other.finish().ok();
      box.run("revert").ok();
      assertThat(checkout).doesNotExist();
    }
  }
}

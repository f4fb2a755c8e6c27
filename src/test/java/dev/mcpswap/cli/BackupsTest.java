package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a backup goes, and when it stays. */
class BackupsTest extends Sandboxed {
  private static final String TWO_SERVERS =
      "{'mcpServers':{'demo':{'command':'a'},'bank':{'command':'b','env':{'T':'only-copy'}}}}";

  private void age(int days) {
    for (Path backup : box.backups()) {
      long time = backup.toFile().lastModified() - Duration.ofDays(days).toMillis();
      assertThat(backup.toFile().setLastModified(time)).isTrue();
    }
  }

  private List<String> texts() {
    return box.backups().stream().map(FileContents::readOrEmpty).toList();
  }

  /** As an agent rewrites its file: every round ends with other bytes. */
  private void round(int number) {
    box.write(CLAUDE, "{'starts':" + number + "}");
    box.swap("--cli claude").ok();
    box.edit(CLAUDE, "starts", "restarts");
    assertThat(box.run("revert").ok().out()).doesNotContain("backups");
    age(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"revert", "use-local --no-preflight --command /bin/cat --cli claude"})
  void aResetFileLeavesTheBackupWithItsLostEntries(String next) {
    box.write(CLAUDE, TWO_SERVERS);
    box.swap("--cli claude").ok();
    Path backup = box.backups().get(0);
    box.write(CLAUDE, "{'firstStart':true}");
    assertThat(box.run(next).ok().out()).contains(backup.toString(), "mcpServers.bank");
    box.run("revert").ok();
    IntStream.range(0, 5).forEach(this::round);
    age(400);
    box.run("revert").ok();
    assertThat(box.backups()).containsExactly(backup);
    assertThat(box.run("doctor").out()).contains(backup.toString());
  }

  @Test
  void anEntryOfAnotherProjectCountsAsLostToo() {
    box.write(CLAUDE, "{'projects':{'/a':{'mcpServers':{'bank':{'command':'b'}}},'/b':3}}");
    box.swap("--cli claude --scope user").ok();
    box.write(CLAUDE, "{'projects':{'/a':7}}");
    assertThat(box.run("revert").ok().out()).contains("projects.\"/a\".mcpServers.bank");
  }

  @Test
  void theNewestThreeOfEachFileStayAndDoctorListsThem() {
    box.write(CODEX, "a = 1\n");
    box.swap("--cli codex").ok();
    box.edit(CODEX, "a = 1", "a = 2");
    box.run("revert").ok();
    IntStream.range(0, 5).forEach(this::round);
    assertThat(texts())
        .containsExactlyInAnyOrder(
            "a = 1\n", json("{'starts':2}"), json("{'starts':3}"), json("{'starts':4}"));
    assertThat(box.run("doctor --cli codex --verbose").ok().out())
        .contains("No fault was found")
        .contains(box.backups().stream().map(Path::toString).toList());
  }

  @Test
  void theThirtyDaysCountFromTheRevert() {
    box.write(CODEX, "a = 1\n");
    box.swap("--cli codex").ok();
    age(60);
    box.edit(CODEX, "a = 1", "a = 2");
    box.run("revert").ok();
    age(29);
    box.run("revert").ok();
    assertThat(texts()).containsExactly("a = 1\n");
    age(2);
    box.run("revert").ok();
    assertThat(texts()).isEmpty();
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Sandboxed;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An agent that still holds a swapped config in memory saves it after the revert. */
class SavedBackTest extends Sandboxed {
  private static final String TOML =
      "[mcp_servers.demo]\ncommand = 'npx' # mine\nargs = [ 'demo-mcp',  '-r' ]\n";
  private static final String STATE_FILE = STATE + "/state.json";

  private List<String> swaps() {
    return box.run("status --json").ok().rows("entries", "swap");
  }

  private String swapAndRevert(String options) {
    box.write(CODEX, TOML);
    box.swap("--cli codex " + options).ok();
    String inMemory = box.read(CODEX);
    box.run("revert").ok();
    return inMemory;
  }

  @Test
  void statusShowsItAndAPlainRevertRepairsItAsOftenAsItHappens() {
    String inMemory = swapAndRevert("");
    assertThat(swaps()).doesNotContain("active");
    assertThat(box.run("revert").ok().out()).contains("Nothing to revert.");
    for (int i = 0; i < 2; i++) {
      box.write(CODEX, "n = " + i + "\n" + inMemory);
      assertThat(swaps()).containsExactly("active");
      assertThat(box.run("status").ok().out()).contains("has been saved back");
      assertThat(box.run("doctor --json").rows("checks", "id", "level"))
          .contains("outstanding warn");
      box.run("revert").ok();
      assertThat(box.read(CODEX)).isEqualTo("n = " + i + "\n" + TOML);
    }
  }

  @Test
  void anEarlierSwapIsKnownTooAndItsSecretsAreNotKept() {
    box.write(CODEX, TOML);
    box.swap("--cli codex --env API_TOKEN=FAKE1 -- --token FAKE2").ok();
    String inMemory = box.read(CODEX);
    box.swap("--cli codex -- other").ok();
    box.run("revert").ok();
    assertThat(box.read(STATE_FILE)).doesNotContain("FAKE");

    box.write(CODEX, inMemory);
    box.run("revert").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo"))
        .isEqualTo(value("{'command':'npx','args':['demo-mcp','-r']}"));
  }

  @Test
  void anAddedEntryGoesAgainWithItsContainersAndLeavesNoCopy() {
    String own = "{'mcpServers':{'demo':{'command':'a','env':{'TOKEN':'FAKE'}}}}";
    box.write(CLAUDE, own);
    box.swap("--cli claude").ok();
    String inMemory = box.read(CLAUDE);
    box.run("revert").ok();
    assertThat(box.read(STATE_FILE)).doesNotContain("FAKE");

    box.write(CLAUDE, inMemory);
    box.run("revert").ok();
    assertThat(box.at(CLAUDE)).isEqualTo(value(own));
    assertThat(box.backups()).isEmpty();
  }

  @Test
  void aNewSwapOverItStillLeadsBackToTheOriginal() {
    box.write(CODEX, swapAndRevert(""));
    box.swap("--cli codex").ok();
    assertThat(box.run("status").ok().out()).doesNotContain("saved back");
    box.swap("--cli codex -- other").ok();
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(TOML);
  }

  @Test
  void itIsTheUsersOnceItIsForgottenOrThirtyDaysOld() {
    String inMemory = swapAndRevert("");
    box.write(CODEX, inMemory);
    box.run("revert --forget").ok();
    assertThat(swaps()).doesNotContain("active");

    box.write(CODEX, swapAndRevert(""));
    long until = box.at(STATE_FILE, "former").items().get(0).get("until").whole().orElseThrow();
    assertThat(Duration.between(Instant.now(), Instant.ofEpochSecond(until)).toHours())
        .isEqualTo(30 * 24 - 1);
    box.edit(STATE_FILE, "" + until, "" + Instant.now().getEpochSecond());
    assertThat(box.run("revert").ok().out()).contains("Nothing to revert");
    assertThat(box.read(CODEX)).isEqualTo(inMemory);
    assertThat(box.at(STATE_FILE, "former").items()).isEmpty();
  }

  @Test
  void anEditThatAForcedSwapTakesOverIsCopiedThoughNothingIsWritten() {
    box.write(CODEX, TOML);
    box.swap("--cli codex -- a").ok();
    box.edit(CODEX, "\"a\"", "\"mine\"");
    assertThat(box.swap("--cli codex --force -- mine").ok().out()).contains("a copy of the entry");
    box.run("revert").ok();
    assertThat(box.backups()).anyMatch(file -> FileContents.readOrEmpty(file).contains("mine\""));
  }
}

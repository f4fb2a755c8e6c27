package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recovery rules, as a user meets them. */
class RevertTest extends Sandboxed {
  private static final String TOML =
      "model = 'm'\n\n[mcp_servers.demo]\ncommand = 'a'\ndisabled_tools = [\"wipe\"]\n";

  private List<String> swaps() {
    return box.run("status --json").ok().rows("entries", "swap");
  }

  @Test
  void serversAddedAndDeletedMeanwhileStaySo() {
    box.write(GEMINI, "{'mcpServers':{'old':{'command':'o'},'demo':{'command':'a'}}}");
    box.swap("--cli gemini -- x").ok();
    box.edit(GEMINI, json("'old':{'command':'o'}"), json("'new':{'command':'n'}"));

    assertThat(box.run("revert").ok().out()).contains("restored", "must restart");

    assertThat(box.read(GEMINI))
        .isEqualTo(json("{'mcpServers':{'new':{'command':'n'},'demo':{'command':'a'}}}"));
    assertThat(box.backups())
        .singleElement()
        .satisfies(copy -> assertThat(copy).content().contains("old"));
  }

  @Test
  void createdFilesAndFoldersGoAfterAnyNumberOfSwaps() {
    Map<String, String> before = box.tree();
    box.swap("--cli gemini,agy -- one").ok();
    box.swap("--cli gemini,agy -- two").ok();

    assertThat(box.run("revert --json").ok().rows("results", "outcome"))
        .containsExactly("removed", "removed");
    assertThat(box.tree()).isEqualTo(before);
  }

  @Test
  void aCreatedFileThatSomebodyEditedStays() {
    box.swap("--cli gemini,copilot").ok();
    box.edit(GEMINI, "{\n  \"mcp", "{\n  \"theme\": 1,\n  \"mcp");
    box.write(".copilot/mcp-config.json", box.read(".copilot/mcp-config.json") + "\n");
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo("{\n  \"theme\": 1\n}\n");
    assertThat(box.at(".copilot/mcp-config.json")).isEqualTo(value("{'mcpServers':{}}"));
  }

  @Test
  void aCreatedContainerStaysForItsComment() {
    box.write(GEMINI, "{'a':1}");
    box.swap("--cli gemini").ok();
    box.edit(GEMINI, json("{'demo'"), json("{/* mine */'demo'"));
    box.write(CODEX, TOML);
    box.swap("--cli codex --env K=v").ok();
    box.write(CODEX, box.read(CODEX) + "# L = 'later'\n");
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(json("{'a':1,'mcpServers':{/* mine */}}"));
    assertThat(box.read(CODEX)).endsWith("[mcp_servers.demo.env]\n# L = 'later'\n");
  }

  @Test
  void containersThatSomebodyEmptiedArePrunedDeepestFirst() {
    box.write(CLAUDE, "{'a':1}");
    box.swap("--cli claude").ok();
    box.write(CLAUDE, "{'a':2,'projects':{'" + box.repo + "':{'mcpServers':{}}}}");
    box.run("revert").ok();
    assertThat(box.read(CLAUDE)).isEqualTo(json("{'a':2}"));
  }

  @Test
  void aContainerThatSomebodyMakesAfterItWasPrunedIsTheirs() {
    box.write(CLAUDE, "{'a':1}");
    box.swap("--cli claude --scope user").ok();
    box.swap("--cli claude").ok();
    box.run("revert --scope user").ok();
    box.edit(CLAUDE, json("'a':1"), json("'mcpServers':{}"));
    box.run("revert").ok();
    assertThat(box.read(CLAUDE)).isEqualTo(json("{'mcpServers':{}}"));
  }

  @Test
  void aContainerLeftFromAnOverwrittenSwapGoesWithTheNext() {
    box.write(GEMINI, "{'a':1}");
    box.swap("--cli gemini").ok();
    box.write(GEMINI, "{'a':1,'mcpServers':{}}");
    box.swap("--cli gemini").ok();
    box.run("revert").ok();
    assertThat(box.read(GEMINI)).isEqualTo(json("{'a':1}"));
  }

  @Test
  void theSameLaunchFromAnotherCheckoutBecomesThatCheckoutsSwap() {
    box.swap("--cli codex").ok();
    box.swap("--cli codex --server demo --repo", box.home.toString()).ok();
    assertThat(box.run("revert --json --repo", box.home.toString()).rows("results", "outcome"))
        .containsExactly("removed");
  }

  @Test
  void forgettingGivesUpTheEntrysOwnContainersAndNoOthers() {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'a'}}}");
    box.swap("--cli claude --server other").ok();
    box.swap("--cli claude --scope user --env K=v").ok();
    box.run("revert --scope user --forget").ok();
    box.edit(CLAUDE, json("'K':'v'"), "");
    box.run("revert").ok();
    assertThat(box.read(CLAUDE))
        .isEqualTo(json("{'mcpServers':{'demo':{'command':'/bin/cat','env':{}}}}"));
  }

  @Test
  void anAddedEntryGoesInTheOldSpellingAlsoAfterAnEdit() {
    String text = json("{'first':1,'a long key, far from the end':{} }");
    box.write(box.home.resolve(CLAUDE), text);
    box.swap("--cli claude").ok();
    box.edit(CLAUDE, "first", "edited");
    box.run("revert").ok();
    assertThat(box.read(CLAUDE)).isEqualTo(text.replace("first", "edited"));
  }

  @Test
  void aFileLinkedToAnotherSwappedOneIsNotRevertedThroughIt() throws IOException {
    box.swap("--cli pi --server a").ok();
    box.swap("--cli qwen --server b").ok();
    Path pi = box.home.resolve(".pi/agent/mcp.json");
    Files.delete(pi);
    Files.createSymbolicLink(pi, box.home.resolve(".qwen/settings.json"));
    assertThat(box.run("revert --server a").expect(1).err()).contains("swaps of its own");
  }

  @Test
  void claudesScopesAreRevertedApart() {
    String text = json("{ 'mcpServers' : { 'demo' : { 'command' : 'a' } } }");
    box.write(CLAUDE, text);
    box.swap("--cli claude --scope user -- u").ok();
    box.swap("--cli claude --scope project -- p").ok();

    box.run("revert --scope user").ok();
    assertThat(
            box.run("status --cli claude --server demo --json")
                .rows("entries", "scope", "args", "swap", "effective"))
        .containsExactly("project ['p'] active true", "user [] none false");
    box.run("revert --scope project").ok();
    assertThat(box.read(CLAUDE)).isEqualTo(text);
  }

  @Test
  void anEditBetweenTwoSwapsSurvives() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.edit(CODEX, "'m'", "'n'");
    box.swap("--cli codex --env K=v").ok();
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(TOML.replace("'m'", "'n'"));
  }

  @Test
  void aVariableThatALaterSwapOverwroteComesBack() {
    box.write(GEMINI, "{'mcpServers':{'demo':{'command':'a','env':{'K':'old'}}}}");
    box.swap("--cli gemini").ok();
    box.edit(GEMINI, "old", "rotated");
    box.swap("--cli gemini --env K=ours").ok();
    box.run("revert").ok();
    assertThat(box.at(GEMINI, "mcpServers", "demo"))
        .isEqualTo(value("{'command':'a','env':{'K':'rotated'}}"));
  }

  @Test
  void settingsAddedToTheEntryAreNoConflict() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    assertThat(box.read(CODEX)).contains("wipe");
    String added = "\n[mcp_servers.demo.tools.read]\napproval_mode = \"approve\"\n";
    box.write(CODEX, box.read(CODEX) + added);
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(TOML + added);
  }

  @Test
  void defaultsThatAnAgentSpellsOutAreNoConflictAndStay() {
    box.write(GEMINI, "{'mcpServers':{'demo':{'command':'a'}}}");
    box.swap("--cli gemini").ok();
    box.edit(GEMINI, json("{'command'"), json("{'type':'stdio','args':[],'command'"));
    assertThat(swaps()).containsExactly("active");
    box.run("revert").ok();
    assertThat(box.at(GEMINI, "mcpServers", "demo"))
        .isEqualTo(value("{'type':'stdio','args':[],'command':'a'}"));
  }

  @Test
  void aSwapThatWasOverwrittenIsNotApplied() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.write(CODEX, TOML);
    assertThat(swaps()).containsExactly("not-applied");

    assertThat(box.run("revert --json").ok().rows("results", "outcome"))
        .containsExactly("forgotten");
    assertThat(box.read(CODEX)).isEqualTo(TOML);
    assertThat(swaps()).isEmpty();
    assertThat(box.backups()).isEmpty();
  }

  @Test
  void aSwapAfterOneThatWasOverwrittenStartsFromANewBaseline() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.write(CODEX, TOML + "# later\n");
    box.swap("--cli codex").ok();
    assertThat(box.backups())
        .map(FileContents::readOrEmpty)
        .containsExactlyInAnyOrder(TOML, TOML + "# later\n");
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(TOML + "# later\n");
  }

  @Test
  void aConflictIsRefusedUnlessForcedAndThenOnlyOwnedFieldsChange() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.edit(CODEX, "/bin/cat\"", "mine\"\ntimeout = 1");
    String edited = box.read(CODEX);
    assertThat(swaps()).containsExactly("conflict");

    assertThat(box.run("revert").expect(1).err()).contains("conflict", "--force", "--forget");
    box.swap("--cli codex").expect(1);
    assertThat(box.read(CODEX)).isEqualTo(edited);

    box.swap("--cli codex --force").ok();
    box.edit(CODEX, "/bin/cat", "again");
    box.run("revert --force").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo"))
        .isEqualTo(value("{'command':'a','timeout':1,'disabled_tools':['wipe']}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "revert --force",
        "use-local --force --no-preflight --command /bin/true --cli codex"
      })
  void forceKeepsACopyOfTheEditAndSaysWhere(String command) {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.edit(CODEX, "/bin/cat", "/my/edit");

    String message = box.run(command + " --json").ok().rows("results", "message").get(0);

    assertThat(box.read(CODEX)).doesNotContain("/my/edit");
    assertThat(Path.of(message.replaceAll(".* is kept in ([^;]*).*", "$1")))
        .content()
        .contains("/my/edit");
  }

  @Test
  void whatIsForgottenIsNotUndoneByALaterRevert() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.swap("--cli codex --server other").ok();

    box.run("revert --server demo --forget").ok();
    box.run("revert").ok();

    assertThat(box.read(CODEX)).isEqualTo(TOML.replace("'a'", "\"/bin/cat\""));
  }

  @Test
  void forgettingWorksOnABrokenConfigAndKeepsTheBackup() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.write(CODEX, "[broken");
    box.run("revert --force").expect(1);
    assertThat(box.run("revert --forget").ok().out()).contains(box.backups().get(0).toString());
    assertThat(box.run("revert").out()).contains("Nothing to revert.");
  }

  @Test
  void theBackupOfAConfigThatVanishedStays() throws IOException {
    box.write(CODEX, "model = 'm'\n");
    box.swap("--cli codex").ok();
    Files.delete(box.home.resolve(CODEX));
    assertThat(box.run("revert").ok().out()).contains(box.backups().get(0).toString());
    assertThat(box.home.resolve(CODEX)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "model = 'm'\n"})
  void forceBringsARemovedEntryBackWithItsSettings(String left) {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.write(CODEX, left);

    Run run = box.run("revert --force").ok();

    assertThat(box.at(CODEX, "mcp_servers", "demo"))
        .isEqualTo(value("{'command':'a','disabled_tools':['wipe']}"));
    assertThat(box.lastingBackups())
        .hasSize(left.isEmpty() ? 1 : 0)
        .allMatch(copy -> run.out().contains(copy.toString()));
  }

  @Test
  void aSwapForcedOverARemovedEntryLeavesTheBackupThatHasItsSettings() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.write(CODEX, "model = 'm'\n");
    assertThat(box.swap("--cli codex --force").ok().out())
        .contains(box.backups().get(0).toString());
    box.run("revert").ok();
    assertThat(box.backups()).singleElement().satisfies(copy -> assertThat(copy).hasContent(TOML));
  }

  @Test
  void whatWasTypedIntoAnAddedEntryIsKeptAsACopy() {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'a','env':{'COPIED':'1'}}}}");
    box.swap("--cli claude,copilot --env A=1").ok();
    box.edit(CLAUDE, json("'A':"), json("'TOKEN':'typed','A':"));
    box.edit(
        ".copilot/mcp-config.json", json("'args'"), json("'tools':['*'],'enabled':true,'args'"));
    box.swap("--cli claude,copilot --env B=2").ok();

    Run run = box.run("revert").ok();

    assertThat(box.lastingBackups())
        .singleElement()
        .satisfies(copy -> assertThat(copy).content().contains("typed"));
    assertThat(run.out())
        .contains("claude: mcpswap had added the entry", box.lastingBackups().get(0).toString());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMissingOrDamagedBackupDoesNotStopTheRevert(boolean missing) throws IOException {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    Path backup = box.write(box.backups().get(0), "damaged = 1");
    if (missing) {
      Files.delete(backup);
    }
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(TOML);
  }

  @Test
  void linksAndModesStayAndTheSwappedFileIsTheOneReverted() throws IOException {
    Path real = box.write("dot/real.toml", TOML);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(box.home.resolve("dot/link"), Path.of("real.toml"));
    Files.createDirectories(box.home.resolve(".codex"));
    Files.createSymbolicLink(box.home.resolve(CODEX), Path.of("../dot/link"));

    box.swap("--cli codex").ok();
    assertThat(real).content().contains("/bin/cat");
    assertThat(box.home.resolve(CODEX)).isSymbolicLink();
    assertThat(FileContents.list(real.getParent())).containsExactly(link, real);
    Files.delete(link);
    Files.createSymbolicLink(link, box.write("other.toml", "other = 1\n"));
    assertThat(box.run("status").out()).contains("codex now reads");
    box.run("revert").ok();

    assertThat(real).hasContent(TOML);
    assertThat(box.read("other.toml")).isEqualTo("other = 1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aHardLinkAndADanglingLinkStayWhatTheyWere() throws IOException {
    Path twin = Files.createLink(box.home.resolve("twin"), box.write(CODEX, TOML));
    Files.createSymbolicLink(box.home.resolve(CLAUDE), Path.of("dot/claude.json"));
    Map<String, String> before = box.tree();

    box.swap("--cli codex,claude").ok();
    assertThat(twin).content().contains("/bin/cat");
    assertThat(box.read("dot/claude.json")).contains("/bin/cat");
    box.run("revert").ok();

    assertThat(box.tree()).isEqualTo(before);
    assertThat(Files.isSameFile(twin, box.home.resolve(CODEX))).isTrue();
  }

  @Test
  void aConfigMovedIntoDotfilesAfterTheSwapIsStillReverted() throws IOException {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    Path moved = Files.move(box.home.resolve(CODEX), box.home.resolve("moved.toml"));
    Files.createSymbolicLink(box.home.resolve(CODEX), moved);

    box.run("revert").ok();

    assertThat(moved).hasContent(TOML);
    assertThat(box.home.resolve(CODEX)).isSymbolicLink();
    assertThat(box.backups()).isEmpty();
  }

  @Test
  void revertNeedsNeitherTheVariableNorTheCheckout() throws IOException {
    box.write(CLAUDE, "{}");
    box.write("moved/.claude.json", "{}");
    Map<String, String> before = box.tree();
    box.env.put("CLAUDE_CONFIG_DIR", box.home + "/moved");
    box.swap("--cli claude").ok();
    assertThat(box.read(CLAUDE)).isEqualTo("{}");

    box.env.remove("CLAUDE_CONFIG_DIR");
    box.cwd = box.root;
    Files.delete(box.repo);
    assertThat(box.run("revert --repo elsewhere").ok().out()).contains("no recorded swap matches");
    box.run("revert --repo demo-mcp").ok();
    assertThat(box.tree()).isEqualTo(before);
  }

  @Test
  void aDryRunShowsEachRevertAndChangesNothing() {
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    box.swap("--cli codex --server other").ok();
    Map<String, String> before = box.tree();

    assertThat(box.run("revert --dry-run").ok().out())
        .contains("+command = \"a\"", "-[mcp_servers.other]", "would be removed");
    box.run("revert --dry-run --forget").ok();

    assertThat(box.tree()).isEqualTo(before);
    assertThat(swaps()).containsExactly("active", "active");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'format':1,",
        "{'format':4,'ledgers':[]}",
        "{'format':1,'ledgers':[{}]}",
        "[]"
      })
  void aStateFileThatCannotBeUsedBlocksEveryWrite(String state) {
    box.write(CODEX, TOML);
    box.write(STATE + "/state.json", state);

    for (Run run :
        List.of(box.swap("--cli codex"), box.run("revert --force"), box.run("revert --forget"))) {
      assertThat(run.expect(1).err()).contains("state.json", "/backups");
    }
    Run status = box.run("status --cli codex --server demo").expect(1);

    assertThat(status.out()).contains("codex");
    assertThat(status.err().contains("from a newer mcpswap")).isEqualTo(state.contains(":4"));
    assertThat(box.read(CODEX)).isEqualTo(TOML);
    assertThat(box.read(STATE + "/state.json")).isEqualTo(json(state));
  }

  @Test
  void withNothingEverSwappedARevertCreatesNothing() {
    box.run("revert").ok();
    assertThat(box.home).isEmptyDirectory();
  }

  @Test
  void theStateIsPrivate() throws IOException {
    box.env.put("XDG_STATE_HOME", box.home + "/xdg");
    box.write(CODEX, TOML);
    box.swap("--cli codex").ok();
    try (Stream<Path> all = Files.walk(box.home.resolve("xdg/mcpswap"))) {
      assertThat(
              all.map(
                  path ->
                      PosixFilePermissions.toString(io(() -> Files.getPosixFilePermissions(path)))))
          .containsExactlyInAnyOrder(
              "rwx------", "rwx------", "rw-------", "rw-------", "rw-------");
    }
  }
}

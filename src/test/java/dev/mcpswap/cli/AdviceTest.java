package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands that mcpswap prints, and checks that they do what was said and no more. */
class AdviceTest extends Sandboxed {
  /** The command in {@code text} that has {@code word}, as a shell would run it from elsewhere. */
  private void follow(String text, String word) {
    String command =
        Pattern.compile("(?:`|fix: )(mcpswap [^`\n]*)")
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .filter(each -> each.contains(word))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no command with " + word + " in:\n" + text));
    assertThat(command).contains("--server");
    box.cwd = box.home;
    String words = box.exec("sh", "-c", "mcpswap() { printf '%s\\n' \"$@\"; }; " + command).out();
    box.run("", words.lines().toArray(String[]::new)).ok();
  }

  private List<String> swaps() {
    box.cwd = box.home;
    return box.run("status --json").rows("entries", "cli", "scope", "server", "swap");
  }

  /** A compiled project with two programs, whose build only copies. */
  private void makeProject() {
    box.program("npm", "mkdir -p dist; touch dist/a.js dist/b.js");
    box.server("node", "");
    box.inRepo(
        "package.json",
        "{'name':'demo','bin':{'demo':'dist/a.js','other':'dist/b.js'},'scripts':{'build':'x'}}");
    box.inRepo("src/i.ts", "");
    Stream.of("claude", "codex", "gemini").forEach(cli -> box.program(cli, ""));
    box.write(GEMINI, "{}");
  }

  @ParameterizedTest
  @CsvSource({
    "status,--forget",
    "status,--force",
    "doctor,--force",
    "revert --cli codex,--forget",
    "use-local --command cat --cli codex --server=-it's,--forget"
  })
  void aConflictsAdviceTouchesThatSwapAlone(String command, String flag) {
    box.swap("--cli codex,pi --server=-it's").ok();
    box.edit(CODEX, "/bin/cat", "mine");
    String advice = box.run(command).all();
    box.swap("--cli codex --server second").ok();
    follow(advice, flag);
    assertThat(swaps())
        .containsExactlyInAnyOrder("codex user second active", "pi user -it's active");
    assertThat(box.read(CODEX).contains("mine")).isEqualTo(flag.equals("--forget"));
  }

  @Test
  void anotherScopeOrRepositoryKeepsItsRecord() {
    box.swap("--cli claude --scope user -- user").ok();
    box.swap("--cli claude -- here").ok();
    box.swap("--cli claude --server demo --repo", box.home.toString(), "--", "there").ok();
    box.edit(CLAUDE, "\"here", "\"edited");
    follow(box.run("status").out(), "--forget");
    assertThat(swaps()).containsExactly("claude user demo active", "claude project demo active");
  }

  @Test
  void anotherProfileKeepsItsRecord() {
    box.env.put("CODEX_HOME", box.home + "/work");
    box.swap("--cli codex").ok();
    box.env.remove("CODEX_HOME");
    box.swap("--cli codex").ok();
    box.edit(CODEX, "/bin/cat", "mine");
    follow(box.run("status").out(), "--forget");
    assertThat(swaps()).containsExactly("codex user demo active");
  }

  @Test
  void theCommandAfterASwapUndoesThatSwapAlone() {
    box.swap("--cli codex --server earlier").ok();
    box.swap("--cli claude --scope user").ok();
    follow(box.swap("--cli claude,codex").ok().out(), "revert");
    assertThat(swaps()).containsExactly("codex user earlier active", "claude user demo active");
  }

  @Test
  void anOutstandingSwapIsRevertedInTheClisThatAreNamed() {
    box.swap("--cli codex,pi,qwen").ok();
    box.write(
        STATE + "/state.json",
        box.read(STATE + "/state.json").replaceAll("(\"since\": )\\d+", "$11"));
    follow(box.run("doctor --cli codex,pi").out(), "revert");
    assertThat(swaps()).containsExactly("qwen user demo active");
  }

  @Test
  void aRebuildKeepsItsCliScopeAndEntryPoint() {
    makeProject();
    box.run("use-local --cli claude --scope user --server mine --entry other").ok();
    String config = box.read(CLAUDE);
    box.inRepo("src/i.ts", "edited");
    follow(box.run("doctor").out(), "use-local");
    assertThat(box.read(CLAUDE)).isEqualTo(config);
    assertThat(swaps()).containsExactly("claude user mine active");
    assertThat(box.run("doctor").out()).doesNotContain("is older than");
  }

  @Test
  void aMovedPullRequestIsSwappedAgainOnlyWhereItWas() {
    makeProject();
    box.publish("refs/pull/7/head");
    box.run("use-local --cli codex --pr 7").ok();
    String commit = box.publish("refs/pull/7/head");
    follow(box.run("doctor --connect").out(), "use-local");
    assertThat(box.run("status --json").rows("entries", "cli", "commit"))
        .containsExactly("codex " + commit);
  }

  @Test
  void aShadowedSwapIsMendedByTheFix() {
    makeProject();
    box.write(
        CLAUDE, "{'projects':{'" + box.repo + "':{'mcpServers':{'demo':{'command':'cat'}}}}}");
    box.run("use-local --cli claude --scope user").ok();
    follow(box.run("doctor").expect(1).out(), "use-local");
    assertThat(swaps()).containsExactly("claude user demo active", "claude project demo active");
    box.run("doctor").ok();
  }

  @Test
  void aVariableIsNotOpenedInAnEditor() {
    box.env.put(
        "OPENCODE_CONFIG_CONTENT", json("{'mcp':{'demo':{'type':'local','command':['/gone']}}}"));
    assertThat(box.run("doctor --cli opencode --server demo").expect(1).out())
        .contains("the variable OPENCODE_CONFIG_CONTENT")
        .doesNotContain("EDITOR");
  }

  @Test
  void theCommandAfterASwapNamesAgentsOnlyIfOthersHaveThatServerSwapped() {
    assertThat(box.swap("--cli codex,pi").ok().out()).contains("`mcpswap revert --server demo`");
    String advice = box.swap("--cli qwen,claude").ok().out();
    assertThat(advice).contains("`mcpswap revert --cli qwen,claude --server demo`");
    follow(advice, "revert");
    assertThat(swaps()).containsExactly("codex user demo active", "pi user demo active");
  }
}

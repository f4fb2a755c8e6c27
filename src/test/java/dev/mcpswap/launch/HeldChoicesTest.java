package dev.mcpswap.launch;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A swap's choices hold for every command, until an option replaces them or the swap is reverted.
 */
class HeldChoicesTest extends Sandboxed {
  private String node;

  @BeforeEach
  void makeProject() {
    node = box.server("node", "other() { reply '\"result\":{\"content\":[]}'; }");
    box.program("npm", "pwd >>'" + box.root + "/installs'");
    box.inRepo("package.json", "{'name': 'demo-mcp', 'bin': 'index.js'}");
    List.of("index.js", "run.js", "src/app.js").forEach(file -> box.inRepo(file, ""));
    box.server("codex", "");
    box.server("gemini", "");
    box.server("npx", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'npx'\nargs = ['demo-mcp', '--own']\n");
  }

  /** What the last server was started with, after {@code line}. */
  private String started(String line) {
    int before = box.starts(node).size();
    box.run(line).ok();
    List<String> starts = box.starts(node);
    assertThat(starts).hasSizeGreaterThan(before);
    return starts.get(starts.size() - 1).replace(box.repo.toString(), "D");
  }

  @ParameterizedTest
  @CsvSource({
    "--entry src/app.js,D/src/app.js --own",
    "--command node -- run.js --given,D/run.js --given"
  })
  void aLaunchHoldsForEveryCommandUntilTheRevert(String options, String launch) {
    assertThat(started("use-local " + options)).isEqualTo(launch);

    for (String command : List.of("use-local", "tools", "call read", "diff")) {
      assertThat(started(command)).as(command).isEqualTo(launch);
    }
    box.run("revert").ok();
    assertThat(started("tools")).isEqualTo("D/index.js --own");
    assertThat(started("use-local")).isEqualTo("D/index.js --own");
  }

  @Test
  void anOptionReplacesIt() {
    box.run("use-local --command node -- run.js --given").ok();
    assertThat(started("use-local -- --other")).isEqualTo("D/run.js --other");
    assertThat(started("tools --entry src/app.js")).isEqualTo("D/src/app.js --own");
    assertThat(started("use-local")).isEqualTo("D/run.js --other");
    assertThat(started("use-local --entry src/app.js")).isEqualTo("D/src/app.js --own");
    assertThat(started("use-local")).isEqualTo("D/src/app.js --own");
  }

  @Test
  void itOutlastsASwapToAUrlAndAnAgentThatOverwritesTheSwap() {
    String original = box.read(CODEX);
    box.run("use-local --command node -- run.js").ok();
    box.run("use-local --no-preflight --url http://localhost:1/mcp").ok();
    assertThat(started("use-local")).isEqualTo("D/run.js");
    box.write(CODEX, original);
    assertThat(started("use-local")).isEqualTo("D/run.js");
  }

  @Test
  void aQuestionGoesByTheSwapOfAnyAgentButASwapOnlyByItsOwn() {
    box.write(GEMINI, "{}");
    box.run("use-local --cli gemini --entry src/app.js").ok();
    assertThat(started("tools")).isEqualTo("D/src/app.js --own");
    assertThat(started("use-local --cli codex")).isEqualTo("D/index.js --own");
  }

  @Test
  void aCommandRunsAPullRequestsOwnFiles() {
    box.publish("refs/pull/7/head");
    box.inRepo("notes.db", "");
    String launch =
        started("use-local --pr 7 --command node -- run.js --db=" + box.repo + "/notes.db");

    Path checkout = box.cachedCheckouts().get(0);
    assertThat(launch).isEqualTo(checkout + "/run.js --db=D/notes.db");
    assertThat(box.read(box.root + "/installs")).isEqualTo(checkout + "\n");
    assertThat(started("use-local")).isEqualTo("D/run.js --db=D/notes.db");
  }

  @Test
  void aCommandThatWouldNotRunThePullRequestIsNeverUsedForIt() {
    box.publish("refs/pull/7/head");
    assertThat(box.run("use-local --pr 7 --command npx -- demo-mcp").expect(1).err())
        .contains("would not run PR #7");
    assertThat(box.run("tools --pr 7 --command npx -- demo-mcp").expect(1).err())
        .startsWith("remote")
        .contains("error: the command names nothing");

    box.run("use-local --command npx -- demo-mcp").ok();
    assertThat(started("use-local --pr 7"))
        .isEqualTo(box.cachedCheckouts().get(0) + "/index.js --own");
  }

  @Test
  void aChoiceMovesToAnotherCheckoutButNotToAnotherProject() {
    box.run("use-local --command node -- run.js").ok();
    Path second = box.root.resolve("second");
    box.exec("cp", "-R", box.repo.toString(), second.toString()).ok();
    assertThat(started("use-local --server demo --repo " + second)).isEqualTo(second + "/run.js");

    box.run("use-local --server demo --entry " + box.repo + "/src/app.js").ok();
    assertThat(started("use-local --server demo --repo " + second))
        .isEqualTo(second + "/src/app.js --own");

    box.write(
        box.repo.resolve("package.json"), Sandbox.json("{'name': 'other', 'bin': 'index.js'}"));
    assertThat(started("use-local --server demo")).isEqualTo("D/index.js --own");
  }

  @Test
  void aRevertLeavesNoWordOfACommandInTheState() {
    box.run("use-local --command node -- run.js --token FAKE-1234567").ok();
    assertThat(box.run("use-local").ok().all()).contains("run.js").doesNotContain("FAKE-1234567");
    box.run("revert").ok();
    assertThat(box.read(Sandbox.STATE + "/state.json")).doesNotContain("FAKE-1234567");
  }

  @Test
  void aJdkHoldsOverTheShellsDefault() {
    ScratchFolder.deleteTree(box.repo.resolve("package.json"));
    box.inRepo("pom.xml", "<project><artifactId>demo-mcp</artifactId></project>");
    box.inRepo("src/main/java/Main.java", "class Main { static void main(String[] a) {} }");
    box.program("mvn", "mkdir -p target/classes; echo $JAVA_HOME >'" + box.root + "/built-with'");
    String chosen = box.server("../chosen/bin/java", "");
    box.server("../third/bin/java", "");
    box.server("java", "");
    box.env.put("JAVA_HOME", box.root + "/chosen");
    box.run("use-local").ok();

    box.env.put("JAVA_HOME", box.root.toString());
    assertThat(jdkAfter("use-local")).isEqualTo("chosen");
    box.env.remove("JAVA_HOME");
    assertThat(jdkAfter("use-local")).isEqualTo("chosen");
    box.run("tools").ok();
    assertThat(box.starts(chosen)).hasSize(4);

    box.env.put("JAVA_HOME", box.root + "/third");
    assertThat(jdkAfter("use-local")).isEqualTo("third");
    assertThat(jdkAfter("use-local --env JAVA_HOME=" + box.root + "/chosen")).isEqualTo("chosen");
  }

  private String jdkAfter(String line) {
    box.run(line).ok();
    String jdk = box.read(box.root + "/built-with").strip();
    assertThat(box.at(CODEX, "mcp_servers", "demo", "command"))
        .isEqualTo(Value.of(jdk + "/bin/java"));
    return box.root.relativize(Path.of(jdk)).toString();
  }

  @Test
  void aCommandForAMemberHoldsAtTheRootAndInTheMember() {
    box.git(box.repo, "init -q");
    box.inRepo("package.json", "{'name': 'mono', 'workspaces': ['packages/*']}");
    Path member =
        box.inRepo("packages/notes/package.json", "{'name': 'demo-mcp', 'bin': 'index.js'}")
            .getParent();
    box.inRepo("packages/notes/run.js", "");
    box.run("use-local --command node -- packages/notes/run.js").ok();
    assertThat(box.at(CODEX, "mcp_servers").members()).containsOnlyKeys("demo");

    assertThat(started("use-local")).isEqualTo("D/packages/notes/run.js");
    box.cwd = member;
    assertThat(started("tools")).isEqualTo("D/packages/notes/run.js");
  }

  @Test
  void onlyItsCodeMakesACommandRunACommit() {
    box.inRepo("new.js", "");
    box.publish("refs/heads/feat");
    ScratchFolder.deleteTree(box.repo.resolve("new.js"));
    box.link(box.root + "/link", box.repo);
    assertThat(
            box.run("tools --ref feat --command node -- /elsewhere/run.js " + box.repo + "/src")
                .expect(1)
                .err())
        .contains("would not run");

    assertThat(started("tools --ref feat --command node -- " + box.root + "/link/run.js"))
        .matches(".*/checkouts/.*/run.js");
    assertThat(started("tools --ref feat --command node -- new.js"))
        .matches(".*/checkouts/.*/new.js");
    box.run("tools --ref feat --command sh -- -c", "node '" + box.repo + "/src/app.js'").ok();
    assertThat(box.starts(node)).last().asString().matches(".*/checkouts/.*/src/app.js");
  }
}

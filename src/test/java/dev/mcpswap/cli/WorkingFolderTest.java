package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server that is developed in one folder and used in another. */
class WorkingFolderTest extends Sandboxed {
  private Path app;

  @BeforeEach
  void makeProjects() {
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.inRepo(".mcpswap.toml", "command = '" + box.server("toy", "") + "'");
    app = box.write(box.root + "/app/package.json", "{'name':'app'}").getParent();
    box.write(
        CLAUDE,
        "{'projects':{'"
            + app
            + "':{'mcpServers':{'mine':{'command':'npx','args':['demo-mcp','-r']}}}}}");
  }

  @Test
  void anEntryOfAnotherProjectIsNamedAndThePrintedCommandSwapsIt() {
    String before = box.read(CLAUDE);
    String command =
        "use-local --cli claude --server mine --scope project --in " + app + " --repo " + box.repo;
    for (String line : List.of("status", "doctor", "use-local --dry-run")) {
      assertThat(box.run(line + " --cli claude").ok().all()).contains("`mcpswap " + command + "`");
    }
    box.cwd = box.home;
    assertThat(box.run(command).ok().out()).contains("replaced");
    assertThat(box.starts(box.root + "/bin/toy")).containsExactly("-r");
    box.cwd = box.repo;
    assertThat(
            box.run("status --json --cli claude --in ../app")
                .rows("entries", "server", "swap", "folder", "effective"))
        .containsExactly("mine active " + app + " true");
    box.run("revert --in ../app").ok();
    assertThat(box.read(CLAUDE)).isEqualTo(before);
  }

  @Test
  void aServerThatNeedsAFileOfTheAgentsFolderIsTriedThere() {
    box.inRepo(
        ".mcpswap.toml", "command = '" + box.server("needy", "test -f .env || exit 1") + "'");
    box.inRepo(".env", "");
    box.run("use-local --cli claude --in ../app").expect(1);
    box.write(app.resolve(".env"), "");
    assertThat(box.run("use-local --cli claude --in ../app").ok().err())
        .contains("only if the agent is started in " + app);
    assertThat(box.run("doctor --connect --verbose --cli claude --in ../app").ok().out())
        .contains("answers");
  }

  @Test
  void swapsForTwoFoldersAreEachJudgedInTheirOwn() {
    box.run("use-local --cli claude --in ../app").ok();
    box.run("use-local --cli claude -- --other").ok();
    assertThat(box.run("doctor --json --cli claude --in ../app").ok().rows("checks", "id"))
        .doesNotContain("shadowed", "disagreement");
  }

  @Test
  void aFailedPreflightNamesTheOtherSwapsOfTheCheckout() {
    box.run("use-local --cli claude --in ../app").ok();
    box.server("toy", "exit 1");
    assertThat(box.run("use-local --cli claude").expect(1).err())
        .contains("already runs this checkout", "doctor --cli claude --server mine");
  }

  @Test
  void anotherAgentsSecretsAreNotCopiedThoughGrokReadsThem() {
    box.write(
        ".cursor/mcp.json",
        "{'mcpServers':{'demo':{'command':'env','args':['API_TOKEN=FAKE1234','npx','demo-mcp','-r','--api-key','FAKE5678']}}}");
    box.write(CLAUDE, "{}");
    assertThat(box.run("use-local --cli grok").ok().err()).contains("--api-key", "API_TOKEN");
    assertThat(box.read(".grok/config.toml")).contains("-r").doesNotContain("FAKE");
  }

  @Test
  void aRevertInOneFolderLeavesTheSwapsForAnother() {
    box.run("use-local --cli claude,codex --in ../app").ok();
    box.run("use-local --cli claude,pi").ok();
    assertThat(box.run("revert --json --in ../app").ok().rows("results", "cli", "outcome"))
        .containsExactly("claude restored", "codex removed");
    assertThat(box.run("status --all --json").rows("entries", "cli", "folder"))
        .containsExactly("claude " + box.repo, "pi " + box.repo);
    assertThat(box.run("status --in nowhere").expect(1).err()).contains("--in takes");
  }

  @Test
  void effectiveHoldsForTheFolderThatIsNamed() {
    box.trustEveryFolderInGemini();

    box.run("use-local --cli gemini --server demo").ok();
    box.write(app + "/.gemini/settings.json", "{'mcpServers':{'demo':{'command':'other'}}}");
    assertThat(box.run("status --cli gemini").out())
        .containsPattern("active +yes")
        .contains("started in " + box.repo + ".");
    for (String all : List.of("", " --all")) {
      assertThat(box.run("status --cli gemini --in ../app" + all).out())
          .containsPattern("active +no")
          .contains("started in " + app + ".");
    }
  }

  @Test
  void inAnotherProjectTheSwapsAreMentionedAndAllListsThem() {
    box.run("use-local --cli codex").ok();
    box.cwd = app;
    assertThat(box.run("status --cli codex").ok().out())
        .contains("1 swap of another server", "--all");
    assertThat(box.run("doctor --cli codex").ok().out())
        .contains("--all")
        .doesNotContain("All is well");
    assertThat(box.run("status --all --json").rows("entries", "cli", "swap"))
        .containsExactly("codex active");
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Swaps in files that belong to a project. */
class ProjectFilesTest extends Sandboxed {
  private static final String JSON =
      "{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp','-r']}}}";
  private static final String TOML =
      "[mcp_servers.demo] # ours\ncommand = 'npx'\nargs = ['demo-mcp', '-r']\n";
  private String server;

  @BeforeEach
  void makeProject() {
    server = box.server("toy", "");
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.inRepo(".mcpswap.toml", "command = '" + server + "'");
    box.write(".claude/settings.json", "{'enableAllProjectMcpServers':true}");
    box.write(CODEX, "projects.'" + box.repo + "'.trust_level = 'trusted'\n" + TOML);
    box.write(GEMINI, JSON);
  }

  @ParameterizedTest
  @CsvSource({
    "claude,.mcp.json",
    "codex,.codex/config.toml",
    "gemini,.gemini/settings.json",
    "cursor,.cursor/mcp.json"
  })
  void theWinningEntryIsSwappedInItsFileAndComesBack(String cli, String name) {
    box.trustEveryFolderInGemini();

    Path file = box.inRepo(name, name.endsWith("toml") ? TOML : JSON);
    String before = box.read(file.toString());
    assertThat(
            box.run("use-local --project-files --json --cli " + cli)
                .ok()
                .rows("results", "config", "scope", "outcome"))
        .containsExactly(file + " project replaced");
    assertThat(box.starts(server)).containsExactly("-r");
    for (String all : List.of("", " --all")) {
      assertThat(
              box.run("status --json --cli " + cli + all)
                  .rows("entries", "config", "swap", "effective"))
          .containsOnlyOnce(file + " active true");
    }
    assertThat(box.run("doctor --json --cli " + cli).rows("checks", "id"))
        .doesNotContain("shadowed");
    assertThat(box.run("use-local --project-files --cli " + cli).ok().out()).contains("unchanged");
    box.run("revert --cli " + cli).ok();
    assertThat(box.read(file.toString())).isEqualTo(before);
  }

  @Test
  void withoutTheFlagTheFileIsLeftAndTheWarningNamesTheFlag() {
    Path file = box.inRepo(".gemini/settings.json", JSON);
    assertThat(box.run("use-local --cli gemini").ok().err())
        .contains("will not take effect", "--project-files");
    assertThat(box.read(file.toString())).isEqualTo(json(JSON));
  }

  @Test
  void aFileThatDoesNotWinIsLeft() {
    box.write(CODEX, TOML);
    box.inRepo(".codex/config.toml", TOML);
    box.write(CLAUDE, "{'projects':{'" + box.repo + "':" + JSON + "}}");
    box.inRepo(".mcp.json", JSON);
    assertThat(
            box.run("use-local --project-files --json --cli claude,codex")
                .ok()
                .rows("results", "config"))
        .containsExactly(box.home.resolve(CLAUDE).toString(), box.home.resolve(CODEX).toString());
  }

  @Test
  void trackingAndANewApprovalAreAnnounced() {
    box.inRepo(".mcp.json", JSON);
    box.origin();
    box.git(box.repo, "add .mcp.json");
    box.inRepo(".cursor/mcp.json", JSON);
    assertThat(box.run("use-local --project-files --cli claude").ok().err())
        .contains("git tracks")
        .doesNotContain("approve");
    assertThat(box.run("use-local --project-files --cli cursor").ok().err())
        .contains("approve")
        .doesNotContain("git tracks");
  }

  @Test
  void aSharedFileIsSwappedOnceAndInItsOwnersDialect() {
    String file = box.inRepo(".mcp.json", JSON).toString();
    Run run =
        box.run(
            "use-local --project-files --no-preflight --json --url http://localhost:1/mcp --cli"
                + " qwen,grok,copilot");
    assertThat(run.ok().rows("results", "outcome"))
        .containsExactlyInAnyOrder("replaced", "unchanged", "unchanged");
    assertThat(box.at(file, "mcpServers", "demo"))
        .isEqualTo(value("{'type':'http','url':'http://localhost:1/mcp'}"));
    box.run("revert --cli claude").ok();
    assertThat(box.read(file)).isEqualTo(json(JSON));
  }

  @Test
  void whatGitOrAPersonDidSinceIsKept() {
    String file = box.inRepo(".mcp.json", JSON).toString();
    box.origin();
    box.git(box.repo, "add .mcp.json");
    box.run("use-local --project-files --cli claude").ok();
    box.git(box.repo, "checkout .mcp.json");
    assertThat(box.run("revert --json").ok().rows("results", "outcome"))
        .containsExactly("forgotten");
    box.run("use-local --project-files --cli claude").ok();
    box.edit(file, server, "mine");
    assertThat(box.run("use-local --project-files --cli claude").expect(1).all())
        .contains("conflict");
    assertThat(box.run("revert").expect(1).all()).contains("conflict");
    assertThat(box.read(file)).contains("mine");
  }

  @Test
  void thePrintedCommandsUndoAllOfAMixedSwap() {
    box.write(CLAUDE, JSON);
    box.inRepo(".cursor/mcp.json", JSON);
    String out = box.run("use-local --project-files --scope user --cli claude,cursor").ok().out();
    Pattern.compile("`mcpswap (revert [^`]*)`")
        .matcher(out)
        .results()
        .forEach(found -> box.run(found.group(1)).ok());
    assertThat(box.run("status --all").out()).contains("Nothing is swapped");
  }

  @Test
  void aRevertInAFolderTakesTheSwapsOfTheFilesAboveIt() {
    Path file = box.write(box.root + "/app/.mcp.json", JSON);
    box.write(box.root + "/app/a/README", "");
    box.run("use-local --project-files --cli claude --in ../app/a").ok();
    box.run("revert --in ../app/b").ok();
    assertThat(box.read(file.toString())).isEqualTo(json(JSON));
  }

  @Test
  void aProjectFileThatCannotBeReadIsNamed() {
    Path file = box.inRepo(".gemini/settings.json", "```json\n" + JSON);
    assertThat(box.run("use-local --project-files --cli gemini").ok().err())
        .contains(file + ": line 1");
  }

  @Test
  void anotherPackageOfTheSameNameIsLeft() {
    box.inRepo(".cursor/mcp.json", JSON.replace("demo-mcp", "other"));
    assertThat(box.run("use-local --project-files --cli cursor").expect(1).all())
        .contains("is taken by");
  }

  @Test
  void aDiffComparesWithWhatTheFileHeldBeforeTheSwap() {
    String release = box.server("demo-mcp", "");
    box.inRepo(
        ".gemini/settings.json", "{'mcpServers':{'demo':{'command':'demo-mcp','args':['-p']}}}");
    box.run("use-local --project-files --cli gemini").ok();
    box.run("diff --cli gemini").ok();
    assertThat(box.starts(release)).containsExactly("-p");
  }
}

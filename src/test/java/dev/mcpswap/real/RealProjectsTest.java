package dev.mcpswap.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Swaps for another folder and in a project's files, as the real agents read them. */
class RealProjectsTest extends WithAgents {
  @Test
  void claudeRunsASwapInTheFolderThatItWasMadeFor() {
    Path app = box.write(box.root + "/app/README", "").getParent();
    box.cwd = app;
    cli("claude", "mcp", "add", "demo", "--", release, "own").ok();
    box.run("use-local --cli claude --in . --repo " + box.repo).ok();
    assertThat(starts("claude", checkout)).isTrue();
    assertThat(box.starts(checkout)).allMatch(line -> line.startsWith("own"));
    box.cwd = box.repo;
    assertThat(starts("claude", checkout)).isFalse();
    box.run("revert --in " + app).ok();
    box.cwd = app;
    assertThat(starts("claude", release)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude|.mcp.json|.claude/settings.json|{'enableAllProjectMcpServers':true}
          codex|.codex/config.toml|.codex/config.toml|projects.'{repo}'.trust_level = 'trusted'
          gemini|.gemini/settings.json|.gemini/settings.json|{}
          opencode|opencode.json|.config/opencode/opencode.json|{}
          copilot|.mcp.json|.copilot/config.json|{'trustedFolders':['{repo}']}
          grok|.grok/config.toml|.grok/trusted_folders.toml|folders.'{repo}'.trusted = true
          grok|.mcp.json|.grok/trusted_folders.toml|folders.'{repo}'.trusted = true
          pi|.pi/mcp.json|.pi/agent/trust.json|{'{repo}':true}
          """)
  void theCliRunsASwapInAProjectsFile(String cli, String file, String trustFile, String trust) {
    box.write(trustFile, trust.replace("{repo}", box.repo.toString()));
    box.inRepo(
        file,
        file.endsWith("toml")
            ? "mcp_servers.demo.command = 'demo-mcp'"
            : cli.equals("opencode")
                ? "{'mcp':{'demo':{'type':'local','command':['demo-mcp']}}}"
                : "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    box.run("use-local --project-files --cli " + cli).ok();
    assertThat(box.read(box.repo + "/" + file)).contains(checkout);
    assertThat(effective(cli)).isTrue();
    assertThat(uses(cli, checkout)).isTrue();
    box.run("revert").ok();
    assertThat(uses(cli, release)).isTrue();
  }

  /** Outside a session, Codex starts only the servers of the user's own config. */
  private boolean uses(String cli, String server) {
    return cli.equals("codex")
        ? cli(cli, "mcp", "get", "demo")
            .ok()
            .out()
            .matches("(?s).*command: \\S*" + Path.of(server).getFileName() + "\n.*")
        : starts(cli, server);
  }

  @Test
  void qwenAsksForApprovalAgainAsAnnounced() {
    box.inRepo(".qwen/settings.json", "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    cli("qwen", "mcp", "approve", "demo").ok();
    assertThat(starts("qwen", release)).isTrue();
    assertThat(box.run("use-local --project-files --cli qwen").ok().err()).contains("approve");
    assertThat(starts("qwen", checkout)).isFalse();
    cli("qwen", "mcp", "approve", "demo").ok();
    assertThat(starts("qwen", checkout)).isTrue();
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitStanding;
import dev.mcpswap.testing.Sandboxed;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A hook runs with variables that point git at the hook's own repository. */
class GitHookTest extends Sandboxed {
  @BeforeEach
  void inTheHookOfAnotherRepository() {
    box.program("node", "");
    box.program("npm", "git rev-parse --absolute-git-dir >~/seen");
    box.inRepo("package.json", "{'name':'demo','bin':'made/i.js','scripts':{'build':'x'}}");
    box.inRepo("src/i.js", "");
    box.inRepo(".mcp.json", "{'mcpServers':{'demo':{'command':'npx','args':['demo']}}}");

    box.origin();
    box.inRepo(".git/info/exclude", "made\n");
    box.inRepo("made/i.js", "");
    box.publish("refs/heads/main");
    box.git(box.root, "init -q other");
    box.env.put("GIT_DIR", box.root + "/other/.git");
    box.env.put("GIT_WORK_TREE", box.root + "/other");
    box.env.put("GIT_INDEX_FILE", box.root + "/other/.git/index");
  }

  @Test
  void theBuildAndTheCheckOfItsProductSeeTheCheckoutsRepository() {
    box.exec("touch", "-t", "202001010000", "made/i.js").ok();
    assertThat(box.run("use-local --cli codex --no-preflight").expect(1).err())
        .contains("the build does not make it");
    assertThat(box.read("seen").strip()).isEqualTo(box.repo + "/.git");
    assertThat(box.home.resolve(CODEX)).doesNotExist();
  }

  @Test
  void aTrackedConfigIsKnownAsSuch() {
    assertThat(GitStanding.of(box.repo.resolve(".mcp.json"), new Host(box.env, box.repo)))
        .isEqualTo(GitStanding.TRACKED);
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.host.Host;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pull requests in a real bare repository. A script stands in for gh; GhTest has the real one. */
@AnyJdk
class PullRequestTest extends Sandboxed {
  private static final String USE = "use-local --cli codex --pr 7 --yes";

  private String publish(String ref, String version) {
    box.inRepo(".mcpswap.toml", "build = 'env >built'\ncommand = ['sh', '{repo}/server.sh']");
    box.inRepo("server.sh", "# " + version + "\n" + Sandbox.serverLoop());
    return box.publish(ref);
  }

  private Path runningScript() {
    return Path.of(box.at(CODEX, "mcp_servers", "demo", "args").stringItems().get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"refs/pull/7/head", "refs/merge-requests/7/head"})
  void itIsPinnedUntilTheCommandIsRunAgain(String ref) throws IOException {
    String first = publish(ref, "first");
    Files.delete(box.repo.resolve(".mcpswap.toml"));
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'\nenv = { DB = 'x' }\n");
    box.env.putAll(Map.of("MY_TOKEN", "t", "DATABASE", "db://u:p@h", "HARMLESS", "1"));

    assertThat(box.run(USE).ok().err()).contains("remote: origin", first, "env keys: DB");

    assertThat(box.git(box.repo, "status --short")).isEqualTo("D .mcpswap.toml");
    assertThat(runningScript().resolveSibling("built"))
        .content()
        .contains("PATH=")
        .doesNotContain("MY_TOKEN", "DATABASE", "HARMLESS");
    assertThat(box.run("status --cli codex").out()).contains("PR #7 at " + first.substring(0, 12));
    String second = publish(ref, "second");
    assertThat(runningScript()).content().startsWith("# first");
    assertThat(box.run("doctor --cli codex --connect").out())
        .contains("PR #7 has moved", second.substring(0, 12));

    box.run(USE).ok();
    assertThat(runningScript()).content().startsWith("# second");
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).containsExactly(runningScript().getParent());
  }

  @Test
  void itDoesNotGetToChooseWhoseEntryItTakes() {
    box.write(CODEX, "[mcp_servers.bank]\ncommand = 'bank'\n");
    box.inRepo(".mcpswap.toml", "server = 'bank'\ncommand = 'cat'");
    box.publish("refs/pull/7/head");
    box.inRepo(".mcpswap.toml", "");
    assertThat(box.run(USE + " --no-preflight --json").ok().rows("results", "server"))
        .containsExactly("demo");
  }

  @Test
  void theCheckoutStaysForAsLongAsSomethingRunsIt() {
    publish("refs/pull/7/head", "");
    box.run(USE + " --cli pi").ok();
    box.run("revert --cli pi").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).hasSize(1);
    box.run("revert").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();

    box.run(USE + " --cli pi").ok();
    box.run("revert --cli codex --forget").ok();
    box.run("revert").ok();
    box.expireCheckouts();
    assertThat(runningScript()).exists();
  }

  @Test
  void theCheckoutsOfADryRunAFailureAndADiffExpire() {
    publish("refs/pull/7/head", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = '" + box.server("toy", "") + "'");
    assertThat(box.run(USE + " --dry-run").ok().out()).contains("-pr7-");
    assertThat(box.run("diff --cli codex --pr 7").ok().out()).contains("PR #7", "No difference");
    publish("refs/pull/7/head", "\nexit 1");
    box.run(USE).expect(1);
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }

  @Test
  void theRemoteIsChosenAsGhDoesAndItsFailuresAreToldApart() {
    assertThat(box.run(USE).expect(1).err()).contains("needs a git repository");
    publish("refs/pull/7/head", "");
    assertThat(box.run("use-local --cli codex --pr 8").expect(1).err())
        .contains("no such pull request")
        .doesNotContain("unreachable");
    box.git(box.repo, "remote add upstream", "http://user:FAKE@127.0.0.1:1/a.git");
    assertThat(box.run(USE).expect(1).err())
        .contains("upstream", "unreachable")
        .doesNotContain("FAKE", "no such pull");
    assertThat(box.run(USE + " --remote nope").expect(1).err()).contains("origin, upstream");
    box.run(USE + " --remote origin").ok();
    box.git(box.repo, "config remote.origin.gh-resolved base");
    box.run(USE).ok();
  }

  @Test
  void sshIsUsedAsGitHasItAndNeverPrompts() {
    publish("refs/pull/7/head", "");
    box.program("ssh", "echo \"$*\" >>\"$0.starts\"; for last; do :; done; exec sh -c \"$last\"");
    box.git(box.repo, "remote set-url origin git@alias:" + box.origin());
    box.run(USE).ok();
    assertThat(box.starts(box.root + "/bin/ssh"))
        .isNotEmpty()
        .allMatch(line -> line.contains("BatchMode=yes") || line.equals("-G alias"));
  }

  @Test
  void aMemberOfAMonorepoGetsItsSubmodules() {
    Path library =
        box.write(box.root.resolve("library/server.sh"), Sandbox.serverLoop()).getParent();
    List.of("init -q", "add -A", "commit -q -m first").forEach(line -> box.git(library, line));
    box.origin();
    box.git(box.repo, "submodule add -q ../library member/lib");
    box.cwd =
        box.inRepo(
                "member/.mcpswap.toml", "server = 'demo'\ncommand = ['sh', '{repo}/lib/server.sh']")
            .getParent();
    box.publish("refs/pull/7/head");
    box.run(USE).ok();
    assertThat(runningScript().toString())
        .contains("/checkouts/")
        .endsWith("/member/lib/server.sh");
  }

  @ParameterizedTest
  @ValueSource(strings = {"use-local", "diff"})
  void aForkIsConfirmedBeforeItIsBuilt(String command) {
    box.inRepo(
        ".mcpswap.toml", "build = 'touch ~/built'\ncommand = '" + box.server("toy", "") + "'");
    box.publish("refs/pull/7/head");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'toy'");
    box.program(
        "gh",
        "cat <<'END'\n"
            + json(
                "{'title':'Fix\\u001b[2J','state':'OPEN','author':{'login':'someone'},'isCrossRepository':true}")
            + "\nEND");
    String line = command + " --cli codex --pr 7";

    assertThat(box.run(line).expect(1).err())
        .contains("\"Fix\\u001b[2J\" by someone, open, from a fork", "--yes");
    box.capabilities = new Terminal.Capabilities(true, false, false, false, 80);
    box.typed = "\n";
    box.run(line).expect(1);
    assertThat(box.home.resolve("built")).doesNotExist();
    box.run(line + " --yes").ok();
    box.typed = "y\n";
    box.run(line).ok();
    box.typed = "";
    box.program("gh", "echo 'not signed in' >&2; exit 4");
    box.capabilities = new Terminal.Capabilities(false, false, false, false, 80);
    assertThat(box.run(line).expect(1).err()).contains("gh could not tell", "may come from a fork");
    box.run(line + " --yes").ok();
  }

  @ParameterizedTest
  @CsvSource({
    "https://user:secret@host/a.git,https://host/a.git",
    "https://token@host/a.git,https://host/a.git",
    "git@host:a/b.git,ssh://git@host/a/b.git",
    "ssh://git:secret@host:22/a,ssh://git@host:22/a"
  })
  void followingWritesTheMovingRefWithoutCredentials(String remote, String written) {
    box.inRepo("sub/pyproject.toml", "[project]\nname = 'demo'\nscripts = { demo = 'a:b' }");
    box.publish("refs/pull/7/head");
    box.program("uvx", "");
    // The real git, but with the host's address leading to the bare repository.
    String git = new Host(box.env, box.cwd).require("git", "test").toString();
    box.git(box.repo, "remote set-url origin", remote);
    box.program(
        "git",
        "case $* in *get-url*) exec "
            + git
            + " \"$@\";; esac\nexec "
            + git
            + " -c 'url."
            + box.origin()
            + ".insteadOf="
            + remote
            + "' \"$@\"");

    Run run = box.run(USE + " --follow --no-preflight --repo sub").ok();

    assertThat(box.at(CODEX, "mcp_servers", "demo", "args").stringItems())
        .containsExactly("--from", "git+" + written + "@refs/pull/7/head#subdirectory=sub", "demo");
    assertThat(run.all()).contains("whatever is pushed").doesNotContain("secret");
    assertThat(box.read(STATE + "/state.json")).doesNotContain("secret");
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }
}

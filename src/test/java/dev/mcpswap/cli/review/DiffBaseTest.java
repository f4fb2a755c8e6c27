package dev.mcpswap.cli.review;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Reviewed;
import dev.mcpswap.testing.Run;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@AnyJdk
class DiffBaseTest extends Reviewed {
  private List<String> changes(String options) {
    return box.run("diff --json " + options).ok().rows("tools", "name", "change");
  }

  @Test
  void aPullRequestIsNotBlamedForWhatMainGainedLater() {
    cloneWith("");
    String head = branch("refs/pull/7/head", "read", "mine");
    branch("refs/heads/main", "read", "later");
    String objects = box.git(box.cwd, "count-objects -v") + box.git(box.cwd, "for-each-ref");

    assertThat(box.run("diff --pr 7 --fail-on breaking").ok().out())
        .contains(
            "Baseline:  the merge base with main of origin, commit " + first.substring(0, 12),
            "Candidate: PR #7 at " + head.substring(0, 12),
            "+ mine (added)",
            "Tool list: from 49 to 97 bytes of JSON (+48, +98.0%).",
            "1 difference, 0 breaking.")
        .doesNotContain("later");

    assertThat(box.git(box.cwd, "count-objects -v") + box.git(box.cwd, "for-each-ref"))
        .isEqualTo(objects);
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
    assertThat(box.root.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aLocalBranchThatIsBehindDoesNotAddOthersWorkToAPullRequest() {
    cloneWith("");
    offer("read", "later");
    String later = box.publish("refs/heads/main");
    offer("read", "later", "mine");
    box.publish("refs/pull/7/head");
    assertThat(changes("--pr 7 --base main")).containsExactly("mine added");
    Value baseline = box.run("diff --json --pr 7 --base origin/main").ok().json().get("baseline");
    assertThat(baseline.get("mergeBase")).isEqualTo(Value.of(later));
    assertThat(baseline.get("cli")).isEqualTo(Value.textOrNull(null));
  }

  @Test
  void theWorkingTreeNeedsNoRemoteAndSetsTheExitStatus() {
    box.git(box.repo, "remote remove origin");
    box.run("diff --base main --fail-on any").ok();
    offer("read", "more");
    box.run("diff --base main --fail-on breaking").ok();
    box.run("diff --base HEAD --fail-on any").expect(1);
    offer("other");
    Run run = box.run("diff --base main --fail-on breaking --json").expect(1);
    assertThat(run.json().get("breaking").is(true)).isTrue();
    assertThat(changes("--base main --no-build")).containsExactly("other added", "read removed");
    assertThat(box.run("diff --base nope").expect(1).err())
        .contains("no branch, tag or commit nope");
    assertThat(box.run("diff").expect(1).err()).contains("nothing to compare with", "--base");
  }

  @Test
  void bothSidesGetTheRegisteredArgumentsAndEnv() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'not-started'\nargs = ['-r']\nenv.DB = 'x'");
    branch("refs/pull/7/head", "read");
    assertThat(box.run("diff --pr 7 --base main").ok().out()).contains("env of demo in codex");
    assertThat(box.starts(box.root + "/server")).containsExactly("-r x", "-r x");
    assertThat(box.run("diff --pr 7").expect(1).err()).contains("add --base", "not-started");
  }

  @Test
  void settingsThatOnlyOneSideHasAreNotPassedOverInSilence() {
    assertThat(box.run("diff --base main").ok().err()).doesNotContain("warning");
    box.edit(box.repo + "/.mcpswap.toml", "server =", "args = ['-r']\nserver =");
    assertThat(box.run("diff --base main").ok().err()).contains(".mcpswap.toml is not the same");
  }

  @Test
  void aShallowCloneOfOneBranchIsEnough() {
    branch("refs/heads/main", "read", "later");
    branch("refs/heads/topic", "read", "mine");
    cloneWith("--depth=1 --branch topic");
    assertThat(changes("--base main")).containsExactly("mine added");
    assertThat(changes("--base origin/main~1")).containsExactly("mine added");
    assertThat(box.git(box.cwd, "rev-list --count --all")).isEqualTo("1");
  }

  @Test
  void aPartialCloneLacksTheFilesOfItsOwnBase() {
    branch("refs/heads/main", "read", "mine");
    cloneWith("--filter=blob:none");
    assertThat(changes("--base HEAD~1")).containsExactly("mine added");
  }

  @Test
  void aBaseThatCannotServeIsExplained() {
    box.publish("refs/pull/7/head");
    box.publish("refs/heads/main");
    assertThat(box.run("diff --pr 7").ok().err()).contains("already part of main of origin");
    box.inRepo("source.sh", "echo broken >&2");
    box.publish("refs/heads/main");
    offer("read");
    assertThat(box.run("diff --base main").expect(1).err())
        .contains("the baseline, the merge base", "broken");
    box.inRepo("new/.mcpswap.toml", "command = 'true'");
    assertThat(box.run("diff --base main --repo new").expect(1).err())
        .contains("the merge base with main: commit", "has no folder new");
    box.git(box.repo, "checkout -q --orphan other");
    box.publish("refs/heads/other");
    assertThat(box.run("diff --base main").expect(1).err()).contains("no commit in common");
  }

  @Test
  void inMarkdownTheServersTextStaysInsideItsCodeBlock() {
    offer("read", "x\\n````\\n@all <img src=x> [a](b)");
    assertThat(box.run("diff --base main --markdown").ok().out())
        .startsWith("### MCP server changes\n\n**1 difference, 0 breaking.** Tool list: from")
        .endsWith(
            """

            #### Tools

            `````diff
            + x\\n````\\n@all <img src=x> [a](b) (added)
            `````
            """);
  }

  @Test
  void aCommentThatWouldBeTooLongKeepsWhatBreaks() {
    offer(IntStream.range(0, 200).mapToObj(n -> "a b ".repeat(100) + n).toArray(String[]::new));
    assertThat(box.run("diff --base main --markdown").ok().out())
        .hasSizeLessThan(65_536)
        .contains("- read (removed, breaking)", "more lines do not fit");
  }
}

package dev.mcpswap.cli.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Reviewed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

@AnyJdk
class RefsAndLinksTest extends Reviewed {
  private List<String> tools(String source) {
    return box.run("tools --yes --json " + source).ok().rows("tools", "name");
  }

  /** Makes {@code url} lead to a bare repository, without any network. */
  private void reach(String url, Path bare) {
    box.git(box.repo, "config --add url." + bare + ".insteadOf", url);
  }

  @Test
  void aRefIsABranchATagOrACommitHereOrOnTheRemote() {
    cloneWith("");
    String commit = branch("refs/heads/topic", "theirs");
    box.git(box.origin(), "tag -a -m release v1", commit);
    box.git(box.cwd, "branch mine");
    for (String ref : List.of("topic", "origin/topic", "v1", commit.substring(0, 8))) {
      assertThat(tools("--ref " + ref)).as(ref).containsExactly("theirs");
    }
    assertThat(tools("--ref mine")).containsExactly("read");
    box.git(box.cwd, "branch topic");
    assertThat(tools("--ref topic")).containsExactly("read");
    assertThat(tools("--ref topic --remote origin")).containsExactly("theirs");
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }

  @Test
  void aForksCommitCannotBeRunAsARefToAvoidTheQuestion() {
    cloneWith("");
    String commit = branch("refs/pull/7/head", "theirs");
    for (String ref : List.of(commit, "refs/pull/7/head")) {
      assertThat(box.run("tools --ref " + ref).expect(1).err()).contains("--pr takes");
    }
  }

  @Test
  void aSwappedRefIsPinnedUntilTheCommandIsRunAgain() {
    offer("uncommitted");
    box.run("use-local --cli codex --ref main").ok();
    assertThat(running().resolve("built.sh")).content().doesNotContain("uncommitted");
    assertThat(box.run("status --cli codex").ok().out())
        .contains("main at " + first.substring(0, 12));
    assertThat(box.run("status --cli codex --json").rows("entries", "source"))
        .containsExactly("ref");
    box.publish("refs/heads/main");
    assertThat(box.run("doctor --cli codex --connect").out())
        .contains("main has moved", "--ref main");
    box.run("use-local --cli codex --ref main").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).containsExactly(running());
    box.run("revert").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }

  @Test
  void aLinkPicksTheRemoteThatMatchesIt() {
    branch("refs/merge-requests/7/head", "linked");
    box.git(box.repo, "remote add upstream", box.root + "/none");
    box.git(box.repo, "remote set-url origin git@work:Acme/group/x.git");
    reach("git@work:Acme/group/x.git", box.origin());
    box.program("ssh", "[ \"$*\" = '-G work' ] && echo 'hostname forge.invalid'");

    assertThat(tools("--pr https://forge.invalid/acme/group/x/-/merge_requests/7/diffs?a=1#note"))
        .containsExactly("linked");
    assertThat(tools("--pr forge.invalid/acme/group/x/pull/7")).containsExactly("linked");
    assertThat(tools("--pr #7 --remote origin")).containsExactly("linked");
    assertThat(box.run("tools --pr https://u:FAKE@forge.invalid/other/x/pull/7").expect(1).err())
        .contains("no remote of", "matches forge.invalid/other/x", "git remote add")
        .doesNotContain("FAKE");
    assertThat(
            box.run("tools --remote upstream --pr https://forge.invalid/acme/group/x/pull/7")
                .expect(1)
                .err())
        .contains("upstream does not match");
  }

  @Test
  void ghsDefaultMayBeARepositoryThatIsNoRemote() {
    branch("refs/pull/7/head", "upstreams");
    Path upstream = box.root.resolve("upstream.git");
    box.git(box.root, "clone -q --mirror", box.origin().toString(), upstream.toString());
    branch("refs/pull/7/head", "forks");
    box.git(box.repo, "remote set-url origin https://forge.invalid/me/x.git");
    reach("https://forge.invalid/me/x.git", box.origin());
    reach("https://forge.invalid/acme/x.git", upstream);
    box.git(box.repo, "config remote.origin.gh-resolved acme/x");

    box.run("use-local --cli codex --pr 7").ok();

    assertThat(running().resolve("built.sh")).content().contains("upstreams");
    assertThat(box.starts(box.root + "/bin/gh").get(0)).contains("--repo forge.invalid/acme/x ");
    assertThat(box.run("doctor --cli codex --connect --json").out()).contains("PR #7 is still at");
    assertThat(tools("--pr https://forge.invalid/acme/x/pull/7")).containsExactly("upstreams");
    assertThat(tools("--pr 7 --remote origin")).containsExactly("forks");
  }
}

package dev.mcpswap.cli.review;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.GitOverHttp;
import dev.mcpswap.testing.Reviewed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What fetched code gets, how it is fetched, and what becomes of the reviewer's own work. */
@AnyJdk
class TrustTest extends Reviewed {
  private static final String USE = "use-local --cli codex --pr ";
  private static final String LOGIN = "Basic dTpGQUtF";

  @Test
  void theNoticeNamesAllThatTheCodeGetsAndShowsNoValue() {
    branch("refs/pull/7/head", "read");
    box.write(
        CLAUDE,
        "{'mcpServers':{'demo':{'command':'op','args':['run','--','npx','demo-mcp','--api-key','FAKE1','--db=pg://u:FAKE2@h','--account','${ACCOUNT}','-r'],'env':{'DB':'FAKE3'}}}}");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'");
    box.env.putAll(Map.of("AWS_SECRET_ACCESS_KEY", "FAKE4", "ACCOUNT", "FAKE5"));

    assertThat(box.run("use-local --cli claude --pr 7 --dry-run").ok().err())
        .contains(
            "- these env keys: DB\n",
            "- secret arguments: --account ${ACCOUNT}, --api-key ***, --db=pg://u:***@h\n",
            "- wrappers, with all that they supply: op run --\n",
            "- from the agents, inherited variables that look secret: AWS_SECRET_ACCESS_KEY\n")
        .doesNotContain("FAKE");
    // What codex withholds, or what the command line replaces, does not reach the code.
    assertThat(box.run(USE + "7 --dry-run").ok().err()).contains("PATH").doesNotContain("AWS");
    assertThat(box.run("use-local --cli claude --pr 7 --dry-run -- -r").ok().err())
        .doesNotContain("--api-key");
  }

  @Test
  void aCheckoutWithTheReviewersChangesIsKept() {
    box.inRepo(".gitignore", ".env\ncache/\n");
    box.inRepo("deps.lock", "");
    box.edit(box.repo + "/.mcpswap.toml", "built.sh'\nc", "built.sh; echo $$ >deps.lock'\nc");
    box.publish("refs/pull/7/head");
    box.publish("refs/pull/8/head");
    box.run(USE + "7").ok();
    Path reviewed = running();
    box.write(reviewed.resolve("cache/CACHEDIR.TAG"), "of a test run");
    box.run(USE + "7").ok();
    assertThat(box.run("status --cli codex").ok().out()).doesNotContain("modified");

    box.write(reviewed.resolve(".env"), "ignored, and still the reviewer's");
    box.git(reviewed, "commit -q --allow-empty -m mine");
    assertThat(box.run("status --cli codex").ok().out())
        .contains(", modified", reviewed + " is modified: .env, commits or stashes");
    box.write(reviewed.resolve("deps.lock"), "written by the build, and then edited");
    box.write(reviewed.resolve("notes.md"), "");
    box.edit(reviewed + "/source.sh", "TOOLS=", "# why?\nTOOLS=");
    assertThat(box.run(USE + "7 --no-build").ok().err()).contains("is used as it is");

    box.run(USE + "8").ok();
    assertThat(box.expireCheckouts().err())
        .contains("kept the cached checkout " + reviewed, ".env, deps.lock, notes.md and 2 more");
    box.run("revert").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).containsExactly(reviewed);
  }

  @Test
  void notesInAnIgnoredFolderAreKeptUnlessTheBuildMadeIt() {
    box.inRepo(".gitignore", "scratch/\ndist/\n");
    box.edit(box.repo + "/.mcpswap.toml", "built.sh'\nc", "built.sh; mkdir -p dist; >dist/$$'\nc");
    box.publish("refs/pull/7/head");
    box.run(USE + "7").ok();
    box.write(running().resolve(".venv/.gitignore"), "*");
    box.write(running().resolve(".venv/CACHEDIR.TAG"), "");
    box.write(running().resolve(".venv/lib/a.py"), "");
    Path notes = running().resolve("scratch/notes.md");
    box.write(notes, "");
    box.run(USE + "7").ok();

    box.run("revert").ok();
    assertThat(box.expireCheckouts().err()).contains("did not make: scratch/notes.md\n");
    assertThat(notes).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"notes.db", "data/notes.db", "dist/notes.db", "target/notes.db", "seeded.db"})
  void whatTheServerWritesIsKept(String file) {
    box.inRepo(".gitignore", "*.db\ndata/\ndist/\ntarget/\n");
    box.edit(
        box.repo + "/.mcpswap.toml",
        "built.sh'\nc",
        "built.sh; mkdir -p dist target; touch dist/a target/CACHEDIR.TAG seeded.db'\nc");
    box.edit(
        box.repo + "/source.sh",
        "TOOLS=",
        "cd \"${0%/*}\"; [ -z \"$DB\" ] || { mkdir -p data; echo note >>$DB; }\nTOOLS=");
    box.publish("refs/pull/7/head");
    box.run(USE + "7").ok();
    box.run("revert").ok();
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();

    box.run(USE + "7 --env DB=" + file).ok();
    Path checkout = running();
    box.run(USE + "7 --no-preflight").ok();
    box.run("revert").ok();
    assertThat(box.expireCheckouts().err())
        .contains("kept the cached checkout " + checkout, ": " + file + "\n");
    assertThat(checkout.resolve(file)).hasContent("note");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools --cli claude",
        "call read --cli claude",
        "use-local --cli claude",
        "diff --cli claude --base main",
        "tools --cli gemini"
      })
  void whatMcpswapStartsGetsOnlyWhatToolchainsNeedAndWhatTheUserNames(String command) {
    Path seen = box.root.resolve("seen");
    box.edit(box.repo + "/.mcpswap.toml", "built.sh'\nc", "built.sh; env >" + seen + ".build'\nc");
    box.edit(
        box.repo + "/source.sh",
        "TOOLS=",
        "env >" + seen + "; other() { reply '\"result\":{}'; }\nTOOLS=");
    box.publish("refs/pull/7/head");
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'a','env':{'OWN':'${FOR_ENTRY}'}}}}");
    for (String name : List.of("BW_SESSION", "SSHPASS", "API_TOKEN", "ANYTHING", "GOTIFY")) {
      box.env.put(name, "/FAKE");
    }
    box.env.putAll(
        Map.of(
            "CARGO_LOGIN",
            "FAKEq8Xk29fLp0",
            "FOR_ENTRY",
            "own",
            "NAMED",
            "named",
            "LC_ALL",
            "C",
            "https_proxy",
            "http://proxy:3128",
            "SDK",
            box.root.toString()));
    String[] needed = {"NAMED=named", "LC_ALL=C", "https_proxy=", "SDK=", "HOME="};

    assertThat(box.run(command + " --pr 7 --env NAMED").ok().err()).contains("NAMED");
    assertThat(seen).content().contains(needed).doesNotContain("FAKE", "FOR_ENTRY");
    assertThat(Path.of(seen + ".build")).content().contains(needed).doesNotContain("FAKE", "OWN");
    if (command.contains("claude")) {
      assertThat(seen).content().contains("OWN=own");
    }
    if (command.startsWith("use-local")) {
      box.write(seen, "");
      box.run("doctor --cli claude --connect");
      assertThat(seen).content().contains(needed).doesNotContain("FAKE");
    }
  }

  @Test
  void withoutGhAPullRequestIsAskedAbout() {
    branch("refs/pull/7/head", "read");
    io(() -> Files.deleteIfExists(box.root.resolve("bin/gh")));
    for (String program : List.of("git", "sh", "cp")) {
      box.link(
          box.root + "/bin/" + program,
          Path.of(box.exec("sh", "-c", "command -v " + program).out().strip()));
    }
    box.env.put("PATH", box.root + "/bin");
    assertThat(box.run("tools --pr 7").expect(1).err())
        .contains("gh is not installed", "may come from a fork", "--yes");
    assertThat(box.starts(box.root + "/server")).isEmpty();
  }

  @Test
  void aCredentialHelperUnderIncludeIfServesEveryFetch() {
    branch("refs/pull/7/head", "read", "mine");
    try (GitOverHttp http = new GitOverHttp(box, LOGIN)) {
      box.git(box.repo, "remote set-url origin", http.url("origin.git"));
      assertThat(box.run("diff --pr 7").expect(1).err()).contains("unreachable");
      box.write(".gitconfig", "[includeIf \"gitdir:" + box.repo + "/\"]\npath = work.inc\n");
      box.write("work.inc", "[credential]\nhelper = \"!echo username=u; echo password=FAKE; :\"\n");
      assertThat(box.run("diff --pr 7").ok().out()).contains("+ mine");
    }
  }

  @Test
  void theUsersOwnAskpassProgramIsAsked() {
    branch("refs/pull/7/head", "read");
    try (GitOverHttp http = new GitOverHttp(box, LOGIN)) {
      box.git(box.repo, "remote set-url origin", http.url("origin.git"));
      box.env.put(
          "GIT_ASKPASS",
          box.program("ask", "case $1 in Username*) echo u ;; *) echo FAKE ;; esac").toString());
      assertThat(box.run("tools --pr 7").ok().out()).contains("read");
    }
  }

  @Test
  void aHeaderIsSentOnceIsNotStoredAndDoesNotFollowASubmoduleElsewhere() {
    branch("refs/pull/7/head", "read");
    try (GitOverHttp http = new GitOverHttp(box, LOGIN);
        GitOverHttp elsewhere = new GitOverHttp(box, "none")) {
      box.git(box.repo, "remote set-url origin", http.url("origin.git"));
      box.git(box.repo, "config --global http.extraHeader", "Authorization: " + LOGIN);
      box.run("tools --pr 7").ok();
      box.git(box.repo, "config --global --unset http.extraHeader");
      box.git(box.repo, "config http.extraHeader", "Authorization: " + LOGIN);

      publishWithSubmodule("../origin.git");
      box.run(USE + "8").ok();
      assertThat(running().resolve("lib/source.sh")).exists();
      assertThat(box.tree().values()).noneMatch(text -> text.contains(LOGIN));

      publishWithSubmodule(elsewhere.url("origin.git"));
      assertThat(box.run(USE + "8").expect(1).err()).contains("cannot fetch a submodule");
      assertThat(elsewhere.logins).containsOnly(List.of());
    }
  }

  private void publishWithSubmodule(String url) {
    box.inRepo(".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = " + url + "\n");
    box.git(box.repo, "add .gitmodules");
    box.git(box.repo, "update-index --add --cacheinfo 160000," + first + ",lib");
    box.git(box.repo, "commit -q -m submodule");
    box.git(box.repo, "push -q", box.origin().toString(), "HEAD:refs/pull/8/head");
  }

  @Test
  void onlyAPullRequestThatHasMovedIsSaidToHave() {
    box.inRepo(".gitattributes", "source.sh filter=broken");
    box.publish("refs/pull/7/head");
    box.write(".gitconfig", "[filter \"broken\"]\nsmudge = false\nrequired = true\n");
    assertThat(box.run("tools --pr 7").expect(1).err())
        .contains("cannot check out PR #7", "smudge filter broken failed")
        .doesNotContain("moved");

    box.program(
        "once", "git upload-pack \"$1\"; git -C \"$1\" update-ref refs/pull/7/head " + first);
    box.git(box.repo, "config remote.origin.uploadpack once");
    assertThat(box.run("tools --pr 7").expect(1).err())
        .contains("moved while it was being fetched");
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }
}

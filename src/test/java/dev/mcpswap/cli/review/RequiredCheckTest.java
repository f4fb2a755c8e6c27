package dev.mcpswap.cli.review;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Reviewed;
import dev.mcpswap.testing.Sandbox;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@AnyJdk
class RequiredCheckTest extends Reviewed {
  private void serve(String prelude) {
    box.write(
        box.repo.resolve("source.sh"),
        json(prelude).replace('`', '\'') + "\n" + Sandbox.serverLoop());
  }

  private void serveTools(String schema, String... names) {
    serve(
        Stream.of(names)
            .map(name -> "{'name':'" + name + "','inputSchema':" + schema + "}")
            .collect(Collectors.joining(",", "TOOLS=`'result':{'tools':[", "]}`")));
  }

  @Test
  void theSameChangeStandsOnceAndAnAddedToolShowsItsInputs() {
    serveTools("{}", "a", "b", "c", "d", "e");
    box.publish("refs/heads/main");
    serveTools(
        "{'properties':{'org':{'type':'string'}},'required':['org']}",
        "a",
        "b",
        "c",
        "d",
        "e",
        "f");
    for (String form : List.of("", " --markdown")) {
      assertThat(box.run("diff --base main --fail-on breaking --accept e" + form).expect(1).out())
          .contains(
              "4 tools (changed, breaking)",
              "in a, b, c, d\n",
              " e (changed, breaking, accepted)",
              "input org: string, required",
              "6 differences, 5 breaking, 1 accepted.")
          .doesNotContain(" a (changed");
    }
    assertThat(
            box.run("diff --base main --json --fail-on breaking --accept a,b,c --accept d,e")
                .ok()
                .rows("tools", "accepted"))
        .startsWith("true");
  }

  @Test
  void droppingTheOlderGenerationBreaks() {
    serve(
        "INITIALIZE=`'error':{}`;"
            + " DISCOVER=`'result':{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}}}`");
    assertThat(box.run("diff --base main --fail-on breaking").expect(1).out())
        .contains("no longer accepts initialize");
    box.run("diff --base main --json --fail-on breaking --accept protocol").ok();
  }

  @Test
  void aToolThatIsOnlyForAnAbleClientIsSeenButNotByThePreflight() {
    offer("plain");
    box.edit(
        box.repo + "/source.sh",
        "*'\"initialize\"'*)",
        "*roots*sampling*elicitation*) TOOLS=$ONE_TOOL; reply \"$HELLO\";; *'\"initialize\"'*)");
    assertThat(box.run("tools --json").ok().rows("tools", "name")).containsExactly("read");
    assertThat(box.run("diff --base main").ok().out()).contains("No difference");
    box.edit(
        box.repo + "/source.sh",
        "\"plain\",",
        "\"plain\",\"inputSchema\":{\"type\":\"object\"}},{\"name\":\"two\",");
    assertThat(box.run("use-local --cli claude").ok().all()).contains("2 tools");
  }

  @Test
  void aCommentIsPrintedWhenTheBuildFails() {
    box.edit(
        box.repo + "/.mcpswap.toml",
        "cp source.sh built.sh",
        "printf \"type error ``` @everyone\"; exit 2".replace("`", "\\`"));
    assertThat(box.run("diff --base main --markdown").expect(1).out())
        .contains("could not be compared", "````text\n", "type error ``` @everyone");
  }

  @Test
  void aMergedPullRequestIsComparedWithWhereItBegan() {
    String head = branch("refs/pull/7/head", "read", "mine");
    box.git(box.repo, "merge -q --no-ff -m merged", head);
    offer("later");
    String tip = box.publish("refs/heads/main");
    assertThat(box.run("diff --pr 7 --markdown").ok().out())
        .contains("+ mine (added)", "1 difference");

    box.git(box.origin(), "update-ref refs/pull/8/head", tip);
    assertThat(box.run("diff --pr 8 --markdown").ok().out())
        .contains("Nothing was compared", "already part of main")
        .doesNotContain("No difference");
  }

  @Test
  void aQuestionAboutAFollowedPullRequestGoesToItsCommit() {
    box.write(Sandbox.CODEX, "[mcp_servers.demo]\ncommand = '" + box.server("released", "") + "'");
    branch("refs/pull/7/head", "mine");
    assertThat(box.run("tools --pr 7 --follow --json").ok().rows("tools", "name"))
        .containsExactly("mine");
    box.run("call mine --pr 7 --follow");
    assertThat(box.starts(box.root + "/server")).hasSize(2);
    assertThat(box.starts(box.root + "/bin/released")).isEmpty();
  }
}

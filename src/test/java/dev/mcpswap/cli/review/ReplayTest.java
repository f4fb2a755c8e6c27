package dev.mcpswap.cli.review;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Reviewed;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@AnyJdk
class ReplayTest extends Reviewed {
  private static final String REPLAY = "diff --base main --replay calls.jsonl";

  /** A server whose tool write is not read-only. {@code cases} answer calls, as shell patterns. */
  private void answer(String cases) {
    String schema = "'inputSchema':{'type':'object'}";
    String reads = schema + ",'annotations':{'readOnlyHint':true}}";
    String tools =
        "{'name':'find'," + reads + ",{'name':'now'," + reads + ",{'name':'write'," + schema + "}";
    box.write(
        box.repo.resolve("source.sh"),
        """
        TOOLS='%s'
        text() { reply '"result":{"content":[{"type":"text","text":"'"$1"'"}]}'; }
        other() {
          case $line in *tools/call*) echo "$line" >>%s/sent.starts ;; esac
          case $line in
            %s
            *) text same ;;
          esac
        }
        %s\
        """
            .formatted(
                json("'result':{'tools':[" + tools + "]}"), box.root, cases, Sandbox.serverLoop()));
  }

  private void change(String before, String after, String... calls) {
    answer(before);
    box.publish("refs/heads/main");
    answer(after);
    box.inRepo(
        "calls.jsonl",
        Stream.of(calls).map(call -> "{'name':" + call + "}\n").collect(Collectors.joining()));
  }

  private List<String> sent() {
    return box.starts(box.root + "/sent");
  }

  @Test
  void aChangedAnswerIsADifferenceAndANewFailureBreaks() {
    change(
        "*alpha*) text 'one\\ntwo';;",
        "*alpha*) text 'one\\nthree';; *beta*) reply '\"error\":{\"message\":\"boom\"}';;",
        "'find','arguments':{'q':'alpha'}",
        "'find','arguments':{'q':'beta'}",
        "'find'",
        "'find','arguments':{}");
    assertThat(box.run("diff --base main").ok().out()).contains("No difference");
    assertThat(sent()).isEmpty();

    assertThat(box.run(REPLAY + " --fail-on breaking").expect(1).out())
        .contains(
"""
~ find {"q":"alpha"} (changed)
      content[0].text line 2
        - "two"
        + "three"
""",
            "{\"q\":\"beta\"} (now fails, breaking)",
            "boom",
            "Replayed 3 calls.",
            "2 differences, 1 breaking.");
    assertThat(box.run(REPLAY + " --json").ok().json().get("replay").get("changed").items())
        .map(call -> call.get("change").string().orElseThrow())
        .containsExactly("changed", "now fails");
    assertThat(box.run(REPLAY + " --markdown").ok().out())
        .contains("! find, 1 call (now fails, breaking)", "content[].text")
        .doesNotContain("alpha", "beta", "three", "boom");

    Run accepted = box.run(REPLAY + " --fail-on any --accept find,now").ok();
    assertThat(accepted.out())
        .contains("(now fails, breaking, accepted)", "1 breaking, 2 accepted.");
    assertThat(accepted.err()).contains("--accept names now, which has not changed");
  }

  @Test
  void onlyWhatBothVersionsMarkReadOnlyIsCalled() {
    change("", "", "'write'", "'now'", "'gone'");
    box.edit(box.repo + "/source.sh", "true}},{\"name\":\"write", "false}},{\"name\":\"write");
    assertThat(box.run(REPLAY).expect(1).out())
        .contains(
            "write, 1 call: not marked read-only",
            "now, 1 call: not marked",
            "gone, 1 call: neither version",
            "behaviour was not compared");
    assertThat(sent()).isEmpty();

    answer("");
    assertThat(box.run(REPLAY + " --allow write").ok().out())
        .contains("Replayed 2 calls, and skipped 1.", "No difference");
    assertThat(sent()).anyMatch(line -> line.contains("write"));
    box.inRepo("calls.jsonl", "");
    assertThat(box.run(REPLAY).expect(1).out())
        .contains("no calls to replay")
        .doesNotContain("No difference");
  }

  @Test
  void whatVariesByItselfOrByTheFolderIsNoDifference() {
    String noisy = "*now*) text \"ok at $(date +%N), id $$, in $0 or " + box.repo + "/a\";;";
    change(noisy, noisy, "'now'");
    assertThat(box.run(REPLAY + " --fail-on any").ok().out()).contains("was ignored in 1 answer");
    answer(noisy.replace("ok", "late"));
    assertThat(box.run(REPLAY + " --fail-on any").expect(1).out()).contains("+ \"late at");
  }

  @Test
  void aCallThatEndsOrStallsTheServerCostsNoOtherItsAnswer() {
    change(
        "",
        "*crash*) exit 3;; *stall*) ;; *last*) text new;;",
        "'find','arguments':{'q':'crash'}",
        "'now','arguments':{'q':'stall'}",
        "'now'",
        "'find','arguments':{'q':'last'}");
    assertThat(box.run(REPLAY + " --timeout 3").ok().out())
        .contains(
            "status 3",
            "within 3 s",
            "now, 1 call: an earlier call of it timed out",
            "+ \"new\"",
            "3 differences, 2 breaking.");
  }

  @Test
  void theLoggedCallsAreReplayedAndAForkIsToldOf() {
    change("", "*alpha*) text new;;");
    box.publish("refs/pull/7/head");
    String record =
        "{'time':'%s','kind':'call','cli':'codex','server':'demo','scope':'user','folder':'/','repo':'%s','request':%s}\n";
    String call = "{'method':'tools/call','params':{'name':'find','arguments':{'q':'%s'}}}";
    StringBuilder log =
        new StringBuilder(record.formatted(Instant.now(), "/elsewhere", call.formatted("foreign")));
    for (String request :
        List.of(
            call.formatted("alpha"),
            call.formatted("alpha"),
            call.formatted("key ***"),
            "{'omittedBytes':2000000}",
            "{'method':'ping'}")) {
      log.append(record.formatted(Instant.now(), box.repo, request));
    }
    box.write(Sandbox.STATE + "/logs/1.jsonl", log.toString());

    Run calls = box.run("logs --calls").ok();
    assertThat(calls.out()).isEqualTo(json("{'name':'find','arguments':{'q':'alpha'}}\n"));
    assertThat(calls.err()).contains("mask ***: (unknown tool), find");

    box.program("gh", "echo '{\"isCrossRepository\":true}'");
    String diff = "diff --pr 7 --base " + box.git(box.origin(), "rev-parse main") + " --replay";
    assertThat(box.run(diff).expect(1).err())
        .contains("will be sent the arguments of your logged calls");
    assertThat(sent()).isEmpty();
    assertThat(box.run(diff + " --yes").ok().out())
        .contains("Replayed 1 call, and skipped 2.", "1 difference");
    assertThat(sent()).hasSize(3).allMatch(line -> line.contains("alpha"));
  }

  @Test
  void aFileOfCallsIsReadAsPeopleSaveItOrRefusedBeforeAnythingStarts() {
    change("", "");
    box.inRepo("calls.jsonl", "\uFEFF{'name':'find'}\r\n\r\n{'name':'now'}");
    assertThat(box.run(REPLAY).ok().out()).contains("Replayed 2 calls.");
    box.inRepo("calls.jsonl", "{'name':'find'}\n{'name':'now','args':{}}");
    assertThat(box.run(REPLAY).expect(1).err()).contains("calls.jsonl: line 2 is not a call");
    assertThat(box.run(REPLAY + "x").expect(1).err()).contains("there is no file");
    assertThat(sent()).hasSize(4);
    box.run("diff --base main --allow write").expect(2);
    box.run("diff --base main --replay", "").expect(2);
  }

  @Test
  void aCommentNamesOnlyFieldsThatTheServersOwnFilesHave() {
    String answer =
        "*) reply"
            + " \"\\\"result\\\":{\\\"structuredContent\\\":{\\\"total\\\":%d,\\\"$WHO\\\":%<d}}\";;";
    change(answer.formatted(1), answer.formatted(2), "'find'");
    assertThat(box.run(REPLAY + " --markdown --env WHO=carol").ok().out())
        .contains("structuredContent.total", "structuredContent.*")
        .doesNotContain("carol");
  }

  @Test
  void callsThatAllFailInBothVersionsPassNoCheck() {
    String refusal = "*tools/call*) reply '\"result\":{\"isError\":true}';;";
    change(refusal, refusal, "'find'");
    assertThat(box.run(REPLAY).expect(1).out()).contains("behaviour was not compared");
  }
}

package dev.mcpswap.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.AnyJdk;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a server or a build writes comes to rest, and no build is made twice. */
@AnyJdk
class NoNeedlessWorkTest extends Watched {
  /** How many builds three more calls take, once {@code settling} calls have been made. */
  private long buildsAtRest(TestAgent agent, int settling) {
    IntStream.range(0, settling).forEach(any -> agent.call("read"));
    long before = builds();
    IntStream.range(0, 3).forEach(any -> assertThat(agent.call("read")).isEqualTo("one"));
    return builds() - before;
  }

  @ParameterizedTest
  @CsvSource({"server.log,0", "state.json,7", "data/$$-$id.txt,7"})
  void aFileThatTheServerWritesStopsRestartingIt(String file, int settling) {
    box.inRepo("data/first.txt", "");
    cases = "*tools/call*) echo $id >>\"" + box.repo + "/" + file + "\"; say $ANSWER ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    assertThat(buildsAtRest(agent, settling)).isZero();
    long settled = builds();
    box.inRepo("data/first.txt", "edited");
    agent.call("read");
    assertThat(builds()).isGreaterThan(settled);
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aFileThatTheUserEditsBetweenAllCallsStaysASource() {
    source("ANSWER=$(cat '" + box.repo + "/prompt.txt')");
    TestAgent agent = swapAndConnect();
    for (int edit = 0; edit < 8; edit++) {
      box.inRepo("prompt.txt", "edit" + edit);
      assertThat(agent.call("read")).isEqualTo("edit" + edit);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch report-$$.txt",
        "date +%N >version.ts",
        "touch $(mktemp -u runXXXXXXXX).js"
      })
  void aBuildThatWritesSomethingNewEachTimeComesToRest(String write) {
    TestAgent agent = swapAndConnect();
    compiler(write);
    box.inRepo("other", "edited");
    assertThat(buildsAtRest(agent, 12)).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatTheSettingsIgnoreIsNoSource(boolean inGit) {
    box.inRepo("site/deep/page.md", "");
    box.inRepo("notes/keep.tmp", "");
    box.inRepo(
        ".mcpswap.toml",
        box.read(box.repo + "/.mcpswap.toml")
            + "ignore = ['made/', 'site/',  '*.tmp', '!keep.tmp']\n");
    box.git(box.repo, "add -A");
    if (!inGit) {
      ScratchFolder.deleteTree(box.repo.resolve(".git"));
    }
    TestAgent agent = swapAndConnect();
    List.of("site/deep/page.md", "site/new.md", "notes/a.tmp")
        .forEach(file -> box.inRepo(file, "edited"));
    assertThat(buildsAtRest(agent, 0)).isZero();
    box.inRepo("notes/keep.tmp", "edited");
    assertThat(buildsAtRest(agent, 0)).isOne();
  }

  @Test
  void aQuestionTakesTheRelaysBuild() {
    TestAgent agent = swapAndConnect();
    answer("two");
    agent.call("read");
    assertThat(box.run("call read").ok().out()).isEqualTo("two\n");
    box.run("tools").ok();
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aTreeWithTooManyFilesIsRefusedAtTheSwap() {
    String empty = box.git(box.repo, "hash-object -w /dev/null");
    box.exec(
            "sh",
            "-c",
            "seq -w 200001 | sed 's|^|100644 "
                + empty
                + "\tmany/|' | git update-index --index-info")
        .ok();
    assertThat(box.run("use-local --watch --cli gemini").expect(1).err())
        .contains("over 200000 files", "`ignore`");
    assertThat(builds()).isZero();
  }

  @Test
  void aTrackedLogIsASourceUntilTheServerIsSeenToWriteIt() {
    box.inRepo("sample.log", "one");
    box.inRepo("server.log", "");
    box.git(box.repo, "add -A");
    cases = "*tools/call*) echo $id >>'" + box.repo + "/server.log'; say $ANSWER ;;";
    source("ANSWER=$(cat '" + box.repo + "/sample.log')");
    TestAgent agent = swapAndConnect();
    assertThat(buildsAtRest(agent, 7)).isZero();
    box.inRepo("sample.log", "two");
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aMemberOfAMonorepoCanIgnoreAnother() {
    box.inRepo("other/code.js", "");
    box.inRepo("shared/other/code.js", "");
    box.inRepo(
        "own/.mcpswap.toml",
        """
        server = 'demo'
        build = 'cd .. && compile'
        ignore = ['../other/']
        command = ['/bin/sh', '{repo}/../made/server']
        """);
    box.git(box.repo, "add -A");
    swap("--repo own");
    TestAgent agent = connect();
    box.inRepo("other/code.js", "edited");
    assertThat(buildsAtRest(agent, 0)).isZero();
    box.inRepo("shared/other/code.js", "edited");
    assertThat(buildsAtRest(agent, 0)).isOne();
  }
}

package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.AnyJdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

@AnyJdk
class EditLoopTest extends Watched {
  @Test
  void everyCallMeetsTheLatestEditEvenOfTheSameSize() {
    TestAgent agent = swapAndConnect();
    assertThat(agent.call("read")).isEqualTo("one");
    assertThat(builds()).as("the swap's build serves the relay").isEqualTo(1);
    for (String text : List.of("two", "six", "ten")) {
      answer(text);
      assertThat(agent.call("read")).isEqualTo(text);
    }
    assertThat(builds()).isEqualTo(4);
    assertThat(agent.received(LIST_CHANGED)).isEmpty();
    assertThat(agent.call("args")).isEqualTo("--own " + TOKEN + " ");
  }

  @Test
  void aNewToolIsAnnouncedWithoutAnyRequest() {
    TestAgent agent = swapAndConnect();
    source("TOOLS='\"result\":{\"tools\":[{\"name\":\"fresh\"}]}'");
    agent.awaitMethod(LIST_CHANGED);
    assertThat(agent.ask("tools/list", "").get("result"))
        .isEqualTo(value("{'tools':[{'name':'fresh'}]}"));
  }

  @Test
  void onlyWhatGitDoesNotIgnoreIsASource() {
    box.inRepo(".gitignore", "made/\n*.log\n");
    box.inRepo("only-logs/a.log", "");
    io(() -> Files.createDirectories(box.repo.resolve("empty/inner")));
    TestAgent agent = swapAndConnect();
    box.inRepo("made/extra", "x");
    box.inRepo("b.log", "x");
    answer("one");
    agent.call("read");
    assertThat(builds()).as("ignored files, and a save that changes nothing").isEqualTo(1);

    long expected = 1;
    for (String file : List.of("only-logs/new", "empty/inner/new", "brand/new/file")) {
      box.inRepo(file, "x");
      agent.call("read");
      assertThat(builds()).as(file).isEqualTo(++expected);
    }
    io(() -> Files.deleteIfExists(box.repo.resolve("brand/new/file")));
    agent.call("read");
    assertThat(builds()).as("a deletion").isEqualTo(++expected);
  }

  @Test
  void aSubmoduleCountsAndAWorktreeInsideDoesNot() {
    Path library = box.write(box.root.resolve("library/file"), "1").getParent();
    box.git(library, "init -q");
    box.git(library, "add -A");
    box.git(library, "commit -q -m first");
    box.git(box.repo, "submodule add -q", library.toString(), "library");
    box.git(box.repo, "clone -q", library.toString(), "other");
    TestAgent agent = swapAndConnect();
    box.inRepo("other/file", "2");
    agent.call("read");
    assertThat(builds()).isEqualTo(1);
    box.inRepo("library/file", "2");
    agent.call("read");
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aFolderOutsideGitIsWatchedToo() {
    ScratchFolder.deleteTree(box.repo.resolve(".git"));
    TestAgent agent = swapAndConnect();
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aBuildsOutputStartsNoBuildEvenIfGitDoesNotIgnoreIt() {
    compiler("cat ../builds >generated.txt");
    TestAgent agent = swapAndConnect();
    answer("two");
    assertThat(List.of(agent.call("read"), agent.call("read"))).containsOnly("two");
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void anOutputThatWasThereBeforeIsSoonKnownForOne() {
    box.inRepo("generated.txt", "");
    compiler("cat ../builds >generated.txt");
    TestAgent agent = swapAndConnect();
    agent.call("read");
    long learned = builds();
    agent.call("read");
    answer("two");
    assertThat(List.of(agent.call("read"), agent.call("read"))).containsOnly("two");
    assertThat(builds()).isEqualTo(learned + 1);
  }

  @Test
  void anEditDuringABuildIsNotTakenForItsOutput() {
    TestAgent agent = swapAndConnect();
    holdBuilds();
    answer("two");
    awaitHeldBuild();
    answer("three");
    int id = agent.request("tools/call", "'name':'read','_meta':{'progressToken':'p'}");
    assertThat(agent.awaitMethod("notifications/progress").get("params").get("progressToken"))
        .isEqualTo(Value.of("p"));
    assertThat(agent.ask("ping", "").get("result")).isEqualTo(Value.table());
    letBuildsEnd();
    assertThat(TestAgent.textOf(agent.replyTo(id))).isEqualTo("three");
  }

  @Test
  void aFileThatChangesAndChangesBackDuringABuildIsBuiltAgain() {
    box.inRepo("lib/build/part", "ANSWER=kept");
    source(". '" + box.repo + "/made/part'");
    compiler(
        "[ ! -e ../stash ] || echo ANSWER=stashed >lib/build/part; cp lib/build/part made/; [ ! -e"
            + " ../stash ] || { rm ../stash; printf ANSWER=kept >lib/build/part; }");
    TestAgent agent = swapAndConnect();
    box.write(box.root.resolve("stash"), "");
    box.inRepo("other", "edited");
    agent.call("read");
    assertThat(agent.call("read")).isEqualTo("kept");
  }

  @Test
  void aLinkedFolderIsWatchedAndStaleBytecodeGoes() {
    Path shared = box.write(box.root.resolve("shared/part.py"), "1").getParent();
    box.link(box.repo + "/shared", shared);
    TestAgent agent = swapAndConnect();
    Path stale = box.write(shared.resolve("__pycache__/part.cpython-312.pyc"), "");
    Path other = box.write(shared.resolve("__pycache__/partner.cpython-312.pyc"), "");
    box.write(shared.resolve("part.py"), "2");
    agent.call("read");
    assertThat(builds()).isEqualTo(2);
    assertThat(List.of(stale, other)).filteredOn(Files::exists).containsExactly(other);
  }

  @Test
  void aFirstHandshakeThatHangsIsAnsweredAfterAnEdit() {
    source("touch '" + box.root + "/hanging'; sleep 600");
    swap("");
    TestAgent agent = start().reading();
    int id = agent.request("initialize", "'protocolVersion':'2025-06-18'");
    await("the start", () -> Files.exists(box.root.resolve("hanging")));
    // Long enough for the handshake to have been sent to the server that hangs.
    LockSupport.parkNanos(500_000_000);
    answer("two");
    assertThat(agent.replyTo(id).get("result").isPresent()).isTrue();
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aFailedBuildIsTheCallsErrorUntilTheNextGoodEdit() {
    TestAgent agent = swapAndConnect();
    source("# BROKEN at line 1, near " + TOKEN);
    for (int i = 0; i < 2; i++) {
      assertThat(agent.call("read"))
          .startsWith("error: mcpswap: the build failed: `compile` exited with status 1")
          .contains("BROKEN at line 1, near ***");
    }
    assertThat(builds()).isEqualTo(2);
    assertThat(agent.ask("tools/list", "").get("result").get("tools").items()).hasSize(1);
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void anAgentThatStartsOnABrokenBuildGetsTheOldToolsAndNotTheOldCode() {
    swap("");
    source("# BROKEN");
    TestAgent agent = connect();
    assertThat(agent.ask("tools/list", "").get("result").get("tools").items()).hasSize(1);
    assertThat(agent.call("read")).contains("the build failed");
  }

  @Test
  void anAgentStaysConnectedToAServerThatCannotStartAtAll() {
    source("echo 'no such module' >&2; exit 1");
    TestAgent agent = swapAndConnect();
    assertThat(agent.ask("tools/list", "").get("result")).isEqualTo(value("{'tools':[]}"));
    assertThat(agent.call("read")).contains("exited with status 1 as it started", "no such module");
    answer("two");
    agent.awaitMethod(LIST_CHANGED);
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aCrashIsThatCallsErrorAndTheCallIsNotRepeated() {
    TestAgent agent = swapAndConnect();
    assertThat(agent.call("crash"))
        .isEqualTo("error: mcpswap: the server exited with status 3\ndying with ***");
    assertThat(agent.call("read")).isEqualTo("one");
    assertThat(seen()).filteredOn(line -> line.contains("crash")).hasSize(1);
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aServerThatHangsAsItStartsIsMendedByAnEdit() {
    TestAgent agent = swapAndConnect();
    source("touch '" + box.root + "/hanging'; sleep 600");
    await("the start", () -> Files.exists(box.root.resolve("hanging")));
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
  }

  @Test
  void aCleanedBuildIsMadeAgain() {
    swap("");
    ScratchFolder.deleteTree(box.repo.resolve("made"));
    assertThat(connect().call("read")).isEqualTo("one");
  }

  @Test
  void severalAgentsShareEachBuild() {
    compiler("mkdir ../building || exit 9; sleep 0.2; rmdir ../building");
    swap("");
    List<TestAgent> all = List.of(connect(), connect(), connect());
    for (String prelude : List.of("ANSWER=two", "# BROKEN")) {
      source(prelude);
      List<Integer> ids =
          all.stream().map(each -> each.request("tools/call", "'name':'read'")).toList();
      for (int i = 0; i < all.size(); i++) {
        assertThat(TestAgent.textOf(all.get(i).replyTo(ids.get(i))))
            .containsPattern("^two$|status 1\n# BROKEN");
      }
    }
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void aBuildThatChangesTheLaunchIsFollowed() {
    TestAgent agent = swapAndConnect();
    compiler("sed s/=one/=other/ made/server >made/second");
    box.edit(box.repo + "/.mcpswap.toml", "made/server", "made/second");
    assertThat(agent.call("read")).isEqualTo("other");
  }
}

package dev.mcpswap.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.AnyJdk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits that are easy to miss. */
@AnyJdk
class NeverOldCodeTest extends Watched {
  @Test
  void anEditDuringABuildThatRewritesTheFileIsBuilt() {
    compiler(
        "[ ! -e ../hold ] || { rm ../hold; touch ../copied; until [ -e ../go ]; do sleep 0.01;"
            + " done; }; cp source.sh ../formatted; cat ../formatted >source.sh");
    TestAgent agent = swapAndConnect();
    box.write(box.root.resolve("hold"), "");
    box.inRepo("other", "edited");
    int id = agent.request("tools/call", "'name':'read'");
    awaitHeldBuild();
    answer("two");
    letBuildsEnd();
    agent.replyTo(id);

    assertThat(agent.call("read")).isEqualTo("two");
    assertThat(connect().call("read")).isEqualTo("two");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFolderThatIsNamedLikeAnOutputCanHoldSources(boolean inGit) {
    if (!inGit) {
      ScratchFolder.deleteTree(box.repo.resolve(".git"));
    }
    for (String folder : List.of("build", "packages/dist")) {
      box.inRepo(folder + "/part", "ANSWER=one");
      source(". '" + box.repo + "/" + folder + "/part'");
      TestAgent agent = swapAndConnect();
      box.inRepo(folder + "/part", "ANSWER=two");
      assertThat(agent.call("read")).isEqualTo("two");
    }
  }

  @Test
  void aPackageOutsideIsWatchedAlsoByACall() {
    box.write(
        box.root + "/lib/package.json", "{'name':'lib','dependencies':{'deep':'link:../deep'}}");
    box.write(box.root + "/deep/package.json", "{'name':'deep'}");
    Path part = box.write(box.root.resolve("deep/part"), "ANSWER=one");
    box.inRepo("package.json", "{'name':'demo-mcp','peerDependencies':{'lib':'file:../lib'}}");
    source("");
    compiler("{ cat ../deep/part; echo; cat source.sh; } >made/server");
    TestAgent agent = swapAndConnect();
    assertThat(agent.call("read")).isEqualTo("one");

    box.write(part, "ANSWER=two");
    assertThat(agent.call("read")).isEqualTo("two");
    agent.hangUp();
    box.write(part, "ANSWER=three");
    assertThat(box.run("call read").ok().out()).isEqualTo("three\n");
  }

  @Test
  void anEditOfTheIgnoredEnvFileRestartsTheServer() {
    box.inRepo(".gitignore", "made/\n.env\n");
    source("ANSWER=none; [ ! -e '" + box.repo + "/.env' ] || . '" + box.repo + "/.env'");
    TestAgent agent = swapAndConnect();
    for (String text : List.of("new", "edited")) {
      box.inRepo(".env", "ANSWER=" + text);
      assertThat(agent.call("read")).isEqualTo(text);
    }
  }

  @Test
  void anEditOfTheSettingsChangesArgumentsAndVariables() {
    String settings = box.read(box.repo + "/.mcpswap.toml");
    box.inRepo(
        ".mcpswap.toml",
        settings + "args = ['--own', '--first']\nenv = {WRAPPED = 'a', TOKEN = 'mine'}\n");
    swap("--env TOKEN=given");
    TestAgent agent = connect();
    assertThat(agent.call("args")).isEqualTo("--own --first given a");

    box.inRepo(
        ".mcpswap.toml",
        settings + "args = ['--second']\nenv = {WRAPPED = 'b', TOKEN = 'other'}\n");
    assertThat(agent.call("args")).isEqualTo("--second given b");
    assertThat(connect().call("args")).isEqualTo("--second given b");
    box.inRepo(".mcpswap.toml", settings);
    assertThat(agent.call("args")).isEqualTo("--own given ");
  }

  @Test
  void aToolThatIsRegisteredAfterTheHandshakeReachesEveryone() {
    String late =
        """
        INITIALIZE='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{"listChanged":true}},"serverInfo":{"name":"toy"}}'
        READY=$(mktemp -u); (sleep 0.3; touch "$READY") >/dev/null 2>&1 &
        read() { command read "$@" && { [ ! -e "$READY" ] || { ANSWER=late; TOOLS='"result":{"tools":[{"name":"read"},{"name":"late"}]}'; }; }; }
        ANSWER=unknown
        """;
    box.publish("refs/heads/main");
    TestAgent agent = swapAndConnect();
    source(late);

    assertThat(agent.call("late")).isEqualTo("late");
    agent.awaitMethod(LIST_CHANGED);
    assertThat(box.run("tools").ok().out()).contains("late");
    assertThat(box.run("call late").ok().out()).isEqualTo("late\n");
    assertThat(box.run("diff --base HEAD").ok().out()).contains("late");
  }
}

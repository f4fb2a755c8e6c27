package dev.mcpswap.server.probe;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What revision 2026-07-28 asks of results. */
@AnyJdk
class NewerRevisionTest extends Sandboxed {
  private static final String WHOLE = "'resultType':'complete','ttlMs':0,'cacheScope':'private'";

  private void server(String discovered, String more) {
    String prelude =
        "DISCOVER='\"result\":"
            + json(
                "{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}},"
                    + discovered
                    + "}")
            + "'\n"
            + more;
    box.inRepo(".mcpswap.toml", "command = '" + box.server("toy", prelude) + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"resultType", "ttlMs", "cacheScope"})
  void aFlawedDiscoveryFailsOnlyTheAgentThatDropsTheServer(String field) {
    server(WHOLE.replace(field, "other"), "");
    assertThat(box.run("use-local --cli codex").expect(1).err())
        .contains("server/discover has no valid " + field, "would drop the server");
    assertThat(box.run("use-local --cli claude").ok().all()).doesNotContain("discover");
    assertThat(box.run("doctor --connect --cli claude").ok().out()).contains("no valid " + field);

    server(WHOLE, "");
    assertThat(box.run("use-local --cli codex").ok().all()).doesNotContain("discover");
  }

  @Test
  void aDiscoveryThatIsRefusedAfterTheOlderOpeningIsAskedForFirst() {
    server("'ttlMs':0", "");
    String toy = box.root + "/bin/toy";
    box.edit(
        toy,
        "*'\"initialize\"'*) ",
        "*'\"initialize\"'*) DISCOVER='\"error\":{\"code\":-32600}'; ");
    assertThat(box.run("use-local --cli codex").expect(1).err()).contains("would drop the server");
  }

  /**
   * The tool answers with {@code first} until a call brings a state back, and then with {@code
   * second}.
   */
  private Run call(String first, String second) {
    server(
        WHOLE,
        "INITIALIZE='\"error\":{\"code\":-32022,\"message\":\"no\"}'\n"
            + "other() { case $line in *'\"requestState\":\"s 1\"'*) reply '\"result\":"
            + json(second)
            + "';; *) reply '\"result\":"
            + json(first)
            + "';; esac; }");
    return box.run("call read");
  }

  @Test
  void aCallIsMadeAgainWithItsStateAndNoOtherInputIsGiven() {
    String again = "{'resultType':'input_required','requestState':'s 1'}";
    Run done = call(again, "{'content':[{'type':'text','text':'done'}]}").ok();
    assertThat(done.out()).isEqualTo("done\n");
    assertThat(done.err())
        .contains(
            "tools/call has no valid resultType,",
            "tools/list has no valid resultType, ttlMs, cacheScope");
    assertThat(call(again, again).expect(1).err()).contains("10 times");
    assertThat(call("{'resultType':'input_required'}", "{}").expect(1).err())
        .contains("neither inputRequests nor requestState");
    assertThat(
            call(
                    "{'resultType':'input_required','inputRequests':{'a':{'method':'elicitation/create'}}}",
                    "{}")
                .expect(1)
                .err())
        .contains("more input (elicitation/create)");
  }
}

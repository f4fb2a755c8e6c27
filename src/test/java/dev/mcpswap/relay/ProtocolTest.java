package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.relay.session.Session;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.AnyJdk;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@AnyJdk
class ProtocolTest extends Watched {
  private static final String DISCOVER =
      "DISCOVER='\"result\":{\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":{\"tools\":{}}}';";
  private static final String OTHER_TOOLS = "TOOLS='\"result\":{\"tools\":[]}';";

  @Test
  void whatNeedNotBeTouchedPassesByteForByte() {
    String reply =
        "{ \"result\" : {\"n\":1.50E0, \"s\":\"\\u00e9\\/é\"},\"id\":\"a b\" ,"
            + " \"jsonrpc\":\"2.0\"}";
    String request =
        "{ \"id\":\"a b\", \"method\":\"odd\" ,\"params\":{\"n\":1e400,\"s\":\"\\u0041\"}}";
    cases = "*odd*) echo banner; printf '%s\\n' '" + reply + "' ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    answer("two");
    agent.send(request);
    await("the reply", () -> agent.lines().contains(reply));
    assertThat(seen()).contains(request);
    assertThat(agent.lines()).contains("banner");
  }

  @Test
  void theHandshakeAndSettingsAreReplayedInOrderAndUnseen() {
    TestAgent agent = swapAndConnect();
    assertThat(agent.messages().get(0).get("result").get("capabilities"))
        .isEqualTo(value("{'tools':{'listChanged':true}}"));
    agent.ask("logging/setLevel", "'level':'info'");
    agent.ask("logging/setLevel", "'level':'debug'");
    agent.ask("resources/subscribe", "'uri':'a:kept'");
    agent.ask("resources/subscribe", "'uri':'a:dropped'");
    agent.ask("resources/unsubscribe", "'uri':'a:dropped'");
    List<String> before = seen();
    int replies = agent.lines().size();
    answer("two");
    agent.call("read");
    List<Value> replayed = seen().stream().skip(before.size()).map(Json::parse).toList();
    assertThat(replayed)
        .map(message -> message.get("method").string().orElseThrow())
        .containsExactly(
            "initialize",
            "notifications/initialized",
            "logging/setLevel",
            "resources/subscribe",
            "tools/list",
            "tools/call");
    assertThat(replayed.get(0).get("params")).isEqualTo(Json.parse(before.get(0)).get("params"));
    assertThat(replayed.toString()).contains("debug", "a:kept");
    assertThat(agent.lines()).hasSize(replies + 1);
  }

  @Test
  void aListenOutlivesItsServerAndHearsOnlyWhatItAskedFor() {
    cases =
        """
        *subscriptions/listen*)
          echo '{"jsonrpc":"2.0","method":"notifications/subscriptions/acknowledged","params":{}}'
          reply '"result":{}'
          echo '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":'$id'}}' ;;
        """;
    source(DISCOVER + "ANSWER=one");
    swap("");
    TestAgent agent = start().reading();
    agent.ask("server/discover", TestAgent.MODERN);
    int tools =
        agent.request(
            "subscriptions/listen",
            "'notifications':{'toolsListChanged':true}," + TestAgent.MODERN);
    agent.request(
        "subscriptions/listen", "'notifications':{'promptsListChanged':true}," + TestAgent.MODERN);
    agent.ask("tools/list", TestAgent.MODERN);
    source(DISCOVER + OTHER_TOOLS + "ANSWER=two");
    assertThat(TestAgent.textOf(agent.ask("tools/call", "'name':'read'," + TestAgent.MODERN)))
        .isEqualTo("two");

    assertThat(agent.received(LIST_CHANGED))
        .map(message -> message.get("params"))
        .containsExactly(
            value("{'_meta':{'io.modelcontextprotocol/subscriptionId':" + tools + "}}"));
    assertThat(agent.received(Session.ACKNOWLEDGED))
        .map(message -> message.get("params").get("notifications"))
        .containsExactly(value("{'toolsListChanged':true}"), Value.table());
    assertThat(agent.lines()).hasSize(6);
    assertThat(seen()).filteredOn(line -> line.contains("subscriptions/listen")).hasSize(4);
    assertThat(seen()).noneMatch(line -> line.contains("initialize"));

    answer("legacy");
    assertThat(TestAgent.textOf(agent.ask("tools/call", "'name':'read'," + TestAgent.MODERN)))
        .contains("another protocol generation", "reconnect");
  }

  @Test
  void aServerThatExitsOnDiscoverIsNeverSentItAgain() {
    cases = "*server/discover*) exit 1 ;;";
    answer("one");
    swap("");
    TestAgent agent = start().reading();
    assertThat(agent.ask("server/discover", TestAgent.MODERN).get("error").isPresent()).isTrue();
    agent.opened();
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
    assertThat(seen()).filteredOn(line -> line.contains("server/discover")).hasSize(1);
  }

  @Test
  void eachServersOwnRequestsKeepTheirIdsApart() {
    cases =
        """
        *'"name":"roots"'*)
          echo '{"jsonrpc":"2.0","id":0,"method":"roots/list"}'; say asked ;;
        """;
    answer("one");
    TestAgent agent = swapAndConnect();
    agent.call("roots");
    answer("two");
    agent.call("roots");
    assertThat(agent.awaitMethod(Message.CANCELLED).get("params").get("requestId"))
        .isEqualTo(Value.of(0));
    Value second = agent.received("roots/list").get(1).get("id");
    assertThat(second).isNotEqualTo(Value.of(0));
    agent.send("{'jsonrpc':'2.0','id':0,'result':{'roots':'late'}}");
    agent.send("{'jsonrpc':'2.0','id':" + Json.compact(second) + ",'result':{'roots':'timely'}}");
    awaitSeen("\"id\":0,\"result\":{\"roots\":\"timely\"}");
    assertThat(seen()).noneMatch(line -> line.contains("late"));
  }

  @Test
  void aCallThatARetiredServerDiesInIsAnsweredOnceAndNotSentAgain() {
    TestAgent agent = swapAndConnect();
    int hanging = agent.request("tools/call", "'name':'hang'");
    awaitSeen("hang");
    String old = box.read(box.root + "/server.pid").strip();
    answer("two");
    assertThat(agent.call("read")).isEqualTo("two");
    box.exec("sh", "-c", "kill " + old).ok();
    assertThat(TestAgent.textOf(agent.replyTo(hanging))).contains("exited");
    assertThat(seen()).filteredOn(line -> line.contains("hang")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "reply '\"result\":{\"n\":NaN}'|reply cannot be read",
        "reply '\"other\":1'|neither a result nor an error",
        "printf booting; say found|found",
        "say once; say twice|once",
        "printf '{\"result\":\"'; head -c 68000000 /dev/zero >/dev/stdout; echo"
            + " '\",\"id\":'$id'}'|over 64 MiB"
      },
      quoteCharacter = '~')
  void aRequestGetsOneAnswerWhateverItsReplyIs(String reply, String answer) {
    cases = "*odd*) " + reply + " ;;";
    answer("one");
    TestAgent agent = swapAndConnect();
    int id = agent.request("tools/call", "'name':'odd'");
    assertThat(TestAgent.textOf(agent.replyTo(id))).contains(answer);
    assertThat(agent.call("read")).isEqualTo("one");
    assertThat(agent.messages())
        .filteredOn(message -> message.get("id").equals(Value.of(id)))
        .hasSize(1);
  }

  @Test
  void aRequestThatIsTooLongOrUnreadableIsAnsweredAndMeetsNoOldCode() {
    TestAgent agent = swapAndConnect();
    agent.send(
        "{'jsonrpc':'2.0','method':'tools/call','params':{'id':1,'text':'"
            + "x".repeat(65 << 20)
            + "'},'id':7}");
    assertThat(TestAgent.textOf(agent.replyTo(7))).contains("over 64 MiB");
    answer("two");
    assertThat(TestAgent.textOf(agent.ask("tools/call", "'name':'read','arguments':{'n':NaN}")))
        .isEqualTo("two");
  }

  @Test
  void aCallThatIsCancelledWhileItIsHeldNeverRuns() {
    TestAgent agent = swapAndConnect();
    holdBuilds();
    answer("two");
    int id = agent.request("tools/call", "'name':'unwanted'");
    awaitHeldBuild();
    agent.send(
        "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}");
    agent.ask("ping", "");
    letBuildsEnd();
    assertThat(agent.call("read")).isEqualTo("two");
    assertThat(seen()).noneMatch(line -> line.contains("unwanted"));
  }

  @Test
  void aListThatHasVanishedIsEmpty() {
    TestAgent agent = swapAndConnect();
    source(
        "INITIALIZE='\"result\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{\"prompts\":{}}}';"
            + " TOOLS='\"error\":{\"code\":-32601}'");
    assertThat(agent.ask("tools/list", "").get("result")).isEqualTo(value("{'tools':[]}"));
    agent.awaitMethod(LIST_CHANGED);
    agent.hangUp();
    assertThat(box.run("logs").out()).contains("the new capability prompts; reconnect");
  }

  @Test
  void aBatchIsAnsweredAfterACrashAndMeetsNoOldCode() {
    TestAgent agent = swapAndConnect();
    agent.send("[{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'crash'}}]");
    assertThat(TestAgent.textOf(agent.replyTo(2))).contains("exited with status 3");
    source("# BROKEN");
    agent.send("[{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'read'}}]");
    await(
        "the answers",
        () ->
            agent.lines().stream()
                .anyMatch(line -> line.matches("\\[.*\"id\":1,.*the build failed.*")));
  }
}

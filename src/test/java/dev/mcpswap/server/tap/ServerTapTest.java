package dev.mcpswap.server.tap;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.RunKey;
import dev.mcpswap.host.Host;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Sandboxed;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerTapTest extends Sandboxed {
  private static final String TOKEN = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";

  private String server;

  private ServerTap tap(String prelude) {
    Launcher.path();
    server = box.server("toy", prelude);
    KnownSecrets secrets = new KnownSecrets();
    secrets.rememberValues(Map.of("API_TOKEN", TOKEN));
    return new ServerTap(
        new Endpoint.Command(List.of(server), new Host(box.env, box.repo)), "read", secrets);
  }

  /** Sends each line once the one before has its answer, and returns the answers. */
  private List<String> converse(ServerTap tap, String key, String... requests) {
    List<String> words = tap.words(new Host(box.env, box.repo));
    return io(
        () -> {
          try (Socket socket =
              new Socket(
                  RunKey.at(0).getAddress(), Integer.parseInt(words.get(words.size() - 1)))) {
            BufferedReader in =
                new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            socket.getOutputStream().write(key.getBytes(UTF_8));
            List<String> answers = new ArrayList<>();
            for (String request : requests) {
              socket
                  .getOutputStream()
                  .write(json("{'jsonrpc':'2.0','id':1," + request + "}\n").getBytes(UTF_8));
              answers.add(in.readLine());
            }
            if (requests.length == 0) {
              answers.add(in.readLine());
            }
            return answers;
          }
        });
  }

  private static String keyOf(ServerTap tap) {
    return tap.env().get(TapClient.KEY).text();
  }

  private static String call(String tool) {
    return "'method':'tools/call','params':{'name':'" + tool + "'}";
  }

  @Test
  void aConnectionWithoutTheKeyStartsNothing() {
    try (ServerTap tap = tap("")) {
      assertThat(converse(tap, RunKey.random().text())).containsOnlyNulls();
    }
    assertThat(box.starts(server)).isEmpty();
  }

  @Test
  void oneCallOfTheNamedToolPassesAndItsSecretDoesNot() {
    try (ServerTap tap =
        tap(
            "other() { echo \"$line\" >>\"$0.calls\"; reply '"
                + json("'result':{'content':[{'text':'is " + TOKEN + "'}]}")
                + "'; }")) {
      List<String> answers = converse(tap, keyOf(tap), call("write"), call("read"), call("read"));

      assertThat(answers.get(1)).contains("is ***");
      assertThat(List.of(answers.get(0), answers.get(2)))
          .allMatch(answer -> answer.contains("only the one call"));
    }
    assertThat(box.read(server + ".calls").lines()).singleElement().asString().contains("read");
  }

  @Test
  void theServerGetsNoRootsInPlaceOfTheThrowawayFolder() {
    String asks =
        "other() { echo '"
            + json("{'jsonrpc':'2.0','id':9,'method':'roots/list'}")
            + "'; read -r roots; reply \"\\\"result\\\":$roots\"; }";
    try (ServerTap tap = tap(asks)) {
      assertThat(converse(tap, keyOf(tap), call("read")).get(0)).contains(json("'roots':[]"));
    }
  }

  @Test
  void aListIsCompleteOnlyWithItsLastPage() {
    try (ServerTap tap =
        tap(
            "TOOLS='"
                + json("'result':{'tools':[{'name':'a'}],'nextCursor':'2'}")
                + "' PAGE2='"
                + json("'result':{'tools':[{'name':'b'}]}")
                + "'")) {
      converse(tap, keyOf(tap), "'method':'tools/list'");
      assertThat(tap.traffic().listing())
          .contains(new Traffic.Listing(value("[{'name':'a'}]").items(), false));
      converse(
          tap,
          keyOf(tap),
          "'method':'tools/list'",
          "'method':'tools/list','params':{'cursor':'2'}");
      assertThat(tap.traffic().listing())
          .contains(new Traffic.Listing(value("[{'name':'a'},{'name':'b'}]").items(), true));
    }
  }

  @Test
  void aCallGoesOnForAsManyRoundsAsTheServerAsksFor() {
    String first =
        json(
            "'result':{'resultType':'input_required','inputRequests':{'r':{'method':'roots/list'}}}");
    try (ServerTap tap =
        tap(
            "other() { case $line in *inputResponses*) reply \"\\\"result\\\":$line\" ;; *) reply '"
                + first
                + "' ;; esac; }")) {
      converse(tap, keyOf(tap), call("read"));
      assertThat(tap.traffic().reply()).isEqualTo(Value.ABSENT);

      String again =
          "'method':'tools/call','params':{'name':'read','inputResponses':{'r':{'roots':[{'uri':'file:///throwaway'}]}}}";
      List<String> answers = converse(tap, keyOf(tap), again, again);
      assertThat(answers.get(0)).contains(json("'roots':[]"));
      assertThat(answers.get(1)).contains("only the one call");
    }
  }
}

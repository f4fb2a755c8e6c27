package dev.mcpswap.server.probe;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streamable HTTP, against servers on the loopback interface. */
class HttpTest extends Sandboxed {
  private static final String HELLO =
      "'result':{'protocolVersion':'2025-06-18','capabilities':{'tools':{}}}";
  private static final String TOOLS =
      "'result':{'tools':[{'name':'t','inputSchema':{'type':'object'}}]}";
  private static final Map<String, String> KEY = Map.of("X-Key", "FAKE");

  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> log = new CopyOnWriteArrayList<>();

  private record Call(HttpExchange http, Value message) {
    String header(String name) {
      return http.getRequestHeaders().getFirst(name);
    }

    boolean is(String method) {
      return message.get("method").equals(Value.of(method));
    }

    String frame(String body) {
      return json("{'jsonrpc':'2.0','id':" + Json.compact(message.get("id")) + "," + body + "}");
    }

    void send(int status, String type, String text) throws IOException {
      http.getResponseHeaders().set("Content-Type", type);
      http.sendResponseHeaders(status, text.isEmpty() ? -1 : 0);
      http.getResponseBody().write(text.getBytes(UTF_8));
      http.close();
    }

    void stream(String events) throws IOException {
      send(200, "text/event-stream", events + "\n\n");
    }

    void answer(String session) throws IOException {
      http.getResponseHeaders().set("Mcp-Session-Id", session);
      boolean request = message.get("id").isPresent();
      send(
          request ? 200 : 202,
          "application/json",
          request ? frame(is("initialize") ? HELLO : TOOLS) : "");
    }
  }

  private interface Handler {
    void handle(Call call) throws IOException;
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  private String serve(int port, Handler handler) {
    HttpServer server =
        io(
            () ->
                HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
    server.createContext(
        "/",
        http -> {
          byte[] body = http.getRequestBody().readAllBytes();
          Call call = new Call(http, body.length == 0 ? Value.ABSENT : Json.parse(body));
          // The stream that belongs to no request is asked for beside the others, in no set order.
          if (http.getRequestMethod().equals("GET") && call.header("Last-Event-ID") == null) {
            call.send(405, "text/plain", "");
            return;
          }
          log.add(
              call.message.get("method").string().orElse(http.getRequestMethod())
                  + " "
                  + call.header("Mcp-Session-Id")
                  + " "
                  + call.header("X-Key"));
          handler.handle(call);
        });
    server.start();
    servers.add(server);
    return "http://localhost:" + server.getAddress().getPort() + "/mcp";
  }

  private static Probe probe(String url, int seconds) {
    return new Prober(Client.PLAIN, Duration.ofSeconds(seconds), new KnownSecrets())
        .probe(new Endpoint.Url(url, KEY), false);
  }

  private static void assertAnswers(String url) {
    assertThat(probe(url, 30))
        .isInstanceOfSatisfying(
            Probe.Answered.class, answer -> assertThat(answer.offered(Offering.TOOLS)).hasSize(1));
  }

  private static String failure(String url, int seconds) {
    return ((Probe.Failed) probe(url, seconds)).message();
  }

  @Test
  void theSessionIsEchoedAndDeleted() {
    assertAnswers(serve(0, call -> call.answer("s1")));
    assertThat(log)
        .containsExactly(
            "initialize null FAKE",
            "notifications/initialized s1 FAKE",
            "tools/list s1 FAKE",
            "DELETE s1 FAKE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsMayBeEmptySplitOrAboutSomethingElse(String end) {
    String before =
        """
        id: 1
        data:

        : comment

        data: {"jsonrpc":"2.0","method":"notifications/x"}

        event: message
        """;
    assertAnswers(
        serve(
            0,
            call ->
                call.send(
                    200,
                    "text/event-stream; charset=utf-8",
                    (before
                            + "data: "
                            + call.frame("\ndata:" + (call.is("initialize") ? HELLO : TOOLS))
                            + "\n\n")
                        .replace("\n", end))));
  }

  @Test
  void aPingDuringTheHandshakeIsAnsweredInItsSession() {
    assertAnswers(
        serve(
            0,
            call -> {
              if (call.is("initialize")) {
                call.http.getResponseHeaders().set("Mcp-Session-Id", "s");
                call.stream(
                    json("data: {'jsonrpc':'2.0','id':'p','method':'ping'}\n\ndata: ")
                        + call.frame(HELLO));
              } else {
                call.send(200, "application/json", call.is("tools/list") ? call.frame(TOOLS) : "");
              }
            }));
    assertThat(log).startsWith("initialize null FAKE", "POST s FAKE");
  }

  @Test
  void aClosedStreamIsResumedFromItsLastEvent() {
    List<String> replies = new CopyOnWriteArrayList<>();
    assertAnswers(
        serve(
            0,
            call -> {
              if (call.message.get("id").isPresent()) {
                replies.add(0, call.frame(call.is("initialize") ? HELLO : TOOLS));
                call.http.getResponseHeaders().set("Mcp-Session-Id", "s");
                call.stream("id: a\nretry: 1\ndata:");
              } else if ("a".equals(call.header("Last-Event-ID"))) {
                call.stream("id: b\ndata:");
              } else if ("b".equals(call.header("Last-Event-ID"))) {
                call.stream("data: " + replies.get(0));
              } else {
                call.answer("s");
              }
            }));
    assertThat(log).filteredOn("GET s FAKE"::equals).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "'data:', 30, ended its stream before it answered initialize",
    "'id: a\nretry: 1', 30, would not resume it (HTTP 405)",
    "'id: a\nretry: 600000', 1, did not answer initialize within 1 s"
  })
  void aStreamThatIsNotResumedIsAFailure(String event, int seconds, String message) {
    Handler handler =
        call -> {
          if (call.is("initialize")) {
            call.http.getResponseHeaders().set("Mcp-Session-Id", "s");
            call.stream(event);
          } else {
            call.send(405, "text/plain", "");
          }
        };
    assertThat(failure(serve(0, handler), seconds)).contains(message);
  }

  @ParameterizedTest
  @CsvSource({"initialize, 1", "server/discover, 2"})
  void anEmptyCursorEndsAListOnlyInTheOlderGeneration(String opening, int tools) {
    Handler handler =
        call -> {
          String body = "'error':{'code':-32601,'message':'no'}";
          if (call.is(opening)) {
            body = HELLO.replace("{'protocol", "{'supportedVersions':['2026-07-28'],'protocol");
          } else if (call.is("tools/list")) {
            boolean first = !call.message.get("params").get("cursor").isPresent();
            body =
                TOOLS.replace("{'tools'", "{'nextCursor':" + (first ? "''" : "null") + ",'tools'");
          }
          call.send(
              200, "application/json", call.message.get("id").isPresent() ? call.frame(body) : "");
        };
    assertThat(((Probe.Answered) probe(serve(0, handler), 30)).offered(Offering.TOOLS))
        .hasSize(tools);
  }

  @Test
  void theNewGenerationGetsItsHeadersAndNoSessionFromARefusal() {
    assertAnswers(
        serve(
            0,
            call -> {
              call.http.getResponseHeaders().set("Mcp-Session-Id", "refused");
              if (call.is(String.valueOf(call.header("Mcp-Method")))
                  && "2026-07-28".equals(call.header("MCP-Protocol-Version"))) {
                call.send(
                    200,
                    "application/json",
                    call.frame(
                        call.is("tools/list")
                            ? TOOLS
                            : "'result':{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}}}"));
              } else {
                call.send(
                    400,
                    "application/json",
                    json("{'jsonrpc':'2.0','id':null,'error':{'code':-32022,'message':'no'}}"));
              }
            }));
    assertThat(log)
        .containsExactly(
            "initialize null FAKE", "server/discover null FAKE", "tools/list null FAKE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "404|``",
        "404|gone",
        "400|Bad Request: No valid session ID provided",
        "400|{'jsonrpc':'2.0','id':null,'error':{'code':-32000,'message':'Server not"
            + " initialized'}}",
        "400|{'jsonrpc':'2.0','id':null,'error':{'code':-32001,'message':'x'}}"
      })
  void aRestartedServerIsInitialisedAgainEachTime(int status, String body) {
    Set<Value> parameters = ConcurrentHashMap.newKeySet();
    Function<String, Handler> knowing =
        session ->
            call -> {
              if (call.is("initialize")) {
                parameters.add(call.message.get("params"));
              }
              if (call.is("initialize") || session.equals(call.header("Mcp-Session-Id"))) {
                call.answer(session);
              } else {
                call.send(status, "application/json", json(body));
              }
            };
    String url = serve(0, knowing.apply("s0"));
    try (Exchange server = new Exchange(Client.PLAIN, new KnownSecrets())) {
      server.open(new Endpoint.Url(url, KEY));
      Connection connection =
          new Connection(server, Deadline.after(Duration.ofMinutes(1)), new KnownSecrets());
      connection.open();
      for (String session : List.of("s1", "s2")) {
        servers.remove(0).stop(0);
        serve(URI.create(url).getPort(), knowing.apply(session));
        assertThat(connection.list("tools/list", "tools")).hasSize(1);
      }
    }
    assertThat(parameters).hasSize(1);
    assertThat(log)
        .endsWith(
            "tools/list s1 FAKE",
            "initialize null FAKE",
            "notifications/initialized s2 FAKE",
            "tools/list s2 FAKE",
            "DELETE s2 FAKE");
  }

  @Test
  void aRequestIsRetriedOnlyOnce() {
    String url =
        serve(
            0,
            call -> {
              if (call.is("tools/list")) {
                call.send(404, "text/plain", "");
              } else {
                call.answer("s");
              }
            });
    assertThat(failure(url, 30)).contains("keeps losing the session");
    assertThat(log).filteredOn(line -> line.startsWith("tools/list")).hasSize(2);
  }

  @Test
  void headersFollowARedirectOnlyWithinTheOrigin() {
    String other = serve(0, call -> call.answer("s"));
    assertAnswers(
        serve(
            0,
            call -> {
              call.http
                  .getResponseHeaders()
                  .set(
                      "Location",
                      call.http.getRequestURI().getPath().equals("/mcp") ? "/next" : other);
              call.send(307, "text/plain", "");
            }));
    assertThat(log)
        .startsWith("initialize null FAKE", "initialize null FAKE", "initialize null null");
    assertThat(log).contains("tools/list s null").noneMatch(line -> line.endsWith(" s FAKE"));
  }

  @Test
  void aSessionStaysWithTheOriginThatIssuedIt() {
    List<String> elsewhere = new CopyOnWriteArrayList<>();
    String other =
        serve(
            0,
            call -> {
              elsewhere.add(call.http.getRequestHeaders().getFirst("Mcp-Session-Id") + "");
              call.answer("s");
            });
    assertAnswers(
        serve(
            0,
            call -> {
              if (call.is("tools/list")) {
                call.http.getResponseHeaders().set("Location", other);
                call.send(307, "text/plain", "");
              } else {
                call.answer("s");
              }
            }));
    assertThat(elsewhere).containsExactly("null");
  }

  @Test
  void whatDoesNotEndIsCutOff() {
    Handler silent =
        call -> {
          call.http.getResponseHeaders().set("Content-Type", "text/event-stream");
          call.http.sendResponseHeaders(200, 0);
          call.http.getResponseBody().flush();
        };
    assertThat(failure(serve(0, silent), 1)).contains("did not answer initialize within 1 s");
    for (String type : List.of("text/event-stream", "application/json")) {
      assertThat(failure(serve(0, call -> call.send(200, type, "x".repeat(65 << 20))), 60))
          .contains("over 64 MiB");
    }
    assertThat(failure(serve(0, call -> call.send(404, "text/html", "<p>")), 30))
        .contains("HTTP 404");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/event-stream", "application/json"})
  void aReplyThatIsNestedTooDeeplyIsCalledThat(String type) {
    String lead = type.startsWith("text") ? "data: " : "";
    String deep = "'result':" + "[".repeat(600) + "]".repeat(600);
    assertThat(
            failure(serve(0, call -> call.send(200, type, lead + call.frame(deep) + "\n\n")), 30))
        .contains("nested more than 500 levels deep");
  }

  @Test
  void aPortThatCannotExistIsOneFailedCheck() {
    String good = serve(0, call -> call.answer("s"));
    box.write(CODEX, "[mcp_servers.demo]\nurl = 'http://localhost:80800/mcp'");
    box.write(".claude.json", "{'mcpServers':{'demo':{'type':'http','url':'" + good + "'}}}");
    assertThat(
            box.run("doctor --connect --json --server demo --cli codex,claude")
                .expect(1)
                .rows("checks", "id", "cli", "level", "message"))
        .anyMatch(row -> row.matches("connect codex fail .*port is over 65535.*"))
        .anyMatch(row -> row.startsWith("connect claude ok"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "307 Moved|Location: http://localhost:80800/|redirects to a bad address",
        "307 Moved|Location: mailto:a|redirects to a bad address",
        "200 OK|Content-Length: abc|not valid HTTP",
        "200 OK|Content-Length: 99999999999999999999|not valid HTTP",
        "204 None|Content-Length: abc|the connection failed"
      })
  void anAnswerThatIsNotHttpIsAFailure(String status, String header, String message)
      throws IOException {
    byte[] answer = ("HTTP/1.1 " + status + "\r\n" + header + "\r\n\r\n").getBytes(UTF_8);
    try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      Thread answering =
          new Thread(
              () -> {
                while (!server.isClosed()) {
                  try (Socket client = server.accept()) {
                    // The JDK can miss an error in an answer that overtakes the request's end.
                    new Scanner(client.getInputStream(), UTF_8).findWithinHorizon("}}}", 0);
                    client.getOutputStream().write(answer);
                    client.shutdownOutput();
                    client.getInputStream().transferTo(OutputStream.nullOutputStream());
                  } catch (IOException e) {
                    // The client has hung up, or the test is over.
                  }
                }
              });
      answering.setDaemon(true);
      answering.start();
      assertThat(failure("http://localhost:" + server.getLocalPort(), 20)).contains(message);
    }
  }

  @Test
  void onlyDiffAndConnectContactAUrl() {
    String url = serve(0, call -> call.send(401, "text/plain", ""));
    box.env.put("T", "FAKE");
    box.write(CODEX, "[mcp_servers.demo]\nurl = '" + url + "'\nenv_http_headers = { X-Key = 'T' }");
    box.inRepo(".mcpswap.toml", "command = '" + box.server("toy", "") + "'");
    List.of("status", "doctor", "use-local", "revert")
        .forEach(command -> box.run(command + " --cli codex").ok());
    assertThat(log).isEmpty();

    assertThat(box.run("doctor --connect --cli codex").ok().out())
        .contains("reachable, needs sign-in");
    assertThat(box.run("diff --cli codex").expect(1).err()).contains("reachable, needs sign-in");
    assertThat(log).containsOnly("initialize null FAKE");
  }

  @Test
  void aForbiddenRequestIsNoRequestToSignIn() {
    String url = serve(0, call -> call.send(403, "text/plain", "Invalid Host"));
    assertThat(box.run("use-local --cli codex --url " + url).expect(1).err())
        .contains("forbids the request (HTTP 403: Invalid Host)")
        .doesNotContain("sign");
    assertThat(log).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "503|restarted mid-request|may have run",
        "302||may have run",
        "400|{'jsonrpc':'2.0','id':3,'error':{'code':-32602,'message':'sent, but invalid session"
            + " ID'}}|sent, but",
        "404|{'jsonrpc':'2.0','id':3,'error':{'code':-32002,'message':'no such note'}}|no such"
            + " note",
        "200|{'jsonrpc':'2.0','id':null,'error':{'code':-32001,'message':'timed out'}}|timed out"
      })
  void whatMayHaveRunIsNoLostSession(int status, String body, String message) {
    String url =
        serve(
            0,
            call -> {
              if (call.is("tools/call")) {
                call.http.getResponseHeaders().set("Location", "/mcp");
                call.send(status, "application/json", json("" + body));
              } else {
                call.answer("s");
              }
            });
    assertThat(box.run("call t --url " + url).expect(1).err()).contains(message);
    assertThat(log).containsOnlyOnce("initialize null null", "tools/call s null");
  }

  @Test
  void aStreamThatBreaksInAnEventIsResumedFromTheOneBefore() {
    List<String> replies = new CopyOnWriteArrayList<>();
    assertAnswers(
        serve(
            0,
            call -> {
              if (call.is("tools/list")) {
                replies.add(call.frame(TOOLS));
                call.http.getResponseHeaders().set("Content-Type", "text/event-stream");
                call.http.sendResponseHeaders(200, 1000);
                call.http
                    .getResponseBody()
                    .write("id: a\nretry: 1\ndata:\n\nid: b\ndata: {\"jsonrpc\"".getBytes(UTF_8));
                call.http.getResponseBody().flush();
                LockSupport.parkNanos(200_000_000);
                call.http.close();
              } else if ("a".equals(call.header("Last-Event-ID"))) {
                call.stream("id: b\ndata: " + replies.get(0));
              } else {
                call.answer("s");
              }
            }));
    assertThat(replies).hasSize(1);
  }

  @Test
  void theNewGenerationMirrorsTheNameAndTheMarkedInputs() {
    String tools =
        "'result':{'tools':[{'name':'tö','inputSchema':{'type':'object','properties':{'at':{'type':'object','properties':{'region':{'type':'string','x-mcp-header':'Region'}}},'n':{'type':'integer','x-mcp-header':'N'},'unset':{'type':'boolean','x-mcp-header':'Unset'}}}},"
            + "{'name':'bad','inputSchema':{'type':'object','properties':{'all':{'type':'array','items':{'type':'string','x-mcp-header':'A'}}}}}]}";
    String url =
        serve(
            0,
            call -> {
              String seen =
                  Stream.of("Mcp-Name", "Mcp-Param-Region", "Mcp-Param-N", "Mcp-Param-Unset")
                      .map(name -> "" + call.header(name))
                      .collect(Collectors.joining(" "));
              // The first list is out of date by the time of the call.
              String listed =
                  log.stream().filter(line -> line.startsWith("tools/list")).count() == 1
                      ? tools.replace("'N'", "'Old'")
                      : tools;
              call.send(
                  200,
                  "application/json",
                  call.frame(
                      call.is("initialize")
                          ? "'error':{'code':-32022,'message':'no'}"
                          : call.is("server/discover")
                              ? "'result':{'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}}}"
                              : call.is("tools/list")
                                  ? listed
                                  : call.header("Mcp-Param-N") == null
                                      ? "'error':{'code':-32020,'message':'mismatch'}"
                                      : "'result':{'content':[{'type':'text','text':'"
                                          + seen
                                          + "'}]}"));
            });
    assertThat(
            box.run("call tö --url " + url, json("{'at':{'region':' eu'},'n':7,'unset':null}"))
                .ok()
                .out())
        .isEqualTo("=?base64?dMO2?= =?base64?IGV1?= 7 null\n");
    Run listing = box.run("tools --json --url " + url).ok();
    assertThat(listing.rows("tools", "name")).containsExactly("tö");
    assertThat(listing.err()).contains("the tool bad is left out");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStreamThatLeadsNowhereIsGivenUp(boolean hasSession) {
    String url =
        serve(
            0,
            call -> {
              if (hasSession) {
                call.http.getResponseHeaders().set("Mcp-Session-Id", "s");
              }
              call.stream("id: a\nretry: 0");
            });
    assertThat(failure(url, 60)).contains("ended its stream");
    assertThat(log).filteredOn(line -> line.startsWith("GET")).hasSize(hasSession ? 8 : 0);
  }
}

package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A small Streamable HTTP server on loopback, which keeps each request's headers and body. It has
 * one tool, which answers with its own name.
 */
public final class HttpToy implements AutoCloseable {
  public final List<String> requests = new CopyOnWriteArrayList<>();
  public volatile String tool = "ask";
  public volatile String path = "/mcp";
  public volatile boolean keepsSessions;

  /** The Authorization that it asks for; empty for none. */
  public volatile String token = "";

  private final Set<String> sessions = ConcurrentHashMap.newKeySet();
  private final List<HttpExchange> streams = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public HttpToy() {
    this("127.0.0.1", 0, toy -> {});
  }

  public HttpToy(String address, int port, Consumer<HttpToy> setUp) {
    setUp.accept(this);
    server = io(() -> HttpServer.create(new InetSocketAddress(address, port), 0));
    server.createContext("/", this::answer);
    server.start();
  }

  /** The words of a script that runs it as a process, before a port, a tool's name and a path. */
  public static String command() {
    return Shell.join(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            HttpToy.class.getName()));
  }

  public static void main(String[] args) {
    int port = Integer.parseInt(args[0]);
    if (System.getenv("TOY_SIDE_PORT") != null) {
      new HttpToy("127.0.0.1", 0, side -> side.token = "not for clients");
      LockSupport.parkNanos(1_000_000_000);
    }
    try {
      HttpToy toy =
          new HttpToy(
              "127.0.0.1",
              port,
              own -> {
                own.tool = args[1];
                own.path = args.length > 2 ? args[2] : own.path;
                own.keepsSessions = true;
                own.token = System.getenv().getOrDefault("TOY_TOKEN", "");
              });
      System.out.println("listening on port " + toy.port());
    } catch (IllegalStateException taken) {
      System.err.println("port " + port + ": " + taken.getCause().getMessage());
      System.exit(1);
    }
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://localhost:" + port() + path;
  }

  public long count(String text) {
    return requests.stream().filter(request -> request.contains(text)).count();
  }

  /** Sends a notification on each open stream, once there is one. */
  public void announce(String method) {
    await("a stream", () -> !streams.isEmpty());
    byte[] event = json("data: {'jsonrpc':'2.0','method':'" + method + "'}\n\n").getBytes(UTF_8);
    for (HttpExchange stream : streams) {
      io(
          () -> {
            stream.getResponseBody().write(event);
            stream.getResponseBody().flush();
            return null;
          });
    }
  }

  private void answer(HttpExchange http) throws IOException {
    String body = new String(http.getRequestBody().readAllBytes(), UTF_8);
    requests.add(http.getRequestMethod() + " " + http.getRequestHeaders().entrySet() + body);
    Value message = Json.parseOrAbsent(body);
    String method = message.get("method").string().orElse("");
    String session = String.valueOf(http.getRequestHeaders().getFirst("Mcp-Session-Id"));
    if (!http.getRequestURI().getPath().equals(path)) {
      send(http, 404, "");
    } else if (!token.isEmpty()
        && !token.equals(http.getRequestHeaders().getFirst("Authorization"))) {
      send(http, 401, "no entry for " + http.getRequestHeaders().getFirst("Authorization"));
    } else if (keepsSessions && !method.equals("initialize") && !sessions.contains(session)) {
      send(http, 400, "Bad Request: No valid session ID provided");
    } else if (http.getRequestMethod().equals("GET") && keepsSessions) {
      http.getResponseHeaders().set("Content-Type", "text/event-stream");
      http.sendResponseHeaders(200, 0);
      http.getResponseBody().flush();
      streams.add(http);
    } else if (!message.get("id").isPresent()) {
      send(http, http.getRequestMethod().equals("GET") ? 405 : 202, "");
    } else if (message.get("params").get("name").equals(Value.of("hang-up"))) {
      http.close();
    } else {
      if (keepsSessions && method.equals("initialize")) {
        session = UUID.randomUUID().toString();
        sessions.add(session);
        http.getResponseHeaders().set("Mcp-Session-Id", session);
      }
      send(
          http,
          200,
          Json.compact(
              value("{'jsonrpc':'2.0'}")
                  .with("id", message.get("id"))
                  .with("result", result(method))));
    }
  }

  private Value result(String method) {
    return value(
        switch (method) {
          case "initialize" ->
              "{'protocolVersion':'2025-06-18','capabilities':{'tools':{}},'serverInfo':{'name':'toy','version':'1'}}";
          case "tools/list" ->
              "{'tools':[{'name':'"
                  + tool
                  + "','description':'Asks.','inputSchema':{'type':'object'}}]}";
          case "tools/call" -> "{'content':[{'type':'text','text':'" + tool + "'}]}";
          default -> "{}";
        });
  }

  private static void send(HttpExchange http, int status, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    http.getResponseHeaders()
        .set("Content-Type", status == 200 ? "application/json" : "text/plain");
    http.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    http.getResponseBody().write(bytes);
    http.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}

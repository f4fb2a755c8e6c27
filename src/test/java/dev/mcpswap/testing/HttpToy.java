package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A small Streamable HTTP server on loopback, which keeps each request's headers and body. */
public final class HttpToy implements AutoCloseable {
  public final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

  public HttpToy() {
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/mcp";
  }

  private void answer(HttpExchange http) throws IOException {
    String body = new String(http.getRequestBody().readAllBytes(), UTF_8);
    requests.add(http.getRequestHeaders().entrySet() + body);
    Value id = body.isEmpty() ? Value.ABSENT : Json.parse(body).get("id");
    Value result =
        value(
            "{'protocolVersion':'2025-06-18','capabilities':{},'serverInfo':{'name':'toy','version':'1'}}");
    boolean found = http.getRequestURI().getPath().equals("/mcp");
    http.getResponseHeaders().set("Content-Type", "application/json");
    http.sendResponseHeaders(!found ? 404 : id.isPresent() ? 200 : 202, 0);
    if (found && id.isPresent()) {
      http.getResponseBody()
          .write(
              Json.compact(value("{'jsonrpc':'2.0'}").with("id", id).with("result", result))
                  .getBytes(UTF_8));
    }
    http.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}

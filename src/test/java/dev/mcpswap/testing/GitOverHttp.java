package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves a sandbox's repositories on loopback, through git's own backend, to who has the login. */
public final class GitOverHttp implements AutoCloseable {
  /** The Authorization headers of each request. */
  public final List<List<String>> logins = new CopyOnWriteArrayList<>();

  private final HttpServer server =
      io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
  private final Sandbox box;
  private final String login;

  public GitOverHttp(Sandbox box, String login) {
    this.box = box;
    this.login = login;
    server.createContext("/", this::answer);
    server.start();
  }

  public String url(String repository) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + repository;
  }

  private void answer(HttpExchange http) throws IOException {
    List<String> given = http.getRequestHeaders().getOrDefault("Authorization", List.of());
    logins.add(given);
    if (given.equals(List.of(login))) {
      String[] reply = backend(http).split("\r\n\r\n", 2);
      reply[0]
          .lines()
          .map(line -> line.split(": ", 2))
          .forEach(each -> http.getResponseHeaders().add(each[0], each[1]));
      http.sendResponseHeaders(200, 0);
      http.getResponseBody().write(reply[1].getBytes(ISO_8859_1));
    } else {
      http.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"git\"");
      http.sendResponseHeaders(401, -1);
    }
    http.close();
  }

  private String backend(HttpExchange http) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("git", "http-backend");
    Map<String, String> env = builder.environment();
    env.clear();
    env.putAll(box.env);
    env.put("GIT_PROJECT_ROOT", box.root.toString());
    env.put("GIT_HTTP_EXPORT_ALL", "1");
    env.put("REQUEST_METHOD", http.getRequestMethod());
    env.put("PATH_INFO", http.getRequestURI().getPath());
    env.put("QUERY_STRING", requireNonNullElse(http.getRequestURI().getQuery(), ""));
    env.put(
        "CONTENT_TYPE", requireNonNullElse(http.getRequestHeaders().getFirst("Content-Type"), ""));
    env.put("GIT_PROTOCOL", "version=2");
    Process git = builder.start();
    try (OutputStream in = git.getOutputStream()) {
      http.getRequestBody().transferTo(in);
    }
    return new String(git.getInputStream().readAllBytes(), ISO_8859_1);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}

package dev.mcpswap.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.RunKey;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Listens on loopback for one agent that was given {@link #PROMPT}, and hands out the turns of that
 * conversation. It calls nothing by itself.
 */
public final class ScriptedModel implements AutoCloseable {
  public static final String PROMPT = "This is a scripted turn of mcpswap";

  private static final int UNAUTHORIZED = 401;
  private static final int NOT_FOUND = 404;

  private final RunKey key = RunKey.random();
  private final BlockingQueue<Turn> turns = new LinkedBlockingQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThread::of);
  private final HttpServer server;

  public ScriptedModel() {
    try {
      server = HttpServer.create(RunKey.at(0), 0);
    } catch (IOException e) {
      throw Problem.of("cannot listen on " + RunKey.LOOPBACK, e);
    }
    server.createContext("/", this::take);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    return "http://" + RunKey.LOOPBACK + ":" + server.getAddress().getPort();
  }

  /** What a request has to carry as its API key. */
  public String key() {
    return key.text();
  }

  /** The next turn, if it comes within {@code millis}. */
  public Optional<Turn> await(long millis) {
    try {
      return Optional.ofNullable(turns.poll(millis, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void take(HttpExchange exchange) throws IOException {
    boolean hasKey =
        Stream.of("Authorization", "X-Api-Key", "X-Goog-Api-Key")
            .flatMap(
                header -> exchange.getRequestHeaders().getOrDefault(header, List.of()).stream())
            .anyMatch(value -> key.is(Regex.replaceFirst(value, "^Bearer ", "")));
    ModelApi api = ModelApi.at(exchange.getRequestURI().getPath()).orElse(null);
    if (!hasKey || api == null) {
      exchange.sendResponseHeaders(hasKey ? NOT_FOUND : UNAUTHORIZED, -1);
      exchange.close();
      return;
    }
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Turn turn = new Turn(api, Json.parseOrAbsent(body), exchange);
    // Agents also ask for a title or a summary, with one tool at most.
    if (body.contains(PROMPT) && turn.tools().size() > 1) {
      turns.add(turn);
    } else {
      turn.end();
    }
  }
}

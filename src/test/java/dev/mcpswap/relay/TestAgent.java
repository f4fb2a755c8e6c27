package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.io.File;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * An agent of the protocol that starts an entry as an agent does, and keeps all that it is sent.
 */
public final class TestAgent implements AutoCloseable {
  public static final String MODERN =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
          + "'io.modelcontextprotocol/clientInfo':{'name':'test','version':'1'},"
          + "'io.modelcontextprotocol/clientCapabilities':{}}";

  public final Process process;
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private int lastId = 100;

  /** Starts the entry with nothing but its own variables and {@code path}, in the root folder. */
  public TestAgent(Value entry, String path) {
    List<String> words = new ArrayList<>(entry.get("command").string().stream().toList());
    words.addAll(entry.get("args").stringItems());
    ProcessBuilder builder = new ProcessBuilder(words).directory(new File("/"));
    builder.environment().clear();
    builder.environment().put("PATH", path);
    entry
        .get("env")
        .members()
        .forEach((name, value) -> builder.environment().put(name, value.string().orElseThrow()));
    process = io(builder.redirectError(ProcessBuilder.Redirect.DISCARD)::start);
  }

  public TestAgent reading() {
    Thread reader =
        new Thread(
            () -> {
              try {
                process.inputReader(UTF_8).lines().forEach(lines::add);
              } catch (UncheckedIOException closed) {
                // The test has ended the process.
              }
            });
    reader.setDaemon(true);
    reader.start();
    return this;
  }

  /** Shakes hands in the older protocol, and lists the tools. */
  public TestAgent opened() {
    ask(
        "initialize",
        "'protocolVersion':'2025-06-18','capabilities':{'roots':{}},'clientInfo':{'name':'test','version':'1'}");
    send("{'jsonrpc':'2.0','method':'notifications/initialized'}");
    ask("tools/list", "");
    return this;
  }

  public void send(String message) {
    io(
        () -> {
          process.getOutputStream().write((json(message) + "\n").getBytes(UTF_8));
          process.getOutputStream().flush();
          return null;
        });
  }

  /** Sends a request, and returns its id. */
  public int request(String method, String params) {
    send(
        "{'jsonrpc':'2.0','id':"
            + ++lastId
            + ",'method':'"
            + method
            + "','params':{"
            + params
            + "}}");
    return lastId;
  }

  public Value ask(String method, String params) {
    return replyTo(request(method, params));
  }

  public Value replyTo(int id) {
    return awaitMessage(
        message -> message.get("id").equals(Value.of(id)) && !message.get("method").isPresent());
  }

  /** The text of a tool's result, or of its error. */
  public String call(String tool) {
    return textOf(ask("tools/call", "'name':'" + tool + "'"));
  }

  public static String textOf(Value reply) {
    return reply.get("error").isPresent()
        ? "error: " + reply.get("error").get("message").string().orElseThrow()
        : reply.get("result").get("content").items().get(0).get("text").string().orElseThrow();
  }

  public Value awaitMethod(String method) {
    return awaitMessage(message -> message.get("method").equals(Value.of(method)));
  }

  public Value awaitMessage(Predicate<Value> wanted) {
    try {
      await("a message", () -> messages().stream().anyMatch(wanted));
    } catch (AssertionError late) {
      throw new AssertionError("the message is not among " + lines, late);
    }
    return messages().stream().filter(wanted).findFirst().orElseThrow();
  }

  public List<Value> messages() {
    return lines.stream().filter(line -> line.startsWith("{")).map(Json::parse).toList();
  }

  public List<Value> received(String method) {
    return messages().stream()
        .filter(message -> message.get("method").equals(Value.of(method)))
        .toList();
  }

  public List<String> lines() {
    return lines;
  }

  /** Closes the connection, and returns the exit status. */
  public int hangUp() {
    return io(
        () -> {
          process.getOutputStream().close();
          assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
          return process.exitValue();
        });
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}

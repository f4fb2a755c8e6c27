package dev.mcpswap.server.http;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ListeningPort;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Tells whether a process that is silent on stdio is an HTTP server instead. A server on stdio may
 * have ports too, for a dashboard or for servers behind it, so nothing less than a handshake
 * counts.
 */
public final class HttpLookout {
  private static final Duration ONE_QUESTION = Duration.ofSeconds(3);
  private static final Value UNSUPPORTED_REVISION = Value.of(-32022);

  private HttpLookout() {}

  /**
   * Whether a port of {@code processes} takes {@code initialize}, or asks for the newer opening.
   */
  public static boolean isAnsweredBy(
      Stream<ProcessHandle> processes, Message initialize, Host host) {
    AtomicBoolean isMcp = new AtomicBoolean();
    HttpTasks tasks = new HttpTasks();
    for (ListeningPort port : ListeningPort.of(processes, host)) {
      for (String path : PortSearch.USUAL_PATHS) {
        HttpRoute route =
            new HttpRoute(
                "http://127.0.0.1:" + port.port() + path,
                Map.of(),
                PortSearch.addressesOf(port.address()));
        if (!isMcp.get()) {
          tasks.run(
              ONE_QUESTION,
              task -> isMcp.compareAndSet(false, shakesHands(route, initialize, task)));
        }
      }
    }
    tasks.close();
    return isMcp.get();
  }

  private static boolean shakesHands(HttpRoute route, Message initialize, HttpTasks.Task task) {
    try {
      Message reply =
          new HttpLink(route, new MirroredHeaders(), any -> {}).open(initialize, task, () -> {});
      return reply.result().get("protocolVersion").isPresent()
          || reply.json().get("error").get("code").equals(UNSUPPORTED_REVISION);
    } catch (IOException | InterruptedException | Problem | NoAnswer somethingElse) {
      return false;
    }
  }
}

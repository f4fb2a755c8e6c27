package dev.mcpswap.server.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.channel.NoAnswer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts or contacts a server, asks, and leaves nothing running. */
public record Prober(Duration timeout, KnownSecrets secrets) {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

  /** With the user's timeout, if they gave one. */
  public static Prober of(@Nullable Duration timeout, KnownSecrets secrets) {
    return new Prober(requireNonNullElse(timeout, DEFAULT_TIMEOUT), secrets);
  }

  /** Shakes hands, and lists those of {@code wanted} that the server offers. */
  public Probe probe(Endpoint endpoint, Offering... wanted) {
    return converse(endpoint, Connection::open, List.of(wanted), connection -> {});
  }

  /** Opens with {@code server/discover}, as some agents do. */
  public Probe discover(Endpoint endpoint) {
    return converse(endpoint, Connection::discover, List.of(), connection -> {});
  }

  /**
   * How a call went.
   *
   * @param tools those that the server listed first
   * @param result absent if {@code probe} is a failure
   */
  public record Called(Probe probe, List<Value> tools, Value result) {}

  /** Lists the tools, as an agent would have, and then makes the call. */
  public Called call(Endpoint endpoint, ToolCall call) {
    List<Value> tools = new ArrayList<>();
    AtomicReference<Value> result = new AtomicReference<>(Value.ABSENT);
    Consumer<Connection> listAndCall =
        connection -> {
          tools.addAll(list(connection, Offering.TOOLS));
          result.set(connection.callTool(call.tool(), call.arguments(tools)));
        };
    Probe probe = converse(endpoint, Connection::open, List.of(), listAndCall);
    return new Called(probe, tools, requireNonNull(result.get()));
  }

  private Probe converse(
      Endpoint endpoint,
      Function<Connection, Handshake> opening,
      List<Offering> wanted,
      Consumer<Connection> afterwards) {
    long start = System.nanoTime();
    Deadline deadline = Deadline.after(timeout);
    Exchange server = new Exchange(secrets);
    try {
      Handshake handshake;
      Duration startup;
      Map<Offering, List<Value>> offers = new HashMap<>();
      try (server) {
        server.open(endpoint);
        Connection connection = new Connection(server, deadline, secrets);
        handshake = opening.apply(connection);
        startup = Duration.ofNanos(System.nanoTime() - start);
        for (Offering kind : wanted) {
          if (handshake.capabilities().contains(kind.capability)) {
            offers.put(kind, list(connection, kind));
          }
        }
        afterwards.accept(connection);
      }
      return new Probe.Answered(handshake, offers, startup, server.strayOutput());
    } catch (NoAnswer e) {
      return new Probe.Failed(e.why(), String.valueOf(e.getMessage()), server.log());
    } catch (Problem e) {
      return new Probe.Failed(NoAnswer.Cause.OTHER, secrets.scrub(e.getMessage()), server.log());
    }
  }

  private static List<Value> list(Connection connection, Offering kind) {
    try {
      return connection.list(kind.method, kind.key());
    } catch (NoAnswer refused) {
      // Templates share the capability of resources, and many servers have only the latter.
      if (kind == Offering.RESOURCE_TEMPLATES && refused.why() == NoAnswer.Cause.REFUSED) {
        return List.of();
      }
      throw refused;
    }
  }
}

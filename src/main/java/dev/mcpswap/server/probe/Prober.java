package dev.mcpswap.server.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.NoAnswer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Starts or contacts a server, asks, and leaves nothing running. */
public record Prober(Client client, Duration timeout, KnownSecrets secrets) {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

  /** How long after its handshake a server may still be registering tools. */
  public static final Duration LATE_TOOLS = Duration.ofSeconds(2);

  private static final Duration OPTIONAL_LIST = Duration.ofSeconds(3);
  private static final long SETTLE_NANOS = 600_000_000;
  private static final String ABOUT_A_PORT =
      "\\bPORT\\b|BAD_PORT|EADDRINUSE|(?i:already in use|listening on (port|http))";

  /** With the user's timeout, if they gave one. */
  public static Prober of(Client client, @Nullable Duration timeout, KnownSecrets secrets) {
    return new Prober(client, requireNonNullElse(timeout, DEFAULT_TIMEOUT), secrets);
  }

  /**
   * Shakes hands, and lists the tools, even if the server declares none.
   *
   * @param bothOpenings whether to see if it knows {@code server/discover} too
   */
  public Probe probe(Endpoint endpoint, boolean bothOpenings) {
    return converse(
        endpoint,
        Connection::open,
        (connection, handshake) -> {
          Map<Offering, List<Value>> offers = offers(connection, handshake, Offering.TOOLS);
          if (offers.isEmpty()) {
            addIfListed(Offering.TOOLS, connection, offers);
          }
          if (bothOpenings && !handshake.modern()) {
            connection.tryDiscovery();
          }
          return offers;
        });
  }

  /**
   * As {@link #survey} of the tools, declared or not, with whatever else the server lists without
   * trouble.
   */
  public Probe overview(Endpoint endpoint) {
    return converse(
        endpoint,
        Connection::open,
        (connection, handshake) -> {
          Map<Offering, List<Value>> offers =
              settled(connection, handshake, any -> false, Offering.TOOLS);
          for (Offering kind : Offering.values()) {
            if ((kind == Offering.TOOLS) != kind.isDeclaredIn(handshake)) {
              addIfListed(kind, connection, offers);
            }
          }
          return offers;
        });
  }

  private static void addIfListed(
      Offering kind, Connection connection, Map<Offering, List<Value>> offers) {
    try {
      connection.hurry(OPTIONAL_LIST);
      offers.put(kind, list(connection, kind));
    } catch (NoAnswer | Problem unlisted) {
      // Callers tell that from an empty list.
    }
  }

  /**
   * Lists all that a server declares, with what it registers just after its handshake.
   *
   * @param isAll whether lists are known to be complete, which spares the wait for more
   */
  public Probe survey(Endpoint endpoint, Predicate<Map<Offering, List<Value>>> isAll) {
    return converse(
        endpoint,
        Connection::open,
        (connection, handshake) -> settled(connection, handshake, isAll, Offering.values()));
  }

  /** Opens with {@code server/discover}, as some agents do. */
  public Probe discover(Endpoint endpoint) {
    return converse(endpoint, Connection::discover, (connection, handshake) -> Map.of());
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
    Probe probe =
        converse(
            endpoint,
            Connection::open,
            (connection, handshake) -> {
              tools.addAll(toolsFor(List.of(call), connection, handshake));
              result.set(connection.callTool(call.tool(), call.arguments(tools)));
              return Map.of();
            });
    return new Called(probe, tools, requireNonNull(result.get()));
  }

  /** A process is asked on stdio, and over HTTP if it turns out to listen instead. */
  Probe converse(
      Endpoint endpoint,
      Function<Connection, Handshake> opening,
      BiFunction<Connection, Handshake, Map<Offering, List<Value>>> questions) {
    if (!(endpoint instanceof Endpoint.Command command)) {
      return attempt(endpoint, opening, questions);
    }
    AtomicBoolean opened = new AtomicBoolean();
    Probe first =
        attempt(
            command,
            opening,
            (connection, handshake) -> {
              opened.set(true);
              return questions.apply(connection, handshake);
            });
    if (opened.get() || !(first instanceof Probe.Failed failed) || !mayWantAPort(failed)) {
      return first;
    }
    // No port is offered at first, since many servers take one for the wish that they speak HTTP.
    Probe trial =
        attempt(
            command.offeredAPort(),
            opening,
            (connection, handshake) -> {
              // On stdio it has only got further for a variable that its agent would not give it.
              opened.set(connection.speaksHttp());
              return opened.get() ? questions.apply(connection, handshake) : Map.of();
            });

    return opened.get()
            || (trial instanceof Probe.Failed again && again.cause() == NoAnswer.Cause.PORT_TAKEN)
        ? trial
        : first;
  }

  private static boolean mayWantAPort(Probe.Failed failed) {
    return failed.cause() == NoAnswer.Cause.LISTENS
        || (failed.cause() == NoAnswer.Cause.EXITED
            && failed.log().stream().anyMatch(line -> Regex.contains(line, ABOUT_A_PORT)));
  }

  private Probe attempt(
      Endpoint endpoint,
      Function<Connection, Handshake> opening,
      BiFunction<Connection, Handshake, Map<Offering, List<Value>>> questions) {
    long start = System.nanoTime();
    Deadline deadline = Deadline.after(timeout);
    Exchange server = new Exchange(client, secrets);
    try {
      Handshake handshake;
      Duration startup;
      Map<Offering, List<Value>> offers;
      Connection connection = new Connection(server, deadline, secrets);
      try (server) {
        server.open(endpoint);
        handshake = opening.apply(connection);
        startup = Duration.ofNanos(System.nanoTime() - start);
        offers = questions.apply(connection, handshake);
      }

      return new Probe.Answered(
          handshake,
          offers,
          startup,
          server.strayOutput(),
          server.speaksHttp(),
          server.remarks(),
          connection.flaws(),
          connection.lacksDiscovery());
    } catch (NoAnswer e) {
      return new Probe.Failed(
          e.why(),
          e.isInServersWords() ? secrets.scrub(e.getMessage()) : e.getMessage(),
          server.log());
    } catch (Problem e) {
      return new Probe.Failed(NoAnswer.Cause.OTHER, secrets.scrub(e.getMessage()), server.log());
    }
  }

  private static Map<Offering, List<Value>> offers(
      Connection connection, Handshake handshake, Offering... wanted) {
    Map<Offering, List<Value>> offers = new HashMap<>();
    for (Offering kind : wanted) {
      if (kind.isDeclaredIn(handshake)) {
        offers.put(kind, list(connection, kind));
      }
    }
    return offers;
  }

  /** Lists until two answers in a row are the same, if more may come. */
  private static Map<Offering, List<Value>> settled(
      Connection connection,
      Handshake handshake,
      Predicate<Map<Offering, List<Value>>> isAll,
      Offering... wanted) {
    Map<Offering, List<Value>> offers = offers(connection, handshake, wanted);
    boolean mayGrow = handshake.addsTools() || List.of().equals(offers.get(Offering.TOOLS));
    for (Deadline late = Deadline.after(LATE_TOOLS);
        mayGrow && !late.hasPassed() && !isAll.test(offers); ) {
      LockSupport.parkNanos(SETTLE_NANOS);
      Map<Offering, List<Value>> again = offers(connection, handshake, wanted);
      mayGrow = !again.equals(offers);
      offers = again;
    }
    return offers;
  }

  /** Waits a little for the tools that are to be called, if they may still come. */
  static List<Value> toolsFor(List<ToolCall> calls, Connection connection, Handshake handshake) {
    Deadline late = Deadline.after(LATE_TOOLS);
    List<Value> tools = list(connection, Offering.TOOLS);
    while ((handshake.addsTools() || tools.isEmpty())
        && !late.hasPassed()
        && !areListed(calls, tools)) {
      LockSupport.parkNanos(SETTLE_NANOS / 10);
      tools = list(connection, Offering.TOOLS);
    }
    return tools;
  }

  private static boolean areListed(List<ToolCall> calls, List<Value> tools) {
    return calls.stream().allMatch(call -> call.definitionIn(tools).isPresent());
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

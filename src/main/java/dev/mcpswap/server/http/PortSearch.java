package dev.mcpswap.server.http;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ListeningPort;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds where a server that was just started answers. It may have ignored the port that it was
 * offered, so the system is asked which ports its processes hold. No other program is ever sent a
 * request.
 */
public final class PortSearch {
  static final List<String> USUAL_PATHS = List.of("/mcp", "/api/mcp", "/");

  /** Unlike a handshake, this does not use up a server that takes only one. */
  private static final Message QUESTION =
      Message.request(Value.of("mcpswap"), "ping", Value.ABSENT);

  private static final Duration REST = Duration.ofSeconds(1);
  private static final Duration WITHOUT_MCP = Duration.ofSeconds(15);
  private static final Duration FOR_A_BETTER_PORT = Duration.ofSeconds(6);
  private static final Duration WITHOUT_PORT = Duration.ofSeconds(3);

  private static final long SHORTEST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 500;
  private static final int FIRST_EPHEMERAL_PORT = 32_768;
  private static final String ANNOUNCEMENT =
      "(?i)^(?!.*\\b(?!https?:)\\w+://).*(listening (on|at)|running (on|at) http)";
  private static final String COMPLAINT = "(?i)EADDRINUSE|in use|\\bbind";

  /**
   * Where the server has answered.
   *
   * @param remarks what its author should know about that
   */
  public record Found(String url, HttpRoute route, List<String> remarks) {}

  private final PortOffer offer;
  private final Map<String, String> headers;
  private final Host host;
  private final Supplier<Stream<ProcessHandle>> processes;
  private final OutputTail output;

  /** What each address has answered that was not MCP. */
  private final Map<String, Integer> refusals = new ConcurrentHashMap<>();

  private final Map<Integer, Deadline> resting = new ConcurrentHashMap<>();

  /** When each port that may be a side entrance is taken all the same. */
  private final Map<Integer, Deadline> doubts = new ConcurrentHashMap<>();

  /** For one answer. It grows, since a development server may compile at each request. */
  private Duration patience = Duration.ofSeconds(3);

  /** Takes the server's processes, and all that they print. */
  public PortSearch(
      PortOffer offer,
      Map<String, String> headers,
      Host host,
      Supplier<Stream<ProcessHandle>> processes,
      OutputTail output) {
    this.offer = offer;
    this.headers = headers;
    this.host = host;
    this.processes = processes;
    this.output = output;
  }

  /**
   * Waits for an MCP reply.
   *
   * @throws NoAnswer once it is plain that none will come
   */
  public Found await(HttpTasks tasks) throws InterruptedException {
    long began = System.nanoTime();
    Deadline forMcp = Deadline.after(WITHOUT_MCP);

    Deadline forPort = Deadline.after(WITHOUT_PORT);
    while (true) {
      List<ListeningPort> ports = ports();
      for (ListeningPort port : ports) {
        if (!isDue(port.port())) {
          continue;
        }
        for (String path : paths(port.port())) {
          Optional<Found> found = ask(port, path, tasks);
          if (found.isPresent()) {
            return found.get();
          }
        }
      }
      if (refusals.isEmpty()) {
        forMcp = Deadline.after(WITHOUT_MCP);
      } else if (forMcp.hasPassed()) {
        throw withoutMcp();
      }
      // Express 5 hands the error to the callback that announces the port, and may run on.
      if (!ports.isEmpty() || portsNamed(ANNOUNCEMENT).isEmpty()) {
        forPort = Deadline.after(WITHOUT_PORT);
      } else if (forPort.hasPassed()) {
        Optional<NoAnswer> conflict = conflict();
        if (conflict.isPresent()) {
          throw conflict.get();
        }
        forPort = Deadline.after(WITHOUT_PORT);
      }
      long tenth = (System.nanoTime() - began) / 10_000_000;
      Thread.sleep(Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, tenth)));
    }
  }

  /** For a server that does not listen: that another program has the port which it has named. */
  public Optional<NoAnswer> conflict() {
    return portsNamed(ANNOUNCEMENT + "|" + COMPLAINT).stream()
        .filter(ListeningPort::isTaken)
        .findFirst()
        .map(port -> taken(port, host));
  }

  public static NoAnswer taken(int port, Host host) {
    String holder =
        ListeningPort.of(ProcessHandle.allProcesses(), host).stream()
            .filter(each -> each.port() == port)
            .flatMap(each -> ProcessHandle.of(each.pid()).stream())
            .map(
                process ->
                    "process "
                        + process.pid()
                        + process
                            .info()
                            .command()
                            .map(command -> " (" + PackageSpec.programName(command) + ")")
                            .orElse(""))
            .findFirst()
            .orElse("another program");
    return new NoAnswer(
        NoAnswer.Cause.PORT_TAKEN,
        "the server wants port "
            + port
            + ", which "
            + holder
            + " holds, perhaps for another agent; end that, or have the server take its port from"
            + " PORT, or from {port} in an argument or a variable");
  }

  private NoAnswer withoutMcp() {
    String answers =
        new TreeMap<>(refusals)
            .entrySet().stream()
                .map(each -> "HTTP " + each.getValue() + " at " + each.getKey())
                .collect(Collectors.joining(", "));
    return new NoAnswer(
        NoAnswer.Cause.OTHER,
        "the server listens, but does not speak Streamable HTTP where it was asked ("
            + answers
            + "); if it has another path, put url = \""
            + Bridge.ANY_PORT
            + "/PATH\" in .mcpswap.toml");
  }

  private List<ListeningPort> ports() {
    List<ProcessHandle> all = processes.get().toList();
    List<ListeningPort> own = new ArrayList<>(ListeningPort.of(all.stream(), host));
    own.removeIf(each -> offer.isFixed() && each.port() != offer.port());
    own.sort(Comparator.comparing(each -> each.port() != offer.port()));
    // A container's port is held by its engine. Ours was free when the server started.
    boolean isInContainer =
        all.stream()
            .anyMatch(
                process ->
                    Regex.matches(
                        PackageSpec.programName(process.info().command().orElse("")),
                        "docker(-compose)?|podman"));
    if (own.isEmpty() && isInContainer) {
      own.add(new ListeningPort(InetAddress.getLoopbackAddress(), offer.port(), 0));
    }
    return own;
  }

  /**
   * A port that has answered otherwise is not asked at every look, since servers log each request.
   */
  private boolean isDue(int port) {
    Deadline rest = resting.get(port);
    return rest == null || rest.hasPassed();
  }

  private List<String> paths(int port) {
    URI url = HttpRoute.parse(offer.url());
    if (!url.getRawPath().isEmpty()) {
      return List.of(url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
    }
    Stream<String> printed =
        Regex.of(":" + port + "((/[\\w.-]+)*/[\\w.-]*mcp[\\w/-]*)")
            .matcher(String.join("\n", output.lines()))
            .results()
            .map(found -> found.group(1));
    return Stream.concat(printed.limit(2), USUAL_PATHS.stream()).distinct().toList();
  }

  private Optional<Found> ask(ListeningPort port, String path, HttpTasks tasks) {
    URI given = HttpRoute.parse(offer.url());
    String url = given.getScheme() + "://" + given.getHost() + ":" + port.port() + path;
    HttpRoute route = new HttpRoute(url, headers, addressesOf(port.address()));
    AtomicBoolean isMcp = new AtomicBoolean();
    Deadline limit = Deadline.after(patience);
    tasks.run(
        patience,
        task -> {
          try {
            HttpReply reply =
                task.send(
                    route,
                    "POST",
                    QUESTION.line(),
                    Map.of(
                        "Content-Type",
                        "application/json",
                        "Accept",
                        "application/json, text/event-stream"),
                    null);
            isMcp.set(counts(port.port(), reply));
            resting.put(port.port(), Deadline.after(REST));
            refusals.put(":" + port.port() + path.replaceFirst("\\?.*", ""), reply.status());
          } catch (IOException | InterruptedException | Problem notYet) {
            // It may be a debugger's port, or a server that is still loading.
          }
        });
    patience = limit.hasPassed() ? patience.multipliedBy(2) : patience;
    return isMcp.get() ? Optional.of(new Found(url, route, remarks(port))) : Optional.empty();
  }

  /**
   * Whether {@code reply} is the server's. A bare refusal may be, and so may an answer on another
   * port than the server was told. But wrangler, for one, opens ports for its own use first, so
   * those count only once nothing better has come.
   */
  private boolean counts(int port, HttpReply reply) throws IOException {
    if (!reply.isOfMcp() && !reply.deniesAccess() && reply.status() != 400) {
      return false;
    }
    boolean isCertain =
        reply.isOfMcp()
            ? port == offer.port() || !offer.isTold()
            : port == offer.port() && reply.deniesAccess();
    return isCertain
        || doubts.computeIfAbsent(port, any -> Deadline.after(FOR_A_BETTER_PORT)).hasPassed();
  }

  /** Another program may have the same port on the loopback address of the other IP version. */
  static List<String> addressesOf(InetAddress address) {
    if (address instanceof Inet4Address) {
      return List.of(address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress());
    }
    return address.isAnyLocalAddress()
        ? List.of("[::1]", "127.0.0.1")
        : List.of("[" + address.getHostAddress() + "]");
  }

  private List<String> remarks(ListeningPort port) {
    List<String> remarks = new ArrayList<>();
    if (!port.address().isLoopbackAddress()) {
      remarks.add(
          "the server does not listen on loopback alone, so other machines may reach it; have it"
              + " take its address from HOST");
    }
    if (port.port() < FIRST_EPHEMERAL_PORT && (offer.isFixed() || port.port() != offer.port())) {
      remarks.add(
          "the server listens on port "
              + port.port()
              + ", so only one agent at a time can run it; have it take its port from PORT, or from"
              + " {port} in an argument");
    }
    return remarks;
  }

  /** The numbers that may be ports, in those lines of the output that say {@code what}. */
  private List<Integer> portsNamed(String what) {
    return output.lines().stream()
        .filter(line -> Regex.contains(line, what))
        .flatMap(line -> Regex.of("\\b[1-9]\\d{3,4}\\b").matcher(line).results())
        .map(number -> Integer.parseInt(number.group()))
        .filter(port -> port <= 0xFFFF)
        .distinct()
        .toList();
  }
}

package dev.mcpswap.host.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A TCP port on which a process takes connections.
 *
 * @param address the unspecified one if it listens on every interface
 */
public record ListeningPort(InetAddress address, int port, long pid) {
  private static final Duration TOOL_LIMIT = Duration.ofSeconds(10);
  private static final String LISTENING = "0A";

  /** Those of {@code processes}; none where the system does not tell. */
  public static List<ListeningPort> of(Stream<ProcessHandle> processes, Host host) {
    Set<Long> pids = processes.map(ProcessHandle::pid).collect(Collectors.toSet());
    List<ListeningPort> found =
        switch (host.os()) {
          case LINUX -> fromProc(pids);

          case WINDOWS ->
              fromNetstat(
                  printedBy(
                      List.of(
                          host.variable("SYSTEMROOT").orElse("C:\\Windows")
                              + "\\System32\\netstat.exe",
                          "-ano"),
                      host));
          default ->
              fromLsof(
                  printedBy(
                      List.of(
                          host.which("lsof").isPresent() ? "lsof" : "/usr/sbin/lsof",
                          "-nPb",
                          "-iTCP",
                          "-sTCP:LISTEN",
                          "-Fptn"),
                      host));
        };
    return found.stream().filter(each -> pids.contains(each.pid())).toList();
  }

  /** A port that nothing listens on at this moment. */
  public static int free() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw Problem.of("cannot find a free port", e);
    }
  }

  /** Whether any program, of any user, takes connections on this port of the loopback interface. */
  public static boolean isTaken(int port) {
    for (String loopback : List.of("127.0.0.1", "::1")) {
      try (Socket socket = new Socket()) {
        socket.connect(new InetSocketAddress(loopback, port), 200);
        return true;
      } catch (IOException refused) {
        // It may listen on the other one.
      }
    }
    return false;
  }

  private static List<ListeningPort> fromProc(Set<Long> pids) {
    Map<String, Long> owners = new HashMap<>();
    for (long pid : pids) {
      for (Path descriptor : FileContents.list(Path.of("/proc/" + pid + "/fd"))) {
        try {
          owners.put(Files.readSymbolicLink(descriptor).toString(), pid);
        } catch (IOException closed) {
          // Then it is not listening either.
        }
      }
    }
    owners.keySet().removeIf(target -> !target.startsWith("socket:"));
    List<ListeningPort> found = new ArrayList<>();
    for (String table : owners.isEmpty() ? List.<String>of() : List.of("tcp", "tcp6")) {
      try (Stream<String> rows = Files.lines(Path.of("/proc/net", table))) {
        // The kernel lists those that listen first, and the rest is slow to get.
        rows.skip(1)
            .map(row -> row.strip().split("[ :]+", -1))
            .takeWhile(row -> row[5].equals(LISTENING))
            .forEach(
                row -> {
                  Long pid = owners.get("socket:[" + row[13] + "]");
                  if (pid != null) {
                    at(procAddress(row[1]), Integer.parseInt(row[2], 16), pid)
                        .ifPresent(found::add);
                  }
                });
      } catch (IOException | UncheckedIOException noSuchProtocol) {
        // IPv6 may be switched off.
      }
    }
    return found;
  }

  /** Linux prints an address as 32-bit numbers in the machine's own byte order. */
  private static String procAddress(String hex) {
    ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < hex.length(); at += 8) {
      bytes.putInt(HexFormat.fromHexDigits(hex, at, at + 8));
    }
    try {
      return InetAddress.getByAddress(bytes.array()).getHostAddress();
    } catch (UnknownHostException wrongLength) {
      throw new IllegalStateException(wrongLength);
    }
  }

  /** Each line is one field, after a letter: the process, the socket's type, or its name. */
  static List<ListeningPort> fromLsof(List<String> lines) {
    List<ListeningPort> found = new ArrayList<>();
    long pid = 0;
    String any = "";
    for (String line : lines) {
      Matcher name = Regex.of("n(.+):(\\d+)").matcher(line);
      if (Regex.matches(line, "p\\d+")) {
        pid = Long.parseLong(line.substring(1));
      } else if (line.startsWith("t")) {
        any = line.equals("tIPv6") ? "::" : "0.0.0.0";
      } else if (name.matches()) {
        at(name.group(1).replace("*", any), Integer.parseInt(name.group(2)), pid)
            .ifPresent(found::add);
      }
    }
    return found;
  }

  /** The state is in the user's language, so a listener is known by having no peer. */
  static List<ListeningPort> fromNetstat(List<String> lines) {
    return lines.stream()
        .map(Regex.of("\\s*TCP\\s+(\\S+):(\\d+)\\s+\\S+:0\\s.*\\s(\\d+)\\s*")::matcher)
        .filter(Matcher::matches)
        .flatMap(
            row ->
                at(row.group(1), Integer.parseInt(row.group(2)), Long.parseLong(row.group(3)))
                    .stream())
        .toList();
  }

  private static Optional<ListeningPort> at(String literal, int port, long pid) {
    try {
      return Optional.of(new ListeningPort(InetAddress.getByName(literal), port, pid));
    } catch (UnknownHostException unknownScope) {
      return Optional.empty();
    }
  }

  private static List<String> printedBy(List<String> words, Host host) {
    if (host.which(words.get(0)).isEmpty()) {
      return List.of();
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ChildProcess tool =
        ChildProcess.start(words, host, out, OutputStream.nullOutputStream())) {
      tool.awaitExit(TOOL_LIMIT.toMillis());
    }
    return out.toString(UTF_8).lines().toList();
  }
}

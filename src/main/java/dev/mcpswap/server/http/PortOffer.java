package dev.mcpswap.server.http;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.host.DotEnv;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ListeningPort;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a server that is to speak HTTP is told as it starts: to take a free port, on loopback.
 *
 * @param url with {@code port} filled in
 * @param isFixed whether the URL has named the port
 * @param words the server's command line
 * @param isTold whether the launch itself takes the port, so that the server is all but sure to
 * @param variables the server's, with those by which frameworks take a port and an address
 */
public record PortOffer(
    String url,
    int port,
    boolean isFixed,
    List<String> words,
    boolean isTold,
    Map<String, String> variables) {
  private static final List<String> PORTS =
      List.of(
          "MCP_PORT",
          "MCP_HTTP_PORT",
          "MCP_SERVER_PORT",
          "FASTMCP_PORT",
          "UVICORN_PORT",
          "QUARKUS_HTTP_PORT");
  private static final List<String> HOSTS =
      List.of(
          "HOST",
          "MCP_HOST",
          "MCP_HTTP_HOST",
          "MCP_SERVER_HOST",
          "FASTMCP_HOST",
          "UVICORN_HOST",
          "QUARKUS_HTTP_HOST");
  private static final String THIS_MACHINE = "|0\\.0\\.0\\.0|::1?|localhost|127(\\.\\d+){3}";

  /** For a server that is started in {@code host}, and whose URL may hold {@link Bridge#PORT}. */
  public static PortOffer to(String url, List<String> words, Host host) {
    boolean isFixed = !url.contains(Bridge.PORT);
    int port = isFixed ? HttpRoute.port(HttpRoute.parse(url)) : ListeningPort.free();
    Map<String, String> variables = new HashMap<>(host.env());
    variables.replaceAll((name, value) -> value.replace(Bridge.PORT, "" + port));
    variables.put("PORT", "" + port);
    // Elsewhere Spring's two names may well be those of a server that this one is a client of.
    boolean isJava =
        Stream.of("pom.xml", "build.gradle", "build.gradle.kts")
            .anyMatch(name -> Files.exists(host.cwdOrRoot().resolve(name)));
    for (String name : isFixed ? List.<String>of() : with(PORTS, "SERVER_PORT", isJava)) {
      // Each gets its own, since one server may listen on two of them.
      variables.computeIfAbsent(name, any -> "" + ListeningPort.free());
    }
    Map<String, String> own =
        new HashMap<>(DotEnv.plain(FileContents.readOrEmpty(host.cwdOrRoot().resolve(".env"))));
    own.putAll(host.env());
    for (String name : with(HOSTS, "SERVER_ADDRESS", isJava)) {
      if (Regex.matches(own.getOrDefault(name, ""), THIS_MACHINE)) {
        variables.put(name, "127.0.0.1");
      }
    }
    List<String> filled = words.stream().map(word -> word.replace(Bridge.PORT, "" + port)).toList();
    return new PortOffer(
        url.replace(Bridge.PORT, "" + port),
        port,
        isFixed,
        filled,
        !filled.equals(words),
        variables);
  }

  private static List<String> with(List<String> names, String another, boolean isWanted) {
    return Stream.concat(names.stream(), isWanted ? Stream.of(another) : Stream.empty()).toList();
  }
}

package dev.mcpswap.server.channel;

import dev.mcpswap.host.Host;
import java.util.List;
import java.util.Map;

/** Where a server is to be found. Equal endpoints need to be probed only once. */
public sealed interface Endpoint {
  /** A process, with exactly the variables and the working folder of {@code host}. */
  record Command(List<String> words, Host host) implements Endpoint {}

  /** A Streamable HTTP server. The headers go to the origin of {@code url} and nowhere else. */
  record Url(String url, Map<String, String> headers) implements Endpoint {}
}

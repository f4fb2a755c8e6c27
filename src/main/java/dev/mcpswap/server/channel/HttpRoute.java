package dev.mcpswap.server.channel;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sends HTTP requests to a server's URL, and keeps credentials from following it elsewhere. */
final class HttpRoute {
  private static final int MAX_REDIRECTS = 5;
  private static final int MAX_PORT = 65_535;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 307, 308);
  private static final Set<String> SET_BY_CLIENT =
      Set.of("connection", "content-length", "expect", "host", "upgrade");

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, String> credentials;
  private final URI entry;
  private volatile URI target;

  HttpRoute(Endpoint.Url endpoint) {
    this.credentials = endpoint.headers();
    this.entry = parse(endpoint.url());
    this.target = entry;
  }

  /**
   * Sends one request, through any redirects.
   *
   * @param session goes only where the last request without one ended, which is who issued it
   */
  HttpResponse<InputStream> send(
      String method, String body, Map<String, String> headers, Map<String, String> session)
      throws IOException, InterruptedException {
    URI at = target;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      Map<String, String> all = new LinkedHashMap<>(sameOrigin(at, entry) ? credentials : Map.of());
      all.putAll(headers);
      all.putAll(sameOrigin(at, target) ? session : Map.of());
      HttpResponse<InputStream> response = sendOnce(request(at, method, body, all));
      Optional<String> location = response.headers().firstValue("Location");
      if (!REDIRECTS.contains(response.statusCode()) || location.isEmpty()) {
        target = session.isEmpty() ? at : target;
        return response;
      }
      response.body().close();
      try {
        at = parse(at.resolve(location.get()).toString());
      } catch (IllegalArgumentException e) {
        throw new Problem("the server redirects to something that is no URL", e);
      } catch (Problem e) {
        throw new Problem("the server redirects to a bad address: " + e.getMessage(), e);
      }
    }
    throw new Problem("the server redirects more than " + MAX_REDIRECTS + " times");
  }

  private HttpResponse<InputStream> sendOnce(HttpRequest request)
      throws IOException, InterruptedException {
    try {
      return attempt(request);
    } catch (IOException e) {
      // A kept connection is dead after a restart. No request that a probe makes changes anything.
      return attempt(request);
    }
  }

  private HttpResponse<InputStream> attempt(HttpRequest request)
      throws IOException, InterruptedException {
    try {
      return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
    } catch (IllegalArgumentException e) {
      // This is how the JDK reports whatever it cannot parse, such as a Content-Length.
      throw new Problem("the connection failed: the address or the answer is not valid HTTP", e);
    }
  }

  private static HttpRequest request(
      URI uri, String method, String body, Map<String, String> headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri).method(method, HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(
        (name, value) -> {
          try {
            if (!SET_BY_CLIENT.contains(name.toLowerCase(Locale.ROOT))) {
              request.setHeader(name, value);
            }
          } catch (IllegalArgumentException e) {
            throw new Problem("the header " + name + " is not valid in HTTP", e);
          }
        });
    return request.build();
  }

  private static URI parse(String url) {
    try {
      URI uri = new URI(url);
      if (uri.getPort() > MAX_PORT) {
        throw new Problem("the URL's port is over " + MAX_PORT);
      }
      if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message quotes the URL, with any secret in it.
    }
    throw new Problem("the URL is not a valid http or https one");
  }

  private static boolean sameOrigin(URI a, URI b) {
    return a.getScheme().equalsIgnoreCase(b.getScheme())
        && a.getHost().equalsIgnoreCase(b.getHost())
        && port(a) == port(b);
  }

  private static int port(URI uri) {
    return uri.getPort() >= 0
        ? uri.getPort()
        : uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }
}

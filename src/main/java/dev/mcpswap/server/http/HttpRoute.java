package dev.mcpswap.server.http;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests to a server's URL, and keeps credentials from following it elsewhere. */
public final class HttpRoute {
  private static final int MAX_REDIRECTS = 5;
  private static final int MAX_PORT = 65_535;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 307, 308);
  private static final Set<String> SET_BY_CLIENT =
      Set.of("connection", "content-length", "expect", "upgrade");

  /** Making a client takes a tenth of a second, which a server on stdio is spared. */
  private static final class Shared {
    // uvicorn can lose the body of a request that offers HTTP/2.
    private static final HttpClient CLIENT = client();

    private static HttpClient client() {
      // Most servers close an idle connection after five seconds. A call that met that moment
      // could not be sent again.
      System.setProperty("jdk.httpclient.keepalive.timeout", "1");
      return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }
  }

  static {
    System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
  }

  /** A session's id, which goes only to the origin that issued it. */
  record SessionId(String id, URI issuer) {
    static final String HEADER = "Mcp-Session-Id";
  }

  /** The answer to a request, and where the redirects have led to. */
  record Answer(HttpResponse<InputStream> response, URI from, boolean hadCredentials) {}

  private final Map<String, String> credentials;
  private final URI entry;

  /** Where the URL's host may be, with the address that answered last at the front. */
  private volatile List<String> addresses;

  /** Java tries one address of a name, and a server on localhost may listen on the other. */
  public HttpRoute(String url, Map<String, String> headers) {
    this.credentials = headers;
    this.entry = parse(url);
    this.addresses =
        entry.getHost().equalsIgnoreCase("localhost")
            ? List.of(entry.getHost(), "[::1]", "127.0.0.1")
            : List.of(entry.getHost());
  }

  /** For a server that is known to listen at one of {@code addresses}, whatever its URL says. */
  HttpRoute(String url, Map<String, String> headers, List<String> addresses) {
    this(url, headers);
    this.addresses = addresses;
  }

  /** Its host and port, which unlike the rest of a URL hold no secret. */
  public String place() {
    return entry.getHost() + ":" + port(entry);
  }

  /**
   * Sends one request, through any redirects.
   *
   * @throws ConnectException if it has reached no server that could have run it
   */
  Answer send(String method, byte[] body, Map<String, String> headers, @Nullable SessionId session)
      throws IOException, InterruptedException {
    URI at = entry;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      boolean isOwn = sameOrigin(at, entry);
      Map<String, String> all = new LinkedHashMap<>(isOwn ? credentials : Map.of());
      all.putAll(headers);
      if (session != null && sameOrigin(at, session.issuer())) {
        all.put(SessionId.HEADER, session.id());
      }
      HttpResponse<InputStream> response =
          isOwn ? toOwnHost(at, method, body, all) : attempt(at, method, body, all);
      Optional<String> location = response.headers().firstValue("Location");
      if (!REDIRECTS.contains(response.statusCode()) || location.isEmpty()) {
        return new Answer(response, at, isOwn || credentials.isEmpty());
      }
      response.body().close();
      if (method.equals("POST") && response.statusCode() < 307) {
        throw new Problem(
            "the server redirects with HTTP "
                + response.statusCode()
                + ", after which no POST is sent again, since it may have run; give the URL that it"
                + " leads to");
      }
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

  private HttpResponse<InputStream> toOwnHost(
      URI at, String method, byte[] body, Map<String, String> headers)
      throws IOException, InterruptedException {
    List<String> known = addresses;
    ConnectException refused = new ConnectException();
    for (String address : known) {
      Map<String, String> all = new LinkedHashMap<>();
      URI there = at;
      if (!address.equals(at.getHost())) {
        // Servers check this against the names that they expect.
        all.put("Host", at.getHost() + ":" + port(at));
        String query = at.getRawQuery() == null ? "" : "?" + at.getRawQuery();
        there =
            URI.create(at.getScheme() + "://" + address + ":" + port(at) + at.getRawPath() + query);
      }
      all.putAll(headers);
      try {
        HttpResponse<InputStream> response = attempt(there, method, body, all);
        addresses = Stream.concat(Stream.of(address), known.stream()).distinct().toList();
        return response;
      } catch (ConnectException e) {
        refused = e;
      }
    }
    throw refused;
  }

  private static HttpResponse<InputStream> attempt(
      URI uri, String method, byte[] body, Map<String, String> headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri).method(method, HttpRequest.BodyPublishers.ofByteArray(body));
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
    try {
      return Shared.CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    } catch (IllegalArgumentException e) {
      // This is how the JDK reports whatever it cannot parse, such as a Content-Length.
      throw new Problem("the connection failed: the address or the answer is not valid HTTP", e);
    }
  }

  static URI parse(String url) {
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

  static int port(URI uri) {
    return uri.getPort() >= 0
        ? uri.getPort()
        : uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }
}

package dev.mcpswap.registry;

import dev.mcpswap.model.Regex;
import dev.mcpswap.model.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * How a client spells an entry for a Streamable HTTP server.
 *
 * @param type empty if the entry has none
 */
public record RemoteShape(String urlKey, String type) {
  public static final RemoteShape PLAIN = new RemoteShape("url", "");
  public static final RemoteShape TYPED = new RemoteShape("url", "http");

  /**
   * {@code entry}, which may be absent, made to contact {@code url}. Credentials stay only with
   * their origin.
   */
  public Value connecting(Value entry, Value.Text url, Dialect dialect) {
    boolean keepsCredentials =
        dialect.url(entry).filter(old -> sameOrigin(old.text(), url.text())).isPresent();
    Value result =
        entry.with("type", type.isEmpty() ? Value.ABSENT : Value.of(type)).with(urlKey, url);
    List<String> gone = new ArrayList<>(dialect.launchKeys());
    gone.addAll(dialect.processKeys());
    gone.removeAll(List.of("type", urlKey));
    if (keepsCredentials) {
      gone.removeAll(dialect.credentialKeys(entry));
    } else {
      gone.addAll(dialect.credentialKeys(entry));
    }
    for (String key : gone) {
      result = result.with(key, Value.ABSENT);
    }
    return result;
  }

  /** Clients keep adding ways to sign in, such as {@code headersHelper}, so the name decides. */
  static boolean mayBeCredential(String key, Value value) {
    return !(value instanceof Value.Literal)
        && Regex.matches(
            key,
            "(?is).*(auth|header|token|secret|credential|password|api_?key|audience|account|cert).*");
  }

  /** Compared as they are written: an origin that has a variable in it could be any. */
  public static boolean sameOrigin(String one, String other) {
    String origin = "(?is)(https?://[\\w.:\\[\\]-]+)([/?#].*)?";
    return Regex.matches(one, origin)
        && Regex.replaceFirst(one, origin, "$1")
            .equalsIgnoreCase(Regex.replaceFirst(other, origin, "$1"));
  }
}

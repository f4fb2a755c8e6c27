package dev.mcpswap.agent.entry;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How an agent spells an entry for a Streamable HTTP server.
 *
 * @param urlKey the key that mcpswap writes; empty if the agent takes no URL
 * @param type empty if the entry has none
 * @param keys what belongs to a remote server, and has to go when the entry gets a command
 * @param winningUrls the URL keys that beat a command beside them
 * @param headersPath where the map of headers stands; its first key is among {@code keys}
 */
public record RemoteShape(
    String urlKey,
    String typeKey,
    String type,
    List<String> keys,
    List<String> winningUrls,
    KeyPath headersPath) {
  public static final RemoteShape PLAIN = of("url", "");
  public static final RemoteShape TYPED = of("url", "http");
  public static final RemoteShape NONE = of("", "");

  private static final List<String> BEARER_KEYS =
      List.of("bearer_token_env_var", "bearerTokenEnvVar");

  public static RemoteShape of(String urlKey, String type) {
    List<String> keys = List.of("url", "httpUrl", "serverUrl", "headers", "oauth");
    return new RemoteShape(urlKey, "type", type, keys, List.of(), KeyPath.of("headers"));
  }

  public RemoteShape typedBy(String key) {
    return new RemoteShape(urlKey, key, type, keys, winningUrls, headersPath);
  }

  public RemoteShape withKeys(String... all) {
    return new RemoteShape(urlKey, typeKey, type, List.of(all), winningUrls, headersPath);
  }

  public RemoteShape winning(String... urlKeys) {
    return new RemoteShape(urlKey, typeKey, type, keys, List.of(urlKeys), headersPath);
  }

  public RemoteShape headersAt(String... path) {
    return new RemoteShape(urlKey, typeKey, type, keys, winningUrls, KeyPath.of(path));
  }

  /** The URL of a launch; with {@code besideCommand}, only one that beats the command. */
  public Optional<Value.Text> urlIn(Value launch, boolean besideCommand) {
    for (String key : besideCommand ? winningUrls : urlKeys()) {
      if (launch.get(key).isPresent()) {
        return Optional.of(Shape.asText(launch.get(key)));
      }
    }
    return Optional.empty();
  }

  /** {@code launch} with {@code url}, and without the keys that are {@code gone}. */
  public Value withUrl(Value launch, Value.Text url, List<String> gone) {
    if (urlKey.isEmpty()) {
      throw new Problem(
          "its config cannot hold a URL; add --watch, which puts a relay in between, or leave this"
              + " CLI out with --cli");
    }
    Value result =
        launch.with(typeKey, type.isEmpty() ? Value.ABSENT : Value.of(type)).with(urlKey, url);
    for (String key : gone) {
      result = key.equals(typeKey) || key.equals(urlKey) ? result : result.with(key, Value.ABSENT);
    }
    return result;
  }

  /**
   * {@code launch} with {@code headers}, in the place of whatever gave it those of the same names.
   */
  public Value withHeaders(Value launch, Map<String, Value.Text> headers) {

    Value result = launch;
    for (Map.Entry<String, Value.Text> header : headers.entrySet()) {
      for (KeyPath map : List.of(headersPath, KeyPath.of("env_http_headers"))) {
        for (String name : result.at(map).members().keySet()) {
          result =
              name.equalsIgnoreCase(header.getKey())
                  ? result.with(map.child(name), Value.ABSENT)
                  : result;
        }
      }
      for (String bearer :
          header.getKey().equalsIgnoreCase("Authorization") ? BEARER_KEYS : List.<String>of()) {
        result = result.with(bearer, Value.ABSENT);
      }
      result = result.with(headersPath.child(header.getKey()), header.getValue());
    }
    return result;
  }

  /** Whether a setting says what is sent to a remote server, or is named as if so. */
  public boolean isCredential(String key, Value value) {
    return keys.contains(key)
        ? !urlKeys().contains(key) && !key.equals(typeKey)
        : mayBeCredential(key, value);
  }

  /** A launch's headers, with those that it takes from the agent's variables. */
  public Map<String, Value.Text> headers(
      Value launch, Function<String, Optional<String>> variables) {
    Function<String, Value> owned = key -> keys.contains(key) ? launch.get(key) : Value.ABSENT;
    Map<String, Value.Text> headers = Shape.texts(launch.at(headersPath));
    Value named = owned.apply("env_http_headers");
    for (String name : named.members().keySet()) {
      String variable = Shape.asText(named.get(name)).text();
      variables.apply(variable).ifPresent(value -> headers.put(name, Value.of(value)));
    }
    Value bearer = BEARER_KEYS.stream().map(owned).reduce(Value.ABSENT, Value::or);
    Optional<String> token = bearer.string().flatMap(variables);
    token.ifPresent(value -> headers.put("Authorization", Value.of("Bearer " + value)));
    return headers;
  }

  private List<String> urlKeys() {
    List<String> all = new ArrayList<>(winningUrls);
    all.addAll(List.of("httpUrl", "serverUrl", "url", urlKey));
    return all;
  }

  /** Agents keep adding ways to sign in, such as {@code headersHelper}, so the name decides. */
  private static boolean mayBeCredential(String key, Value value) {
    String words = "auth|header|token|secret|credential|password|api_?key|audience|account|cert";
    return !(value instanceof Value.Literal) && Regex.matches(key, "(?is).*(" + words + ").*");
  }

  /** Compared as they are written: an origin that has a variable in it could be any. */
  public static boolean sameOrigin(String one, String other) {
    String origin = "(?is)(https?://[\\w.:\\[\\]-]+(?:(?<=:)\\{port})?)([/?#].*)?";
    return Regex.matches(one, origin)
        && Regex.replaceFirst(one, origin, "$1")
            .equalsIgnoreCase(Regex.replaceFirst(other, origin, "$1"));
  }
}

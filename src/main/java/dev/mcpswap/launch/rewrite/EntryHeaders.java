package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.config.plan.NewLaunch;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides which headers an entry sends to a server over HTTP: those that the user gives, over those
 * that it had for the same origin. They move between the agent's own keys and the relay's variable.
 *
 * @param original the entry before any swap
 * @param given by the user
 */
record EntryHeaders(
    Dialect dialect, AgentQuoting spelling, Value original, Map<String, String> given) {
  /** The entry {@code current}, made to contact {@code url} itself. */
  NewLaunch remote(String url, Value current) {
    Map<String, Value.Text> headers = byName(ofRelay(url, current));
    headers.putAll(spelled());
    return new NewLaunch.Remote(spelling.literals(List.of(url)).get(0), headers);
  }

  /** All that {@code current} is to send once it is swapped to {@code url}. */
  Map<String, Value.Text> sentTo(String url, Value current) {
    Map<String, Value.Text> headers = byName(ofRelay(url, current));
    headers.putAll(ofAgent(url, current));
    headers.putAll(spelled());
    return headers;
  }

  /** The variables with which a relay sends them to {@code url}. */
  Map<String, Value.Text> forRelay(String url, Value current) {
    Map<String, Value.Text> headers = sentTo(url, current);
    Map<String, String> texts = new LinkedHashMap<>();
    headers.forEach((name, value) -> texts.put(name, value.text()));
    boolean isInert = headers.values().stream().anyMatch(Value.Text::inert);
    return headers.isEmpty()
        ? Map.of()
        : Map.of(Bridge.HEADERS, new Value.Text(Bridge.linesOf(texts), isInert));
  }

  /** What the user should know about the credentials that {@code next} does not send. */
  List<String> remarks(String url, Value current, Value next) {
    List<String> withheld = new ArrayList<>(dialect.credentialKeys(original.mergedWith(current)));
    withheld.removeAll(dialect.credentialKeys(next));
    Set<String> relayed =
        byName(dialect.env(next).containsKey(Bridge.HEADERS) ? sentTo(url, current) : Map.of())
            .keySet();
    withheld.removeIf(
        key ->
            key.equals(dialect.remote().headersPath().keys().get(0))
                && relayed.containsAll(
                    dialect
                        .headers(original.mergedWith(current), any -> Optional.empty())
                        .keySet()));
    return withheld.isEmpty()
        ? List.of()
        : List.of(
            "the old entry's "
                + String.join(", ", withheld)
                + (withheld.size() == 1 && !withheld.get(0).endsWith("s") ? " is" : " are")
                + " not sent to the new URL; a revert restores that");
  }

  /** A variable's value is left where it is, since it would be written out. */
  private Map<String, Value.Text> ofAgent(String url, Value entry) {
    return dialect.url(entry).filter(old -> RemoteShape.sameOrigin(old.text(), url)).isPresent()
        ? dialect.headers(entry, any -> Optional.empty())
        : Map.of();
  }

  private Map<String, Value.Text> ofRelay(String url, Value entry) {
    Value.Text lines = dialect.env(entry).get(Bridge.HEADERS);
    Map<String, Value.Text> headers = new LinkedHashMap<>();
    if (lines != null
        && dialect
            .bridge(entry)
            .filter(old -> RemoteShape.sameOrigin(old.url(), url))
            .isPresent()) {
      Bridge.headersIn(lines.text())
          .forEach((name, value) -> headers.put(name, new Value.Text(value, lines.inert())));
    }
    return headers;
  }

  private Map<String, Value.Text> spelled() {
    Map<String, Value.Text> headers = new LinkedHashMap<>();
    given.forEach(
        (name, value) ->
            headers.put(
                name, spelling.literal(value, Expansion.Field.ENV, () -> "the header " + name)));
    return headers;
  }

  private static Map<String, Value.Text> byName(Map<String, Value.Text> headers) {
    Map<String, Value.Text> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    return all;
  }
}

package dev.mcpswap.relay.log;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Leaves out of the relays' records what a reader does not need: how each agent opened its
 * connection, and what several relays say of one edit.
 */
public final class LogDigest {
  private static final String OPENING =
      "initialize|server/discover|logging/setLevel|subscriptions/listen";

  /** An idle relay in a large checkout notices an edit about ten seconds late. */
  private static final Duration SAME_EDIT = Duration.ofSeconds(15);

  /** Who has said something since {@code time}. */
  private record Said(Instant time, Set<String> agents) {}

  private final Map<String, Said> said = new HashMap<>();

  /** The lists that each entry's agent has asked for since its handshake. */
  private final Map<Value, Set<String>> listed = new HashMap<>();

  /** Takes the records that have come since the last call, the oldest first. */
  public List<Value> of(List<Value> records) {
    List<Value> kept = new ArrayList<>();
    Map<Value, Integer> building = new HashMap<>();
    for (Value record : records) {
      Value whose = WatchPlan.Subject.of(record).toValue();
      boolean isBuild = is(record, RelayLog.Kind.BUILD);
      Integer began = isBuild ? building.remove(whose) : null;
      if (began != null && text(record, "text").equals(RelayLog.ENDED)) {
        kept.set(began, kept.get(began).with("millis", record.get("millis")));
      } else if (!isOpening(record, whose) && !isEcho(record)) {
        kept.add(record);
        if (isBuild && !record.get("millis").isPresent()) {
          building.put(whose, kept.size() - 1);
        }
      }
    }
    return kept;
  }

  private boolean isOpening(Value record, Value whose) {
    String method = record.get("request").get("method").string().orElse("");
    if (Regex.matches(method, "initialize|server/discover")) {
      listed.put(whose, new HashSet<>());
    }
    boolean isFirstList =
        method.endsWith("/list")
            && listed.computeIfAbsent(whose, any -> new HashSet<>()).add(method);
    // An older server's refusal of the newer opening is routine.
    return method.equals("server/discover")
        || ((isFirstList || Regex.matches(method, OPENING))
            && !text(record, "outcome").equals("error"));
  }

  /** Whether another agent's relay has said the same just before. */
  private boolean isEcho(Value record) {
    String text = text(record, "text");
    if (is(record, RelayLog.Kind.NOTE)) {
      return text.startsWith(Builder.WAITING);
    }
    if (!is(record, RelayLog.Kind.CHANGE)
        && !is(record, RelayLog.Kind.START)
        && !is(record, RelayLog.Kind.ERROR)) {
      return false;
    }
    Instant time = Instant.parse(text(record, "time"));
    said.values().removeIf(earlier -> earlier.time().plus(SAME_EDIT).isBefore(time));
    String what =
        String.join(
            "\n",
            text(record, "repo"),
            text(record, "server"),
            text,
            record.get("details").stringItems().toString());
    Said earlier = said.get(what);
    if (earlier != null && earlier.agents().add(text(record, "cli"))) {
      return true;
    }
    said.put(what, new Said(time, new HashSet<>(Set.of(text(record, "cli")))));
    return false;
  }

  private static boolean is(Value record, RelayLog.Kind kind) {
    return text(record, "kind").equals(kind.toString());
  }

  private static String text(Value record, String key) {
    return record.get(key).string().orElse("");
  }
}

package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares lists of values, whether written as {@code enum}, as {@code const} or as a choice. */
final class AllowedValues {
  private static final int MAX_SHOWN = 20;

  private AllowedValues() {}

  static boolean areListed(List<Schema> alternatives) {
    return alternatives.stream().allMatch(each -> each.values().isPresent());
  }

  /** Fewer values break an input, and more break an output. */
  static void compare(
      List<Schema> before, List<Schema> after, Changes.Place place, boolean ofInput) {
    boolean wasListed = areListed(before);
    if (!areListed(after)) {
      if (wasListed) {
        Map<String, Value> old = all(before).orElseThrow();
        boolean widens = all(after).map(now -> !without(now, old).isEmpty()).orElse(true);
        place.note("enum", "no longer only " + shown(old, place), !ofInput && widens);
      }
      return;
    }
    Optional<Map<String, Value>> old = all(before);
    Map<String, Value> now = all(after).orElseThrow();
    if (!wasListed) {
      boolean narrows = old.isEmpty() || !without(old.get(), now).isEmpty();
      place.note("enum", "now only " + shown(now, place), ofInput && narrows);
      return;
    }
    Map<String, Value> removed = without(old.orElseThrow(), now);
    Map<String, Value> added = without(now, old.orElseThrow());
    if (!removed.isEmpty()) {
      place.note("enum", "removed " + shown(removed, place), ofInput);
    }
    if (!added.isEmpty()) {
      place.note("enum", "added " + shown(added, place), !ofInput);
    }
  }

  private static Optional<Map<String, Value>> all(List<Schema> alternatives) {
    Map<String, Value> all = new LinkedHashMap<>();
    for (Schema each : alternatives) {
      Optional<List<Value>> values = Limits.allValues(each);
      if (values.isEmpty()) {
        return Optional.empty();
      }
      values.get().forEach(value -> all.put(Canonical.of(value), value));
    }
    return Optional.of(all);
  }

  private static Map<String, Value> without(Map<String, Value> values, Map<String, Value> others) {
    Map<String, Value> left = new LinkedHashMap<>(values);
    left.keySet().removeIf(others::containsKey);
    return left;
  }

  private static String shown(Map<String, Value> values, Changes.Place place) {
    List<String> first = values.values().stream().limit(MAX_SHOWN).map(place::shown).toList();
    int more = values.size() - first.size();
    return String.join(", ", first) + (more > 0 ? " and " + more + " more" : "");
  }
}

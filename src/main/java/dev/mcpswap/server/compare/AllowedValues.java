package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares lists of values, whether written as {@code enum}, as {@code const} or as a choice. */
final class AllowedValues {
  private static final int MAX_SHOWN = 20;

  private AllowedValues() {}

  static boolean areListed(List<Schema> alternatives) {
    return alternatives.stream().allMatch(each -> each.values().isPresent());
  }

  /** A value that is no longer among them is noted as breaking if {@code ofInput}. */
  static void compare(
      List<Schema> before, List<Schema> after, Changes.Place place, boolean ofInput) {
    boolean wasListed = areListed(before);
    boolean isListed = areListed(after);
    if (!wasListed && !isListed) {
      return;
    }
    Optional<Map<String, Value>> old = all(before);
    Optional<Map<String, Value>> now = all(after);
    if (wasListed && isListed) {
      List<Value> removed = without(old.orElseThrow(), now.orElseThrow());
      List<Value> added = without(now.orElseThrow(), old.orElseThrow());
      if (!removed.isEmpty()) {
        place.note("enum", "removed " + shown(removed, place), ofInput);
      }
      if (!added.isEmpty()) {
        place.note("enum", "added " + shown(added, place), false);
      }
    } else if (isListed) {
      boolean narrows = old.map(all -> !without(all, now.orElseThrow()).isEmpty()).orElse(true);
      List<Value> values = List.copyOf(now.orElseThrow().values());
      place.note("enum", "now only " + shown(values, place), ofInput && narrows);
    } else {
      place.note(
          "enum", "no longer only " + shown(List.copyOf(old.orElseThrow().values()), place), false);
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

  private static List<Value> without(Map<String, Value> values, Map<String, Value> others) {
    Map<String, Value> left = new LinkedHashMap<>(values);
    left.keySet().removeIf(others::containsKey);
    return new ArrayList<>(left.values());
  }

  private static String shown(List<Value> values, Changes.Place place) {
    return values.stream().limit(MAX_SHOWN).map(place::shown).collect(Collectors.joining(", "))
        + (values.size() > MAX_SHOWN ? " and " + (values.size() - MAX_SHOWN) + " more" : "");
  }
}

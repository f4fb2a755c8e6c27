package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds out which old alternative of one type has become which new one. */
final class Pairing {
  record Pair(Schema before, Schema after) {}

  private final List<Pair> pairs = new ArrayList<>();
  private final boolean exclusive;
  private List<Schema> removed;
  private List<Schema> added;

  Pairing(List<Schema> before, List<Schema> after) {
    removed = before;
    added = after;
    boolean single = before.size() == 1 && after.size() == 1;
    Optional<String> tag = single ? Optional.empty() : tagOf(before, after);
    exclusive = single || tag.isPresent();
    if (tag.isPresent()) {
      pairBy(schema -> schema.constantOf(tag.get()));
      return;
    }
    if (!single) {
      pairBy(Schema::keywords);
      pairBy(Schema::values);
      pairBy(schema -> schema.get("title"));
    }
    if (removed.size() == 1 && added.size() == 1) {
      pairBy(any -> Value.table());
    }
  }

  /** The alternatives by the kind of value that they take, with integers among the numbers. */
  static Map<String, List<Schema>> byType(List<Schema> alternatives) {
    Map<String, List<Schema>> groups = new LinkedHashMap<>();
    for (Schema each : alternatives) {
      for (String type : each.types()) {
        groups
            .computeIfAbsent(type.equals("integer") ? "number" : type, any -> new ArrayList<>())
            .add(each.only(type));
      }
    }
    return groups;
  }

  List<Pair> pairs() {
    return pairs;
  }

  List<Schema> removed() {
    return removed;
  }

  List<Schema> added() {
    return added;
  }

  /** Whether no value fits two alternatives, so that what one refuses, no other takes. */
  boolean isExclusive() {
    return exclusive;
  }

  private void pairBy(Function<Schema, Value> key) {
    Function<Schema, String> identity = key.andThen(Canonical::of);
    Map<String, Schema> candidates = new HashMap<>();
    added.forEach(each -> candidates.putIfAbsent(identity.apply(each), each));
    candidates.remove(Canonical.of(Value.ABSENT));
    Set<String> taken = new HashSet<>();
    List<Schema> left = new ArrayList<>();
    for (Schema old : removed) {
      String wanted = identity.apply(old);
      if (candidates.containsKey(wanted)) {
        taken.add(wanted);
        pairs.add(new Pair(old, candidates.get(wanted)));
      } else {
        left.add(old);
      }
    }
    removed = left;
    added = added.stream().filter(each -> !taken.contains(identity.apply(each))).toList();
  }

  /** The property whose one value tells the alternatives apart, on both sides. */
  private static Optional<String> tagOf(List<Schema> before, List<Schema> after) {
    return before.get(0).get("properties").members().keySet().stream()
        .filter(name -> tellsApart(name, before) && tellsApart(name, after))
        .findFirst();
  }

  private static boolean tellsApart(String name, List<Schema> alternatives) {
    Set<Value> seen = new HashSet<>(Set.of(Value.ABSENT));
    return alternatives.stream().allMatch(each -> seen.add(each.constantOf(name)));
  }
}

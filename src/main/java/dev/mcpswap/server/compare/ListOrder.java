package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Finds out whether two runs give the items of a list in another order. */
final class ListOrder {
  private ListOrder() {}

  /** A sort that puts both into the same order if they differ only so; else no change. */
  static UnaryOperator<List<Value>> steadying(List<Value> first, List<Value> second) {
    // An item may have a fresh id besides, which says nothing of its place.
    Set<String> fresh = new HashSet<>(first.isEmpty() ? Set.of() : first.get(0).members().keySet());
    fresh.removeIf(key -> haveTheSame(first, second, item -> Canonical.of(item.get(key))));
    Function<Value, String> identity =
        item -> {
          Value steady = item;
          for (String key : fresh) {
            steady = item instanceof Value.Table ? steady.with(key, Value.ABSENT) : steady;
          }
          return Canonical.of(steady);
        };
    boolean isShuffled =
        haveTheSame(first, second, identity)
            && !first.stream()
                .map(identity)
                .toList()
                .equals(second.stream().map(identity).toList());
    return items ->
        !isShuffled
            ? items
            : items.stream()
                .map(item -> Map.entry(identity.apply(item), item))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
  }

  private static boolean haveTheSame(
      List<Value> one, List<Value> other, Function<Value, String> part) {
    return one.stream()
        .map(part)
        .sorted()
        .toList()
        .equals(other.stream().map(part).sorted().toList());
  }
}

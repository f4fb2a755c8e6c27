package dev.mcpswap.splice.toml;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A change to a TOML document, broken down into what to replace, remove and add. */
record TomlChanges(Map<KeyPath, Value> replaced, List<KeyPath> removed, Map<KeyPath, Value> added) {
  /** What it takes to get from {@code root} to the same with {@code value} at {@code path}. */
  static TomlChanges of(Value root, KeyPath path, Value value, Predicate<KeyPath> isWrittenOut) {
    TomlChanges changes =
        new TomlChanges(new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
    KeyPath top = path.prefix(1);
    changes.compare(top, root.at(top), root.with(path, value).at(top), path, isWrittenOut);
    return changes;
  }

  boolean removes(KeyPath path) {
    return removed.stream().anyMatch(path::startsWith);
  }

  private void compare(
      KeyPath path, Value old, Value value, KeyPath target, Predicate<KeyPath> isWrittenOut) {
    if (old.equals(value)) {
      return;
    }
    if (old instanceof Value.Table && value instanceof Value.Table) {
      // A table that only its members imply would vanish with the last of them.
      if (!value.members().isEmpty() || !path.startsWith(target) || isWrittenOut.test(path)) {
        Set<String> keys = new LinkedHashSet<>(value.members().keySet());
        keys.addAll(old.members().keySet());
        keys.forEach(k -> compare(path.child(k), old.get(k), value.get(k), target, isWrittenOut));
        return;
      }
    } else if (old.isPresent() && value.isPresent() && !(old instanceof Value.Table)) {
      replaced.put(path, value);
      return;
    }
    if (old.isPresent()) {
      removed.add(path);
    }
    if (value.isPresent()) {
      added.put(path, value);
    }
  }
}

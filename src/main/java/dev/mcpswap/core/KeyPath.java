package dev.mcpswap.core;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that lead from a document's root to a value. A dot inside a key never nests. */
public record KeyPath(List<String> keys) {
  public static final KeyPath ROOT = new KeyPath(List.of());

  public KeyPath {
    keys = List.copyOf(keys);
  }

  public static KeyPath of(String... keys) {
    return new KeyPath(List.of(keys));
  }

  public KeyPath child(String key) {
    return resolve(of(key));
  }

  public KeyPath resolve(KeyPath below) {
    List<String> all = new ArrayList<>(keys);
    all.addAll(below.keys);
    return new KeyPath(all);
  }

  /** The first {@code length} keys. */
  public KeyPath prefix(int length) {
    return new KeyPath(keys.subList(0, length));
  }

  /** What is left after the first {@code length} keys. */
  public KeyPath after(int length) {
    return new KeyPath(keys.subList(length, size()));
  }

  public KeyPath parent() {
    return prefix(size() - 1);
  }

  public String last() {
    return keys.get(size() - 1);
  }

  public int size() {
    return keys.size();
  }

  public boolean startsWith(KeyPath other) {
    return size() >= other.size() && keys.subList(0, other.size()).equals(other.keys);
  }

  // Written out where every run needs it: a record's own equals costs tens of milliseconds on first
  // use.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyPath path && keys.equals(path.keys);
  }

  @Override
  public int hashCode() {
    return keys.hashCode();
  }

  @Override
  public String toString() {
    List<String> shown = new ArrayList<>();
    for (String key : keys) {
      shown.add(Regex.matches(key, "[\\w$-]+") ? key : '"' + key + '"');
    }
    return String.join(".", shown);
  }
}

package dev.mcpswap.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A parsed JSON or TOML value. Equality is by meaning: the order of keys does not count.
 *
 * <p>Looking up what is not there gives {@link #ABSENT}, so lookups chain without checks, and
 * storing {@code ABSENT} removes.
 */
public sealed interface Value permits Absent, Value.Text, Value.Literal, Value.Array, Value.Table {
  @SuppressWarnings("ClassInitializationDeadlock") // See Absent.
  Value ABSENT = Absent.INSTANCE;

  /**
   * A string.
   *
   * @param inert whether its opening braces are spelled as escapes in JSON, which hides them from a
   *     program that substitutes in the raw text; no part of equality
   */
  record Text(String text, boolean inert) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }
  }

  /** A number, a boolean or null, as JSON spells it. */
  record Literal(String spelling) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Literal that && spelling.equals(that.spelling);
    }

    @Override
    public int hashCode() {
      return spelling.hashCode();
    }
  }

  /** An array. */
  record Array(List<Value> items) implements Value {
    public Array {
      items = List.copyOf(items);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Array that && items.equals(that.items);
    }

    @Override
    public int hashCode() {
      return items.hashCode();
    }
  }

  /** A JSON object or a TOML table, in the order of its keys. */
  record Table(Map<String, Value> members) implements Value {
    public Table {
      members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Table that && members.equals(that.members);
    }

    @Override
    public int hashCode() {
      return members.hashCode();
    }
  }

  static Text of(String text) {
    return new Text(text, false);
  }

  static Value of(boolean flag) {
    return new Literal(String.valueOf(flag));
  }

  static Value of(long number) {
    return new Literal(String.valueOf(number));
  }

  /** The text of {@code shown}, or JSON's null. */
  static Value textOrNull(@Nullable Object shown) {
    return shown == null ? new Literal("null") : of(shown.toString());
  }

  static Value array(Collection<? extends Value> items) {
    return new Array(List.copyOf(items));
  }

  static Value strings(Collection<String> texts) {
    return array(texts.stream().map(Value::of).toList());
  }

  static Value table() {
    return new Table(Map.of());
  }

  default boolean isPresent() {
    return !(this instanceof Absent);
  }

  default boolean is(boolean flag) {
    return equals(of(flag));
  }

  /** An array's items; none for anything else. */
  default List<Value> items() {
    return List.of();
  }

  /** A table's members; none for anything else. */
  default Map<String, Value> members() {
    return Map.of();
  }

  default Optional<String> string() {
    return this instanceof Text text ? Optional.of(text.text()) : Optional.empty();
  }

  /** A whole number that is not negative. */
  default Optional<Long> whole() {
    return this instanceof Literal number && Regex.matches(number.spelling(), "\\d{1,18}")
        ? Optional.of(Long.parseLong(number.spelling()))
        : Optional.empty();
  }

  /** The strings among an array's items. */
  default List<String> stringItems() {
    List<String> strings = new ArrayList<>();
    for (Value item : items()) {
      if (item instanceof Text text) {
        strings.add(text.text());
      }
    }
    return strings;
  }

  default Value or(Value fallback) {
    return isPresent() ? this : fallback;
  }

  default Value get(String key) {
    return members().getOrDefault(key, ABSENT);
  }

  default Value at(KeyPath path) {
    Value value = this;
    for (String key : path.keys()) {
      value = value.get(key);
    }
    return value;
  }

  /** This table with one member set or removed. */
  default Value with(String key, Value member) {
    if (!member.isPresent() && !get(key).isPresent()) {
      return this;
    }
    Map<String, Value> changed = new LinkedHashMap<>(members());
    if (member.isPresent()) {
      changed.put(key, member);
    } else {
      changed.remove(key);
    }
    return new Table(changed);
  }

  default Value with(String key, String text) {
    return with(key, of(text));
  }

  /** This table with a nested value set or removed; setting creates the tables on the way. */
  default Value with(KeyPath path, Value value) {
    if (path.size() == 0) {
      return value;
    }
    String first = path.keys().get(0);
    return with(first, get(first).with(path.after(1), value));
  }

  /** This value under {@code higher}: tables merge key by key, anything else is replaced. */
  default Value mergedWith(Value higher) {
    if (!(this instanceof Table && higher instanceof Table)) {
      return higher.or(this);
    }
    Map<String, Value> merged = new LinkedHashMap<>(members());
    higher.members().forEach((key, value) -> merged.put(key, get(key).mergedWith(value)));
    return new Table(merged);
  }
}

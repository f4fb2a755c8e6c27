package dev.mcpswap.config.ledger;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** The fields of an entry that a swap answers for, as paths below the entry. */
public record OwnedFields(List<KeyPath> paths) {
  public OwnedFields {
    paths = List.copyOf(new LinkedHashSet<>(paths));
  }

  public OwnedFields and(OwnedFields more) {
    List<KeyPath> all = new ArrayList<>(paths);
    all.addAll(more.paths);
    return new OwnedFields(all);
  }

  /** Just these fields of {@code entry}; absent if the entry is. */
  public Value of(Value entry) {
    Value fields = Value.table();
    for (KeyPath path : paths) {
      fields = fields.with(path, entry.at(path));
    }
    return entry.isPresent() ? fields : entry;
  }

  /**
   * Whether two entries agree on these fields, leaving aside what is only a default spelled out.
   */
  public boolean agree(Value one, Value other) {
    return paths.stream().allMatch(path -> meaning(path, one).equals(meaning(path, other)));
  }

  /** {@code entry} with the fields of {@code before}. A default that an agent spelled out stays. */
  Value restore(Value entry, Value before, Value ours) {
    Value restored = entry.or(Value.table());
    for (KeyPath path : paths) {
      boolean untouched =
          before.at(path).equals(ours.at(path))
              && unlessDefault(path, entry).equals(unlessDefault(path, before));
      if (!untouched) {
        restored = restored.with(path, before.at(path));
      }
    }
    return restored;
  }

  static boolean addsTo(Value known, Value value) {
    return value instanceof Value.Table
        ? value.members().keySet().stream().anyMatch(key -> addsTo(known.get(key), value.get(key)))
        : !isBlank(value) && !value.equals(known);
  }

  /** When goose saves, it writes each setting that an entry lacks as one of these. */
  private static boolean isBlank(Value value) {
    return List.of(Value.ABSENT, Value.of(""), Value.strings(List.of()), Value.textOrNull(null))
        .contains(value);
  }

  /**
   * The field without what an agent adds by itself. Besides defaults, goose gives a URL empty
   * headers, and cline notes why it could not connect.
   */
  static Value meaning(KeyPath path, Value entry) {
    Value value = unlessDefault(path, entry);
    if (!path.equals(KeyPath.of("headers")) && !path.equals(KeyPath.of("oauth"))) {
      return value;
    }
    Value rest = path.last().equals("oauth") ? value.with("lastError", Value.ABSENT) : value;
    return rest.equals(Value.table()) ? Value.ABSENT : rest;
  }

  /** The field, unless it is one of the defaults that agents add and drop when they save. */
  private static Value unlessDefault(KeyPath path, Value entry) {
    Value value = entry.at(path);
    boolean isDefault =
        path.size() == 1
            && switch (path.last()) {
              case "args" -> value instanceof Value.Array && value.items().isEmpty();
              case "type" -> value.equals(Value.of("stdio")) || value.equals(Value.of("local"));
              case "enabled" -> value.is(true);
              case "tools" -> value.stringItems().equals(List.of("*"));
              default -> false;
            };
    return isDefault ? Value.ABSENT : value;
  }
}

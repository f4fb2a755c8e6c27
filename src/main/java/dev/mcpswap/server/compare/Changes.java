package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.splice.json.Json;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The differences in one tool, prompt or resource, as lines that are safe to show. */
final class Changes {
  private final KnownSecrets secrets;
  private final Map<String, Set<String>> byPlace = new TreeMap<>();
  private final Map<Value, String> shown = new HashMap<>();
  private boolean breaking;

  Changes(KnownSecrets secrets) {
    this.secrets = secrets;
  }

  /** A part of the item, such as "input a.b", about which things are noted. */
  final class Place {
    private final String name;
    private final String order;
    private final boolean certain;

    private Place(String name, String order, boolean certain) {
      this.name = name;
      this.order = order;
      this.certain = certain;
    }

    /** Notes a change in words. The server's own go through {@link #shown}. */
    void note(String keyword, String change, boolean breaks) {
      breaking |= breaks && certain;
      String subject = secrets.scrubAnswer((name + " " + keyword).strip());
      byPlace
          .computeIfAbsent(order, any -> new LinkedHashSet<>())
          .add(subject + ": " + change + (breaks && certain ? Difference.BREAKING : ""));
    }

    /** Notes the two values, if they differ. */
    void compare(String keyword, Value was, Value is, boolean breaks) {
      if (Canonical.same(was, is)) {
        return;
      }
      String before = was.string().orElse("");
      String after = is.string().orElse("");
      String change =
          WordDiff.suits(before, after)
              ? WordDiff.between(secrets.scrubAnswer(before), secrets.scrubAnswer(after))
              : shown(was) + " -> " + shown(is);
      note(keyword, change, breaks);
    }

    String shown(Value value) {
      // Scrubbing is most of the work, and the same few values come up again and again.
      return value.isPresent()
          ? shown.computeIfAbsent(value, any -> Json.compact(secrets.scrubAnswer(value)))
          : "(none)";
    }
  }

  Place at(String name) {
    return at(name, name, true);
  }

  /**
   * A place within a schema.
   *
   * @param order what its lines are sorted by
   * @param certain false where the rest of the schema may allow what this part refuses
   */
  Place at(String name, String order, boolean certain) {
    return new Place(name, order, certain);
  }

  List<String> lines() {
    return byPlace.values().stream().flatMap(Set::stream).toList();
  }

  boolean breaking() {
    return breaking;
  }
}

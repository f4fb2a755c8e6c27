package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import dev.mcpswap.server.schema.SchemaReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks two versions of a JSON Schema side by side.
 *
 * <p>An input breaks where a value that was valid can now be refused, and an output where what it
 * promised is gone or a value can come that was not valid. What is not sure to do either is only
 * noted. A part that several references lead to is compared once, at the shortest path, which also
 * ends any loop.
 */
final class SchemaComparison {
  /** These have a comparison of their own, and all others go by {@link Limits}. */
  private static final Set<String> STRUCTURE =
      Set.of(
          "type enum const properties required additionalProperties items additionalItems prefixItems"
              .split(" "));

  /** A value by its place in its document. Comparing whole values would read them again. */
  private record Part(Value value) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Part that && value == that.value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }

  private final String label;
  private final boolean isInput;
  private final Changes findings;
  private final SchemaReader old;
  private final SchemaReader now;
  private final Queue<Step> steps = new ArrayDeque<>();
  private final Set<List<Object>> done = new HashSet<>();

  private SchemaComparison(
      String label, boolean isInput, Value before, Value after, Changes findings) {
    this.label = label;
    this.isInput = isInput;
    this.findings = findings;
    this.old = new SchemaReader(before);
    this.now = new SchemaReader(after);
  }

  static void ofInputs(String label, Value before, Value after, Changes findings) {
    new SchemaComparison(label, true, before, after, findings).run(before, after);
  }

  static void ofOutputs(Value before, Value after, Changes findings) {
    new SchemaComparison("output", false, before, after, findings).run(before, after);
  }

  static Set<String> keys(Value one, Value other) {
    Set<String> keys = new TreeSet<>(one.members().keySet());
    keys.addAll(other.members().keySet());
    return keys;
  }

  private void run(Value before, Value after) {
    Step root = new Step("", before, after, true);
    steps.add(root);
    while (!steps.isEmpty()) {
      compare(steps.remove());
    }
    // Keywords such as `not` are compared as they are written, and may refer to these.
    for (String key : List.of("$defs", "definitions")) {
      for (String name : keys(before.get(key), after.get(key))) {
        Value was = before.get(key).get(name);
        Value is = after.get(key).get(name);
        if (was.isPresent() && is.isPresent() && !(old.hasFollowed(was) && now.hasFollowed(is))) {
          place(root).compare(key + "." + name, was, is, false);
        }
      }
    }
  }

  private void compare(Step step) {
    boolean isSchema = step.before().isPresent() || step.after().isPresent();
    if (!isSchema
        || !done.add(List.of(new Part(step.before()), new Part(step.after()), step.certain()))) {
      return;
    }
    List<Schema> was = old.alternatives(step.before());
    List<Schema> is = now.alternatives(step.after());
    if (was.isEmpty() != is.isEmpty()) {
      place(step)
          .note("", is.isEmpty() ? "no longer allowed" : "now allowed", is.isEmpty() || !isInput);
      return;
    }
    boolean partlyRead = Stream.concat(was.stream(), is.stream()).anyMatch(Schema::isPartlyRead);
    Step read = step.doubted(partlyRead);
    compareTypes(read, was, is);
    if (was.size() == 1 && is.size() == 1) {
      compareKeywords(read, was.get(0), is.get(0), true);
      return;
    }
    Map<String, List<Schema>> after = Pairing.byType(is);
    for (Map.Entry<String, List<Schema>> before : Pairing.byType(was).entrySet()) {
      if (after.containsKey(before.getKey())) {
        compareChoices(read, before.getValue(), after.get(before.getKey()));
      }
    }
  }

  private void compareTypes(Step step, List<Schema> was, List<Schema> is) {
    Set<String> before = typesOf(was);
    Set<String> after = typesOf(is);
    boolean breaks =
        isInput
            // The arguments as a whole are an object, whatever their schema says.
            ? !step.path().isEmpty()
                && before.stream().anyMatch(type -> !Schema.covers(after, type))
            : after.stream().anyMatch(type -> !Schema.covers(before, type));
    place(step).compare("type", written(was, before), written(is, after), breaks);
  }

  private static Set<String> typesOf(List<Schema> alternatives) {
    Set<String> types = new LinkedHashSet<>();
    alternatives.forEach(each -> types.addAll(each.types()));
    return types;
  }

  private static Value written(List<Schema> alternatives, Set<String> types) {
    if (alternatives.size() == 1) {
      return alternatives.get(0).get("type");
    }
    return types.size() == 1 ? Value.of(types.iterator().next()) : Value.strings(types);
  }

  /** Compares the alternatives of one type. */
  private void compareChoices(Step step, List<Schema> before, List<Schema> after) {
    boolean listed = AllowedValues.areListed(before) || AllowedValues.areListed(after);
    AllowedValues.compare(before, after, place(step), isInput);
    Pairing pairing = new Pairing(before, after);
    Step paired = step.doubted(!pairing.isExclusive());
    pairing.pairs().forEach(pair -> compareKeywords(paired, pair.before(), pair.after(), !listed));
    if (!listed) {
      Changes.Place place = place(paired);
      for (Schema each : pairing.removed()) {
        place.note("alternative", "removed " + place.shown(each.keywords()), isInput);
      }
      for (Schema each : pairing.added()) {
        place.note("alternative", "added " + place.shown(each.keywords()), !isInput);
      }
    }
  }

  /**
   * Compares all but the type.
   *
   * @param withValues false if those of all alternatives have been compared together
   */
  private void compareKeywords(Step step, Schema was, Schema is, boolean withValues) {
    Changes.Place place = place(step);
    Set<String> keywords = keys(was.keywords(), is.keywords());
    List<Object> constraints = new ArrayList<>(List.of(step.certain()));
    for (String keyword : keywords) {
      if (Schema.isAnnotation(keyword)) {
        place.compare(keyword, was.get(keyword), is.get(keyword), false);
      } else {
        constraints.addAll(List.of(keyword, new Part(was.get(keyword)), new Part(is.get(keyword))));
      }
    }
    if (!done.add(constraints)) {
      return;
    }
    if (withValues) {
      AllowedValues.compare(List.of(was), List.of(is), place, isInput);
    }
    // An output may be more just where the way back would narrow it.
    Limits limits = isInput ? new Limits(was, is) : new Limits(is, was);
    for (String keyword : keywords) {
      if (!Schema.isAnnotation(keyword)
          && !STRUCTURE.contains(keyword)
          && !Canonical.same(was.get(keyword), is.get(keyword))) {
        place.compare(keyword, was.get(keyword), is.get(keyword), limits.narrows(keyword));
      }
    }
    MemberComparison members = new MemberComparison(isInput, this::place, steps, old, now);
    members.compareProperties(step.doubted(!was.types().contains("object")), was, is);
    members.compareItems(step.doubted(!was.types().contains("array")), was, is);
  }

  private Changes.Place place(Step step) {
    String name = label + " " + step.path();
    return findings.at(step.path().isEmpty() ? name + "schema" : name, name, step.certain());
  }
}

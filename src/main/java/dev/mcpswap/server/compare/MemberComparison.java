package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import dev.mcpswap.server.schema.SchemaReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

/**
 * Notes which properties of an object have come or gone, and adds to {@code steps} the properties
 * and items that both versions have.
 */
record MemberComparison(
    boolean isInput,
    Function<Step, Changes.Place> places,
    Queue<Step> steps,
    SchemaReader old,
    SchemaReader now) {
  /** Each is tried for each property that is gone. */
  private static final int MAX_SUCCESSORS = 20;

  void compareProperties(Step step, Schema was, Schema is) {
    Set<String> wasRequired = new HashSet<>(was.get("required").stringItems());
    Set<String> isRequired = new HashSet<>(is.get("required").stringItems());
    Set<String> names = SchemaComparison.keys(was.get("properties"), is.get("properties"));
    names.addAll(wasRequired);
    names.addAll(isRequired);
    boolean byPattern = is.get("patternProperties").isPresent();
    Value others = is.get("additionalProperties").or(is.get("unevaluatedProperties"));
    List<String> added =
        is.get("properties").members().keySet().stream()
            .filter(name -> !was.get("properties").get(name).isPresent())
            .limit(MAX_SUCCESSORS)
            .toList();
    for (String name : names) {
      Step property =
          step.into("." + name, was.get("properties").get(name), is.get("properties").get(name));
      Changes.Place place = places.apply(property);
      boolean required = isRequired.contains(name);
      boolean newlyRequired = required && !wasRequired.contains(name);
      if (property.after().isPresent() && !property.before().isPresent()) {
        place.note(
            "",
            required ? "added, required" : "added, optional",
            isInput ? newlyRequired : isClosed(was));
      } else if (property.before().isPresent() && !property.after().isPresent()) {
        // A caller goes on sending the old name, which an open schema takes and the server ignores.
        Optional<String> successor = isInput ? successorOf(name, was, is, added) : Optional.empty();
        place.note(
            "",
            "removed"
                + successor
                    .map(next -> ", and " + place.shown(Value.of(next)) + " seems to replace it")
                    .orElse(""),
            !isInput || isClosed(is) || successor.isPresent());
        if (isInput && !others.members().isEmpty()) {
          steps.add(step.into("." + name, property.before(), others).doubted(byPattern));
        }
      } else {
        if (required != wasRequired.contains(name)) {
          place.note("", required ? "now required" : "now optional", isInput == required);
        }
        steps.add(property);
      }
    }
    compareOtherProperties(step, was, is);
  }

  private static boolean isClosed(Schema object) {
    return object.get("additionalProperties").or(object.get("unevaluatedProperties")).is(false)
        && !object.get("patternProperties").isPresent();
  }

  /** A new property that takes the same types as the one that is gone. */
  private Optional<String> successorOf(String gone, Schema was, Schema is, List<String> added) {
    Set<String> types = typesOf(old, was.get("properties").get(gone));
    return added.stream()
        .filter(name -> typesOf(now, is.get("properties").get(name)).equals(types))
        .findFirst();
  }

  /** Whether it may be null, or has to be whole, often changes along with its name. */
  private static Set<String> typesOf(SchemaReader reader, Value property) {
    Set<String> types = new HashSet<>(Pairing.byType(reader.alternatives(property)).keySet());
    types.remove("null");
    return types;
  }

  private void compareOtherProperties(Step step, Schema was, Schema is) {
    Value before = was.get("additionalProperties");
    Value after = is.get("additionalProperties");
    if (before.is(false) != after.is(false)) {
      boolean wasOpen = !before.or(was.get("unevaluatedProperties")).is(false);
      boolean isOpen = !after.or(is.get("unevaluatedProperties")).is(false);
      boolean breaks = isInput ? wasOpen && after.is(false) : isOpen && before.is(false);
      places.apply(step).compare("additionalProperties", before, after, breaks);
    } else {
      steps.add(step.into(".*", before, after));
    }
  }

  void compareItems(Step step, Schema was, Schema is) {
    List<Value> before = was.firstItems();
    List<Value> after = is.firstItems();
    Value restBefore = was.otherItems();
    Value restAfter = is.otherItems();
    for (int at = 0; at < Math.max(before.size(), after.size()); at++) {
      Value one = at < before.size() ? before.get(at) : restBefore;
      Value other = at < after.size() ? after.get(at) : restAfter;
      steps.add(step.into("[" + at + "]", one, other).doubted(at >= before.size()));
    }
    steps.add(step.into("[]", restBefore, restAfter));
  }
}

package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

/**
 * Notes which properties of an object have come or gone, and adds to {@code steps} the properties
 * and items that both versions have.
 */
record MemberComparison(boolean isInput, Function<Step, Changes.Place> places, Queue<Step> steps) {
  void compareProperties(Step step, Schema was, Schema is) {
    Set<String> wasRequired = new HashSet<>(was.get("required").stringItems());
    Set<String> isRequired = new HashSet<>(is.get("required").stringItems());
    Set<String> names = SchemaComparison.keys(was.get("properties"), is.get("properties"));
    names.addAll(wasRequired);
    names.addAll(isRequired);
    boolean byPattern = is.get("patternProperties").isPresent();
    Value others = is.get("additionalProperties").or(is.get("unevaluatedProperties"));
    for (String name : names) {
      Step property =
          step.into("." + name, was.get("properties").get(name), is.get("properties").get(name));
      Changes.Place place = places.apply(property);
      boolean required = isRequired.contains(name);
      boolean newlyRequired = required && !wasRequired.contains(name);
      if (property.after().isPresent() && !property.before().isPresent()) {
        place.note("", required ? "added, required" : "added, optional", isInput && newlyRequired);
      } else if (property.before().isPresent() && !property.after().isPresent()) {
        place.note("", "removed", !isInput || (others.is(false) && !byPattern));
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

  private void compareOtherProperties(Step step, Schema was, Schema is) {
    Value before = was.get("additionalProperties");
    Value after = is.get("additionalProperties");
    if (before.is(false) != after.is(false)) {
      boolean wasOpen = !before.or(was.get("unevaluatedProperties")).is(false);
      boolean breaks = isInput && wasOpen && after.is(false);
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
      Value old = at < before.size() ? before.get(at) : restBefore;
      Value now = at < after.size() ? after.get(at) : restAfter;
      steps.add(step.into("[" + at + "]", old, now).doubted(at >= before.size()));
    }
    steps.add(step.into("[]", restBefore, restAfter));
  }
}

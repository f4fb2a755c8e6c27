package dev.mcpswap.command.observe;

import dev.mcpswap.command.observe.Change.Kind;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.server.compare.Canonical;
import dev.mcpswap.server.compare.WordDiff;
import dev.mcpswap.server.schema.SchemaReader;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How one tool's definition has changed on its way to the model. It compares spellings, since that
 * is what a model reads.
 */
final class ToolChanges {
  private static final String SCHEMAS_BY_NAME = "(patternP|p)roperties|\\$defs|definitions";
  private static final String SCHEMAS =
      "items|prefixItems|additionalProperties|not|(any|one|all)Of|if|then|else";

  private final SchemaReader reader;
  private final List<Change> changes = new ArrayList<>();

  private ToolChanges(Value schema) {
    this.reader = new SchemaReader(schema);
  }

  static List<Change> between(ModelTool declared, ModelTool arrived, String prefix) {
    ToolChanges found = new ToolChanges(declared.schema());
    String tool = declared.name();
    if (!arrived.fullName().equals(prefix + tool)) {
      found.note(Kind.RENAMED, tool, "renamed", arrived.fullName());
    }
    found.description(tool, declared.description().strip(), arrived.description().strip());
    if (declared.schema().isPresent() && !arrived.schema().isPresent()) {
      found.note(Kind.REMOVED, tool, "input schema removed");
    } else {
      found.schema(tool, declared.schema(), arrived.schema());
    }
    return found.changes;
  }

  private void description(String place, String was, String is) {
    int kept = Arrays.mismatch(was.toCharArray(), is.toCharArray());
    if (kept < 0) {
      return;
    }
    if (is.isEmpty()) {
      note(Kind.REMOVED, place, "description removed");
    } else if (is.contains(was)) {
      note(
          Kind.ADDED,
          place,
          "text added to the description",
          Json.compact(Value.of(is.replace(was, "").strip())));
    } else if (is.length() < was.length() && kept > is.length() / 2) {
      note(
          Kind.CUT,
          place,
          "description cut after " + Change.count(kept) + " characters",
          "it has " + Change.count(was.length()));
    } else {
      note(Kind.CHANGED, place, "description changed", WordDiff.between(was, is));
    }
  }

  private void schema(String place, Value declared, Value is) {
    Value was = declared;
    Value target = reader.targetOf(declared);
    if (target.isPresent() && !is.get("$ref").isPresent()) {
      note(Kind.CHANGED, place, "$ref resolved");
      was = target.mergedWith(declared.with("$ref", Value.ABSENT));
    }
    for (String keyword : keysOf(was, is)) {
      keyword(place, keyword, was.get(keyword), is.get(keyword));
    }
  }

  private void keyword(String place, String keyword, Value was, Value is) {
    if (Canonical.same(was, is)
        || (Regex.matches(keyword, "properties|required") && isEmpty(was) && isEmpty(is))) {
      return;
    }
    boolean both = was.isPresent() && is.isPresent();
    if (keyword.equals("description")) {
      description(place, was.string().orElse("").strip(), is.string().orElse("").strip());
    } else if (keyword.equals("properties") || (both && Regex.matches(keyword, SCHEMAS_BY_NAME))) {
      members(place, keyword, was, is);
    } else if (Regex.matches(keyword, SCHEMAS)
        && was instanceof Value.Table
        && is instanceof Value.Table) {
      schema(place + (keyword.equals("items") ? "[]" : "." + keyword), was, is);
    } else if (Regex.matches(keyword, SCHEMAS)
        && !was.items().isEmpty()
        && was.items().size() == is.items().size()) {
      for (int i = 0; i < was.items().size(); i++) {
        schema(place, was.items().get(i), is.items().get(i));
      }
    } else {
      presence(place, keyword, was, is);
    }
  }

  private void members(String place, String keyword, Value was, Value is) {
    boolean inputs = keyword.equals("properties");
    for (String name : keysOf(was, is)) {
      if (was.get(name) instanceof Value.Table && is.get(name) instanceof Value.Table) {
        schema(place + "." + (inputs ? "" : keyword + ".") + name, was.get(name), is.get(name));
      } else if (!was.get(name).equals(is.get(name))) {
        presence(place, (inputs ? "input " : keyword + ".") + name, was.get(name), is.get(name));
      }
    }
  }

  private void presence(String place, String what, Value was, Value is) {
    if (!is.isPresent()) {
      note(Kind.REMOVED, place, what + " removed", Json.compact(was));
    } else if (!was.isPresent()) {
      note(Kind.ADDED, place, what + " added", Json.compact(is));
    } else {
      note(Kind.CHANGED, place, what + " changed", Json.compact(was) + " -> " + Json.compact(is));
    }
  }

  private void note(Kind kind, String place, String text, String... details) {
    changes.add(Change.of(kind, place, text, details));
  }

  private static boolean isEmpty(Value value) {
    return value.items().isEmpty() && value.members().isEmpty();
  }

  private static Set<String> keysOf(Value one, Value other) {
    Set<String> keys = new LinkedHashSet<>(one.members().keySet());
    keys.addAll(other.members().keySet());
    return keys;
  }
}

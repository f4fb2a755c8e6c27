package dev.mcpswap.server.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of one JSON Schema as plain alternatives: local {@code $ref}s are followed,
 * {@code allOf} is merged, and {@code anyOf} and {@code oneOf} are taken apart. What cannot be read
 * so, such as a reference to another document, stays among the keywords as it is written.
 */
public final class SchemaReader {
  // References can form loops, and a few nested choices can stand for millions of alternatives.
  private static final int MAX_DEPTH = 32;
  private static final int MAX_COMBINATIONS = 256;
  private static final int MAX_REFERENCES = 4096;

  private final Value root;
  private final Set<Value> followed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Value> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private int references;
  private @Nullable IdentityHashMap<Value, Value> nested;

  public SchemaReader(Value root) {
    this.root = root;
  }

  /** A value is valid under {@code part} if it is under one of these. An absent part takes all. */
  public List<Schema> alternatives(Value part) {
    references = 0;
    return read(part);
  }

  /** Whether a reference has led to this very part of the schema. */
  public boolean hasFollowed(Value part) {
    return followed.contains(part);
  }

  /** The references that lead to nothing in this schema. No agent fetches another document. */
  public Set<String> danglingReferences() {
    Set<String> targets = new LinkedHashSet<>();
    Set<String> names = new HashSet<>();
    Deque<Value> parts = new ArrayDeque<>(List.of(root));
    while (!parts.isEmpty()) {
      Value part = parts.pop();
      part.get("$ref").string().ifPresent(targets::add);
      part.get("$id").string().ifPresent(names::add);
      part.get("$anchor").string().ifPresent(anchor -> names.add("#" + anchor));
      parts.addAll(part.items());
      part.members()
          .forEach(
              (key, member) -> {
                if (Regex.matches(key, "(patternP|p)roperties|\\$defs|definitions")) {
                  parts.addAll(member.members().values());
                } else if (!Regex.matches(key, "const|default|enum|examples?")) {
                  parts.add(member);
                }
              });
    }
    targets.removeIf(
        target ->
            resolve(target, root).isPresent()
                || names.contains(target)
                || names.stream()
                    .anyMatch(
                        name ->
                            !target.startsWith("#")
                                && name.endsWith(Regex.replaceFirst(target, "#.*", ""))));
    return targets;
  }

  private List<Schema> read(Value part) {
    // The second is how zod 3 writes `undefined` among the alternatives of an optional value.
    if (part.is(false) || part.get("not").equals(Value.table())) {
      return List.of();
    }
    if (!(part instanceof Value.Table)) {
      return List.of(new Schema(Value.table()));
    }
    if (open.size() > MAX_DEPTH || !open.add(part)) {
      return List.of(new Schema(Value.table().with("allOf", Value.array(List.of(part)))));
    }
    Value own = withNullAsType(part).with("$defs", Value.ABSENT).with("definitions", Value.ABSENT);
    List<List<Schema>> conditions = new ArrayList<>();
    Value target = targetOf(part);
    if (target.isPresent() && references++ < MAX_REFERENCES) {
      followed.add(target);
      conditions.add(read(target));
      own = own.with("$ref", Value.ABSENT);
    }
    part.get("allOf").items().forEach(each -> conditions.add(read(each)));
    own = own.with("allOf", Value.ABSENT);
    for (String choice : List.of("anyOf", "oneOf")) {
      if (part.get(choice) instanceof Value.Array branches) {
        List<Schema> options =
            branches.items().stream().flatMap(each -> read(each).stream()).toList();
        conditions.add(options);
        own = own.with(choice, Value.ABSENT);
        if (choice.equals("oneOf") && mayOverlap(options)) {
          // Only then does it differ from anyOf, by refusing what fits twice.
          own = own.with("choice", choice);
        }
      }
    }
    open.remove(part);
    List<Schema> all = List.of(new Schema(own));
    for (List<Schema> condition : conditions) {
      if (all.size() > 1 && (long) all.size() * condition.size() > MAX_COMBINATIONS) {
        return List.of(new Schema(part));
      }
      all = all.stream().flatMap(one -> condition.stream().map(one::and)).toList();
    }
    return all;
  }

  /** Schemas that come from OpenAPI 3.0 say {@code nullable} beside the one type. */
  private static Value withNullAsType(Value part) {
    if (!(part.get("type") instanceof Value.Text type) || !part.get("nullable").is(true)) {
      return part;
    }
    Value types = Value.strings(List.of(type.text(), "null"));
    return part.with("type", types).with("nullable", Value.ABSENT);
  }

  private static boolean mayOverlap(List<Schema> options) {
    Set<String> seen = new HashSet<>();
    return !options.stream()
        .filter(option -> !option.values().isPresent())
        .flatMap(option -> option.types().stream())
        .allMatch(seen::add);
  }

  /**
   * What the {@code $ref} of {@code part} leads to. A schema that was put inside another, as
   * pydantic's often are, keeps its own {@code $defs} and goes on referring to them from its own
   * top.
   */
  public Value targetOf(Value part) {
    if (!(part.get("$ref") instanceof Value.Text reference)) {
      return Value.ABSENT;
    }
    if (nested == null) {
      nested = new IdentityHashMap<>();
      findNested(root, List.of(), nested);
    }
    return nested.getOrDefault(part, resolve(reference.text(), root));
  }

  /**
   * {@code around} has the inner schemas with definitions that hold {@code part}, nearest first.
   */
  private void findNested(Value part, List<Value> around, IdentityHashMap<Value, Value> targets) {
    List<Value> scopes =
        part.get("$defs").or(part.get("definitions")).isPresent()
            ? Stream.concat(Stream.of(part), around.stream()).toList()
            : around;
    part.get("$ref")
        .string()
        .filter(reference -> Regex.matches(reference, "#/(\\$defs|definitions)/.*"))
        .flatMap(
            reference ->
                scopes.stream()
                    .map(scope -> resolve(reference, scope))
                    .filter(Value::isPresent)
                    .findFirst())
        .ifPresent(target -> targets.put(part, target));
    part.items().forEach(item -> findNested(item, scopes, targets));
    part.members().values().forEach(member -> findNested(member, scopes, targets));
  }

  /** What a JSON pointer leads to from {@code top}; absent for any other reference. */
  private static Value resolve(String reference, Value top) {
    if (!reference.equals("#") && !reference.startsWith("#/")) {
      return Value.ABSENT;
    }
    Value at = top;
    List<String> steps = List.of(decoded(reference).split("/", -1));
    for (String step : steps.subList(1, steps.size())) {
      int index = Regex.matches(step, "\\d{1,9}") ? Integer.parseInt(step) : -1;
      String key = step.replace("~1", "/").replace("~0", "~");
      at = index >= 0 && index < at.items().size() ? at.items().get(index) : at.get(key);
    }
    return at;
  }

  private static String decoded(String fragment) {
    try {
      return URLDecoder.decode(fragment.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return fragment;
    }
  }
}

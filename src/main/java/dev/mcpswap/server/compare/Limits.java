package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.schema.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tells whether a keyword that limits a value, such as {@code maxLength}, has become stricter. */
record Limits(Schema before, Schema after) {
  private static final int MAX_LISTED_RANGE = 1000;

  /** JavaScript holds no greater integer exactly, and zod 4 writes this as the range of each. */
  private static final double MAX_SAFE_INTEGER = 9_007_199_254_740_991.0;

  /** Whether it now surely refuses a value that was valid. False for a keyword that is unknown. */
  boolean narrows(String keyword) {
    if (!after.get(keyword).isPresent()) {
      return false;
    }
    if (before.values().isPresent()) {
      return before.values().items().stream().anyMatch(value -> refuses(keyword, value));
    }
    Set<String> types = before.types();
    boolean numbers = Schema.covers(types, "integer");
    return switch (keyword) {
      case "minimum", "exclusiveMinimum" -> numbers && boundNarrows(1);
      case "maximum", "exclusiveMaximum" -> numbers && boundNarrows(-1);
      case "multipleOf" ->
          numbers && !isMultiple(before.get(keyword).or(step()), after.get(keyword));
      case "minLength", "maxLength" -> types.contains("string") && countNarrows(keyword);
      case "minItems", "maxItems" -> types.contains("array") && countNarrows(keyword);
      case "minProperties", "maxProperties" -> types.contains("object") && countNarrows(keyword);
      case "uniqueItems" -> types.contains("array") && after.get(keyword).is(true);
      case "unevaluatedProperties" ->
          types.contains("object")
              && after.get(keyword).is(false)
              && !before.get("additionalProperties").is(false)
              && !after.get("additionalProperties").isPresent();
      case "pattern" ->
          types.contains("string")
              && !before.get(keyword).isPresent()
              && !before.get("format").isPresent()
              && someTexts().anyMatch(text -> refuses(keyword, text));
      default -> false;
    };
  }

  /** Every value that is valid under {@code schema}, if they are few enough to be listed. */
  static Optional<List<Value>> allValues(Schema schema) {
    if (schema.values().isPresent()) {
      return Optional.of(schema.values().items());
    }
    if (schema.types().equals(Set.of("boolean"))) {
      return Optional.of(List.of(Value.of(true), Value.of(false)));
    }
    if (schema.types().equals(Set.of("null"))) {
      return Optional.of(List.of(Value.textOrNull(null)));
    }
    Limits limits = new Limits(schema, schema);
    double from = limits.lowest(schema, 1);
    double to = -limits.lowest(schema, -1);
    boolean areFew = limits.isWhole() && to - from < MAX_LISTED_RANGE;
    if (!areFew) {
      return Optional.empty();
    }
    Stream<Value> range = LongStream.rangeClosed((long) from, (long) to).mapToObj(Value::of);
    return Optional.of(range.filter(each -> isMultiple(each, schema.get("multipleOf"))).toList());
  }

  private boolean refuses(String keyword, Value value) {
    Optional<Double> number = number(value);
    Optional<Integer> length = value.string().map(text -> text.codePointCount(0, text.length()));
    double limit = number(after.get(keyword)).orElse(Double.NaN);
    return switch (keyword) {
      case "minimum", "exclusiveMinimum" -> number.filter(n -> n < lowest(after, 1)).isPresent();
      case "maximum", "exclusiveMaximum" -> number.filter(n -> -n < lowest(after, -1)).isPresent();
      case "multipleOf" -> number.isPresent() && !isMultiple(value, after.get(keyword));
      case "minLength" -> length.filter(n -> n < limit).isPresent();
      case "maxLength" -> length.filter(n -> n > limit).isPresent();
      // The pattern is the server's, and a bad one takes for ever on any but a short text.
      case "pattern" -> length.filter(n -> n <= 12).isPresent() && !matchesPattern(value);
      default -> false;
    };
  }

  private boolean boundNarrows(int sign) {
    double was = lowest(before, sign);
    double is = lowest(after, sign);
    return is > was && !(Double.isInfinite(was) && is == -MAX_SAFE_INTEGER);
  }

  /** The least number that is valid; with a sign of -1, the greatest, negated. */
  private double lowest(Schema schema, int sign) {
    Value exclusive = schema.get(sign > 0 ? "exclusiveMinimum" : "exclusiveMaximum");
    Value inclusive = schema.get(sign > 0 ? "minimum" : "maximum");
    double bound = number(inclusive).map(n -> n * sign).orElse(Double.NEGATIVE_INFINITY);
    // In draft 4, the exclusive keyword is a switch for the other.
    double beyond =
        exclusive.is(true) ? bound : number(exclusive).map(n -> n * sign).orElse(Double.NaN);
    double lowest = beyond >= bound ? Math.nextUp(beyond) : bound;
    return isWhole() ? Math.ceil(lowest) : lowest;
  }

  private boolean isWhole() {
    return before.types().contains("integer") && !before.types().contains("number");
  }

  private Value step() {
    return isWhole() ? Value.of(1) : Value.ABSENT;
  }

  private boolean countNarrows(String keyword) {
    Optional<Double> was = number(before.get(keyword));
    boolean closedTuple = keyword.equals("maxItems") && before.otherItems().is(false);
    double room = closedTuple ? before.firstItems().size() : Double.MAX_VALUE;
    double is = number(after.get(keyword)).orElse(Double.NaN);
    return keyword.startsWith("min") ? is > was.orElse(0.0) : is < Math.min(was.orElse(room), room);
  }

  /** Texts that were valid, of which nearly any pattern refuses one. */
  private Stream<Value> someTexts() {
    int length = Math.min(number(before.get("minLength")).orElse(0.0).intValue(), 100);
    return Stream.of("", "a", "0", " ", "~")
        .map(text -> text.repeat(Math.max(1, length)))
        .filter(text -> text.length() >= length)
        .map(Value::of);
  }

  private boolean matchesPattern(Value text) {
    try {
      return Pattern.compile(after.get("pattern").string().orElse(""))
          .matcher(text.string().orElse(""))
          .find();
    } catch (PatternSyntaxException notJavas) {
      return true;
    }
  }

  private static boolean isMultiple(Value value, Value step) {
    Optional<BigDecimal> divisor = number(step).filter(n -> n > 0).map(BigDecimal::valueOf);
    if (divisor.isEmpty()) {
      return true;
    }
    Optional<BigDecimal> dividend = number(value).map(BigDecimal::valueOf);
    return dividend.isPresent() && dividend.get().remainder(divisor.get()).signum() == 0;
  }

  private static Optional<Double> number(Value value) {
    return value instanceof Value.Literal literal
            && !Character.isLetter(literal.spelling().charAt(0))
        ? Optional.of(Double.parseDouble(literal.spelling())).filter(Double::isFinite)
        : Optional.empty();
  }
}

package dev.mcpswap.server.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.SharedEnds;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares the candidate's answer to a call with the baseline's, but for the parts in which two
 * runs of the baseline differ. JSON in a text is compared as JSON, and other text line by line.
 */
public final class AnswerComparison {
  /** Aligning two lists takes up to the square of this. Longer ones are compared by position. */
  private static final int MAX_ALIGNED = 1000;

  /** The same part of the two answers of the baseline, and of the candidate's. */
  private record Part(String path, String outline, Value first, Value second, Value after) {
    Part into(String step, String outlined, Value one, Value two, Value other) {
      return new Part(path + step, outline + outlined, one, two, other);
    }

    Part holding(Value one, Value two, Value other) {
      return into("", "", one, two, other);
    }
  }

  private final Predicate<String> isName;
  private final List<AnswerChange> changes = new ArrayList<>();

  private AnswerComparison(Predicate<String> isName) {
    this.isName = isName;
  }

  /** {@code isName} says which keys may stand in an {@link AnswerChange#outline}. */
  public static List<AnswerChange> between(
      Value first, Value second, Value after, Predicate<String> isName) {
    AnswerComparison comparison = new AnswerComparison(isName);
    comparison.compare(new Part("", "", first, second, after));
    return comparison.changes;
  }

  private void compare(Part part) {
    Class<?> kind = part.first().getClass();
    if (part.first().equals(part.after()) || !kind.equals(part.second().getClass())) {
      return;
    }
    if (!kind.equals(part.after().getClass()) || isEmptied(part)) {
      note(part);
    } else if (part.first() instanceof Value.Table) {
      compareMembers(part);
    } else if (part.first() instanceof Value.Array) {
      compareItems(part, at -> "[" + at + "]", "[]");
    } else if (part.first() instanceof Value.Text) {
      compareTexts(part);
    } else if (part.first().equals(part.second()) && !Canonical.same(part.first(), part.after())) {
      note(part);
    }
  }

  /** However much a collection varies, it has changed if it had members and now has none. */
  private static boolean isEmptied(Part part) {
    Predicate<Value> isEmpty = value -> value.items().isEmpty() && value.members().isEmpty();
    boolean hasFields =
        part.first() instanceof Value.Table
            && part.first().members().keySet().equals(part.second().members().keySet());
    return !hasFields
        && isEmpty.test(part.after())
        && !isEmpty.test(part.first())
        && !isEmpty.test(part.second());
  }

  private void compareMembers(Part part) {
    boolean keysVary = !part.first().members().keySet().equals(part.second().members().keySet());
    for (String key : SchemaComparison.keys(part.first(), part.after())) {
      if (!part.first().get(key).equals(part.after().get(key))
          && (!keysVary || part.first().get(key).isPresent())) {
        String dot = part.path().isEmpty() ? "" : ".";

        compare(
            part.into(
                dot + key,
                dot + (isName.test(key) ? key : "*"),
                part.first().get(key),
                part.second().get(key),
                part.after().get(key)));
      }
    }
  }

  private void compareTexts(Part part) {
    Part json = part.holding(jsonIn(part.first()), jsonIn(part.second()), jsonIn(part.after()));
    Part lines = part.holding(linesOf(part.first()), linesOf(part.second()), linesOf(part.after()));
    int known = changes.size();
    if (json.first().isPresent() && json.second().isPresent() && json.after().isPresent()) {
      compare(json);
      if (changes.size() == known && part.first().equals(part.second())) {
        note(part); // Only its layout has changed, which the model reads too.
      }
    } else if (Stream.of(lines.first(), lines.second(), lines.after())
        .anyMatch(each -> each.items().size() > 1)) {
      compareItems(lines, at -> " line " + (at + 1), "");
    } else if (!TextNoise.explains(
        textOf(part.first()), textOf(part.second()), textOf(part.after()))) {
      note(part);
    }
  }

  private void compareItems(Part part, IntFunction<String> step, String outlined) {
    UnaryOperator<List<Value>> order =
        ListOrder.steadying(part.first().items(), part.second().items());
    List<Value> first = order.apply(part.first().items());
    List<Value> second = order.apply(part.second().items());
    List<Value> after = order.apply(part.after().items());
    BiFunction<Integer, Value, Part> item =
        (at, other) ->
            part.into(
                step.apply(at),
                outlined,
                first.get(at),
                first.size() == second.size() ? second.get(at) : first.get(at),
                other);
    if (first.size() != second.size()) {
      // Only what both runs have at either end can be held against the candidate.
      SharedEnds steady = SharedEnds.of(first, second);
      IntStream.range(0, steady.head()).forEach(at -> compare(item.apply(at, itemAt(after, at))));
      IntStream.range(first.size() - steady.tail(), first.size())
          .forEach(at -> compare(item.apply(at, itemAt(after, at + after.size() - first.size()))));
      return;
    }
    for (AbstractDelta<Integer> delta :
        align(first.size(), after.size(), (old, now) -> isSame(item.apply(old, after.get(now))))) {
      List<Integer> old = delta.getSource().getLines();
      List<Integer> now = delta.getTarget().getLines();
      for (int i = 0; i < Math.max(old.size(), now.size()); i++) {
        Value other = i < now.size() ? after.get(now.get(i)) : Value.ABSENT;
        compare(
            i < old.size()
                ? item.apply(old.get(i), other)
                : part.into(step.apply(now.get(i)), outlined, Value.ABSENT, Value.ABSENT, other));
      }
    }
  }

  /** The stretches in which two lists differ, as the positions of their items. */
  private static List<AbstractDelta<Integer>> align(
      int before, int after, BiPredicate<Integer, Integer> same) {
    int head = 0;
    while (head < Math.min(before, after) && same.test(head, head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < Math.min(before, after)
        && same.test(before - tail - 1, after - tail - 1)) {
      tail++;
    }
    List<Integer> old = IntStream.range(head, before - tail).boxed().toList();
    List<Integer> now = IntStream.range(head, after - tail).boxed().toList();
    return old.size() + now.size() > MAX_ALIGNED
        ? List.of(new ChangeDelta<>(new Chunk<>(head, old), new Chunk<>(head, now)))
        : DiffUtils.diff(old, now, same).getDeltas();
  }

  private boolean isSame(Part part) {
    AnswerComparison trial = new AnswerComparison(any -> false);
    trial.compare(part);
    return trial.changes.isEmpty();
  }

  private void note(Part part) {
    changes.add(new AnswerChange(part.path(), part.outline(), part.first(), part.after()));
  }

  private static Value itemAt(List<Value> items, int at) {
    return at >= 0 && at < items.size() ? items.get(at) : Value.ABSENT;
  }

  private static Value jsonIn(Value text) {
    String start = textOf(text).stripLeading();
    return start.startsWith("{") || start.startsWith("[")
        ? Json.parseOrAbsent(start)
        : Value.ABSENT;
  }

  private static Value linesOf(Value text) {
    return Value.strings(List.of(textOf(text).split("\n", -1)));
  }

  private static String textOf(Value text) {
    return text.string().orElseThrow();
  }
}

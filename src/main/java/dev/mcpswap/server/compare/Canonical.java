package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A text that is the same for values that differ only in order, or in how numbers are spelled. */
public final class Canonical {
  private Canonical() {}

  public static boolean same(Value one, Value other) {
    return one.equals(other) || of(one).equals(of(other));
  }

  static String of(Value value) {
    if (value instanceof Value.Text text) {
      return quoted(text.text());
    }
    if (value instanceof Value.Literal literal) {
      return ofLiteral(literal.spelling());
    }
    List<String> parts = new ArrayList<>();
    value.items().forEach(item -> parts.add(of(item)));
    value.members().forEach((key, member) -> parts.add(quoted(key) + of(member)));
    Collections.sort(parts);
    return (value instanceof Value.Array ? "array" : value.isPresent() ? "table" : "absent")
        + parts;
  }

  private static String quoted(String text) {
    return "'" + text.length() + "'" + text;
  }

  private static String ofLiteral(String spelling) {
    try {
      return Character.isLetter(spelling.charAt(0))
          ? spelling
          : new BigDecimal(spelling).stripTrailingZeros().toString();
    } catch (NumberFormatException | ArithmeticException outOfRange) {
      return spelling;
    }
  }
}

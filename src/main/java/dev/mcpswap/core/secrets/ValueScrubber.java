package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Scrubs each text in a JSON value, and keeps its shape.
 *
 * @param byName whether a member is also hidden for having a secret's name
 */
record ValueScrubber(UnaryOperator<String> scrubText, boolean byName) {
  Value scrub(Value value) {
    if (value instanceof Value.Text text) {
      return Value.of(scrubText.apply(text.text()));
    }
    if (value instanceof Value.Literal literal) {
      String shown = scrubText.apply(literal.spelling());
      return shown.equals(literal.spelling()) ? literal : Value.of(shown);
    }
    if (value instanceof Value.Array) {
      return Value.array(value.items().stream().map(this::scrub).toList());
    }
    Map<String, Value> members = new LinkedHashMap<>();
    value
        .members()
        .forEach((key, member) -> members.put(scrubText.apply(key), scrubMember(value, key)));
    return value.isPresent() ? new Value.Table(members) : value;
  }

  private Value scrubMember(Value table, String key) {
    Value member = table.get(key);
    // Enough base64 holds every token's prefix by chance, and a mask would ruin the image.
    boolean isBinary =
        (key.equals("data") || key.equals("blob"))
            && table.get("mimeType").isPresent()
            && member instanceof Value.Text text
            && Regex.matches(text.text(), "[A-Za-z0-9+/]*+=*+");
    if (isBinary) {
      return member;
    }
    return byName && isSecretByName(key, member) ? Value.of(Redactor.MASK) : scrub(member);
  }

  /** By the rule for printed text, since a result often has the same JSON as text too. */
  private static boolean isSecretByName(String key, Value member) {
    if (!SecretNames.holdsSecret(key) || !(member instanceof Value.Text text)) {
      return false;
    }
    String printed = '"' + key + "\": \"" + text.text() + '"';
    return !Redactor.output(printed).equals(printed);
  }
}

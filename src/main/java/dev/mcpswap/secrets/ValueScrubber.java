package dev.mcpswap.secrets;

import dev.mcpswap.model.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes a server's JSON safe to show, and keeps its shape. */
public record ValueScrubber(KnownSecrets secrets) {
  public Value scrub(Value value) {
    if (value instanceof Value.Text text) {
      return Value.of(secrets.scrub(text.text()));
    }
    if (value instanceof Value.Literal literal) {
      String shown = secrets.scrub(literal.spelling());
      return shown.equals(literal.spelling()) ? literal : Value.of(shown);
    }
    if (value instanceof Value.Array) {
      return Value.array(value.items().stream().map(this::scrub).toList());
    }
    Map<String, Value> members = new LinkedHashMap<>();
    value
        .members()
        .forEach(
            (key, member) ->
                members.put(
                    secrets.scrub(key),
                    isSecretByName(key, member) ? Value.of(Redactor.MASK) : scrub(member)));
    return value.isPresent() ? new Value.Table(members) : value;
  }

  /** By the rule for printed text, since a result often has the same JSON as text too. */
  private static boolean isSecretByName(String key, Value member) {
    return SecretNames.holdsSecret(key)
        && member
            .string()
            .map(text -> '"' + key + "\": \"" + text + '"')
            .filter(printed -> !Redactor.output(printed).equals(printed))
            .isPresent();
  }
}

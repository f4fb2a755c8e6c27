package dev.mcpswap.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run of mcpswap, or of another program, printed and returned. */
public record Run(int exit, String out, String err) {
  public Run expect(int status) {
    assertThat(exit).as("exit status of a run that printed:%n%s", all()).isEqualTo(status);
    return this;
  }

  public Run ok() {
    return expect(0);
  }

  public String all() {
    return out + err;
  }

  /** Checks the schema too, so that every test of a rare field or check id guards its reference. */
  public Value json() {
    Schemas.OUTPUT.check(out);
    Value json = Json.parse(out);
    assertThat(json.get("schema")).isEqualTo(Value.of(1));
    return json;
  }

  /** One line for each item of the list under {@code key}, with the fields asked for. */
  public List<String> rows(String key, String... fields) {
    return json().get(key).items().stream()
        .map(
            item ->
                Stream.of(fields)
                    .map(item::get)
                    .map(
                        value ->
                            value.string().orElseGet(() -> Json.compact(value).replace('"', '\'')))
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}

package dev.mcpswap.command.observe;

import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultChangesTest {
  private static final String IMAGE =
      "{'type':'image','mimeType':'image/png','data':'iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB'}";

  private static Value text(String text) {
    return Value.table().with("type", "text").with("text", text);
  }

  private static List<String> changes(Value structured, List<Value> sent, Value... received) {
    Value result =
        Value.table().with("content", Value.array(sent)).with("structuredContent", structured);
    return ResultChanges.between(
            Value.table().with("result", result), new ModelResult(List.of(received), false))
        .stream()
        .map(Change::text)
        .toList();
  }

  @Test
  void wrappingAndEscapingLoseNothing() {
    String sent = "a \"quoted\" line\nand C:\\new, in a café by the sea";
    String escaped = Json.compact(Value.array(List.of(text(sent)))).replace("é", "\\u00e9");
    assertThat(changes(Value.ABSENT, List.of(text(sent)), text("Output:"), text(escaped)))
        .isEmpty();
  }

  @Test
  void eitherHalfIsEnoughOnlyIfBothSayTheSame() {
    Value structured = value("{'total':2,'notes':['buy milk','call home']}");
    List<Value> same = List.of(text(Json.pretty(structured)));
    List<Value> summary = List.of(text("Found two."));
    Value sorted = text(json("{'notes':['buy milk','call home'],'total':2}"));

    assertThat(changes(structured, same, sorted)).isEmpty();
    assertThat(changes(value("{'result':'Found two.'}"), summary, text("Found two."))).isEmpty();
    assertThat(changes(structured, summary, sorted)).containsExactly("the text was dropped");
    assertThat(changes(structured, summary, text("Found two.")))
        .containsExactly("the structured content was dropped");
    assertThat(changes(structured, same, text("Saved to a file.")))
        .containsExactly("the text was dropped");
  }

  @Test
  void aCutKeepsAStartAnEndOrBoth() {
    String sent =
        IntStream.range(1000, 2000).mapToObj(String::valueOf).collect(Collectors.joining());
    String start = sent.substring(0, 400);
    String end = sent.substring(3200);
    assertThat(
            Stream.of(start + "...", "..." + end, start + "[cut]" + end)
                .flatMap(kept -> changes(Value.ABSENT, List.of(text(sent)), text(kept)).stream()))
        .containsExactly(
            "the text was cut: 10% of its 4,000 characters arrived",
            "the text was cut: 20% of its 4,000 characters arrived",
            "the text was cut: 30% of its 4,000 characters arrived");
  }

  @Test
  void anImageArrivesAsItWasChangedAsTextOrNotAtAll() {
    List<Value> sent = List.of(value(IMAGE));
    assertThat(changes(Value.ABSENT, sent, value(IMAGE))).isEmpty();
    assertThat(changes(Value.ABSENT, sent, value(IMAGE).with("data", "AAAA")))
        .containsExactly("the image was resized or converted");
    assertThat(changes(Value.ABSENT, sent, text(json(IMAGE))))
        .containsExactly("the image arrived as base64 in a text");
    assertThat(changes(Value.ABSENT, sent, text("[image]"))).containsExactly("the image was lost");
    assertThat(
            changes(
                Value.ABSENT,
                List.of(value(IMAGE).with("data", "AAAA"), value(IMAGE)),
                value(IMAGE)))
        .containsExactly("the image in content[0] was lost");
  }

  @Test
  void structuredContentIsComparedByItsMeaning() {
    Value sent = value("{'2025':21.0,'2024':12345678901234567890}");
    assertThat(
            changes(
                sent, List.of(), text(json("Output:\n{'2024':12345678901234567890,'2025':21}"))))
        .isEmpty();
    assertThat(changes(sent, List.of(), text(json("{'2024':12345678901234567000,'2025':21}"))))
        .containsExactly("the structured content arrived with other values");
  }

  @Test
  void aTextIsNotFoundInWhatOnlyResemblesIt() {
    String title = "The quarterly report of the northern region";
    Value structured = Value.table().with("id", "a93f").with("title", title);
    Value[] received = {text("Wall time: 0.3 seconds"), text(Json.compact(structured))};
    assertThat(changes(structured, List.of(text("3")), received))
        .containsExactly("the text was dropped");
    assertThat(changes(structured, List.of(text(title + " has 12 pages.")), received))
        .containsExactly("the text was dropped");
    assertThat(changes(structured, List.of(text(title)), received)).isEmpty();
  }

  @Test
  void aTextThatRepeatsItselfIsNotCountedTwice() {
    assertThat(
            changes(
                Value.ABSENT,
                List.of(text("x".repeat(1000))),
                text("x".repeat(100) + "[cut]" + "x".repeat(500))))
        .containsExactly("the text was cut: 60% of its 1,000 characters arrived");
  }
}

package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A TOML text is parsed in batches of sections, which must never show. */
class LargeTomlTest {
  private static final KeyPath DEMO = KeyPath.of("s", "demo");
  private static final int PROJECTS = 1500;

  /** Several batches' worth, in two lines each. */
  private static final String FILLER =
      IntStream.range(0, PROJECTS)
          .mapToObj("[projects.\"/src/%d\"]\ntrusted = true\n"::formatted)
          .collect(Collectors.joining());

  private static Document parse(String text) {
    return Document.parse(Format.TOML, text.getBytes(UTF_8));
  }

  private static String around(String before, String after) {
    return before.replace(';', '\n') + "\n" + FILLER + after.replace(';', '\n') + "\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [s.demo]            | [s.demo]
          [s.demo]            | [ 's' . "d\\u0065mo" ]
          [s]                 | [s]
          s = {}              | [s.demo]
          [s];demo = 1        | [s.demo.env]
          [s.demo]            | [s];demo = 1
          [s.demo];env.A = 1  | [s.demo.env]
          [s.demo]            | [[s]]
          [[s.demo]]          | [s.demo]
          a = 1               | [projects."/src/0"]
          a = 1               | [s.demo];a = 1;a = 2
          """)
  void sectionsThatClashAreRefusedHoweverFarApart(String before, String after) {
    int line = (int) around(before, after).lines().count();

    assertThatThrownBy(() -> parse(around(before, after) + FILLER.replace("projects", "more")))
        .hasMessageStartingWith("line " + line + ",");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [s.demo];a = 1              | [s.demo.env];A = 2 | {"demo":{"a":1,"env":{"A":2}}}
          [s.demo.env];A = 2          | [s];a = 1          | {"demo":{"env":{"A":2}},"a":1}
          [s];demo.a = 1              | [s.demo.env];A = 2 | {"demo":{"a":1,"env":{"A":2}}}
          [[s]];[s.demo];a = 1        | [[s]];[s.demo]     | [{"demo":{"a":1}},{"demo":{}}]
          [[s.demo]];a = 1            | [[s.demo]];a = 2   | {"demo":[{"a":1},{"a":2}]}
          [s.demo];a = ''';[s.no];''' | [s.b];a = [;[1];]  | {"demo":{"a":"[s.no]\\n"},"b":{"a":[[1]]}}
          """)
  void sectionsThatBelongTogetherAreJoinedHoweverFarApart(
      String before, String after, String json) {
    Document document = parse(around(before, after));

    assertThat(document.at(KeyPath.of("s"))).isEqualTo(Json.parse(json));
    assertThat(document.keysAt(KeyPath.of("projects")).orElseThrow())
        .containsExactlyElementsOf(
            IntStream.range(0, PROJECTS).mapToObj(i -> "/src/" + i).toList());
  }

  @Test
  void anEditReachesEverySectionOfItsEntryAndNoOther() {
    Document document = parse(around("[s.demo];a = 1", "[s.demo.env];A = 2;[s.last];# mine;[o]"));

    Document edited =
        document
            .with(DEMO, Json.parse("{\"a\":3,\"env\":{\"A\":4}}"))
            .with(KeyPath.of("s", "new", "b"), Value.of(5));

    assertThat(new String(edited.bytes(), UTF_8))
        .isEqualTo(
            around("[s.demo];a = 3", "[s.demo.env];A = 4;[s.last];;[s.new];b = 5;# mine;[o]"));
    assertThat(edited.at(KeyPath.ROOT))
        .isEqualTo(Document.parse(Format.TOML, edited.bytes()).at(KeyPath.ROOT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void longRunsOfCommentsAndBlankLinesCountOnlyInStringsAndInLineNumbers(String lineEnd) {
    String run = "  # off\n\n".repeat(2000);
    String text =
        (run + "[s.demo]\n" + run + "a = [\n" + run + "1]\nb = '''" + run + "'''\n" + run)
            .replace("\n", lineEnd);

    assertThat(parse(text).at(DEMO.child("a"))).isEqualTo(Json.parse("[1]"));
    assertThat(parse(text).at(DEMO.child("b")).string().orElseThrow())
        .isEqualToNormalizingNewlines(run);
    assertThat(new String(parse(text).with(DEMO.child("b"), Value.of(2)).bytes(), UTF_8))
        .isEqualTo(text.replaceFirst("(?s)'''.*'''", "2"));
    assertThatThrownBy(() -> parse(text + "a = 2"))
        .hasMessageStartingWith("line 20005,")
        .hasMessageContaining("line 8002,");
  }

  @Test
  void anUndoThatWouldChangeAnotherSectionIsNotUsed() {
    Document document = parse(around("[s.demo];a = 2;[o.x];b = 2", ""));

    Document edited =
        document.with(DEMO.child("a"), Value.of(1), new Undo("2\n[o.x]\nb = 2", "1\n[o.x]\nb = 1"));

    assertThat(new String(edited.bytes(), UTF_8))
        .isEqualTo(around("[s.demo];a = 1;[o.x];b = 2", ""));
  }
}

package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JsonDocumentTest {
  private static final KeyPath DEMO = KeyPath.of("s", "demo");
  private static final Value ENTRY = Json.parse("{\"command\":\"x\",\"args\":[\"a\"]}");

  /** Texts are written with single quotes, to stay readable. */
  private static Document parse(String text) {
    return Document.parse(Format.JSONC, text.replace('\'', '"').getBytes(UTF_8));
  }

  private static String edit(String text, KeyPath path, Value value) {
    return new String(parse(text).with(path, value).bytes(), UTF_8).replace('"', '\'');
  }

  static Stream<Arguments> layouts() {
    String pretty =
        "{\n  's': {\n    'demo': {\n      'command': 'x',\n      'args': [\n        'a'\n"
            + "      ]\n    }\n  }\n}";
    return Stream.of(
        Arguments.of("", pretty + "\n"),
        Arguments.of("{}", pretty),
        Arguments.of("\uFEFF", "\uFEFF" + pretty + "\n"),
        Arguments.of("// only this", "// only this\n" + pretty),
        Arguments.of("{\n  's': {}\n}", pretty),
        Arguments.of("{\n\t's': {}\n}\n", pretty.replace("  ", "\t") + "\n"),
        Arguments.of("{\n    's': {}\n}", pretty.replace("  ", "    ")),
        Arguments.of("{\r\n  's': {}\r\n}\r\n", (pretty + "\n").replace("\n", "\r\n")),
        Arguments.of("\uFEFF{'s':{}}", "\uFEFF{'s':{'demo':{'command':'x','args':['a']}}}"),
        Arguments.of("{'m': 1}", "{'m': 1, 's': {'demo': {'command': 'x', 'args': ['a']}}}"),
        Arguments.of("{'m':1,}", "{'m':1,'s':{'demo':{'command':'x','args':['a']}},}"),
        Arguments.of("{'s':{/* c */}}", "{'s':{/* c */'demo':{'command':'x','args':['a']}}}"),
        Arguments.of(
            "{'m':1 // c\n}", "{'m':1, // c\n  's':{'demo':{'command':'x','args':['a']}}\n}"),
        Arguments.of(
            "{'s':{'demo':{'command':'y'}},'s':{'demo':{'url':'u','t':1}}}".replace(",'t':1", ""),
            "{'s':{'demo':{'command':'y'}},'s':{'demo':{'command':'x','args':['a']}}}"));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void newTextFollowsTheLayoutOfTheFile(String before, String after) {
    assertThat(edit(before, DEMO, ENTRY)).isEqualTo(after);
  }

  static Stream<Arguments> removals() {
    return Stream.of(
        Arguments.of("{'x': 1, 'b': 2, 'c': 3}", "{'b': 2, 'c': 3}"),
        Arguments.of("{'a': 1, 'x': 2, 'c': 3}", "{'a': 1, 'c': 3}"),
        Arguments.of("{'a': 1, 'b': 2, 'x': 3}", "{'a': 1, 'b': 2}"),
        Arguments.of("{'a':1,'x':3,}", "{'a':1,}"),
        Arguments.of("{\n  'x': 1\n}", "{}"),
        Arguments.of("{'x':1,'a':2,'x':3}", "{'a':2}"),
        Arguments.of("{'x':1 /* , */ ,'a':2}", "{/* , */ 'a':2}"),
        Arguments.of("{'a':1 /* , */,'x':2}", "{'a':1 /* , */}"),
        Arguments.of("{\r\n 'a': 1,\r\n 'x': 2\r\n}", "{\r\n 'a': 1\r\n}"),
        Arguments.of("{\n 'a': 1, // a\n 'x': 2 // x\n}", "{\n 'a': 1 // a\n // x\n}"),
        Arguments.of("{\n // why\n 'x': 2\n}", "{\n // why\n}"),
        Arguments.of("{\n 'x': {\n  // in\n  'k': 1\n },\n 'b': 2\n}", "{\n // in\n 'b': 2\n}"));
  }

  @ParameterizedTest
  @MethodSource("removals")
  void aMemberLeavesWithOneCommaAndNoComment(String before, String after) {
    assertThat(edit(before, KeyPath.of("x"), Value.ABSENT)).isEqualTo(after);
  }

  @Test
  void aNewMemberLinesUpWithTheLastOne() {
    assertThat(edit("{\n\t's': {\n  'a': 1\n\t}\n}", DEMO, Value.of(2)))
        .isEqualTo("{\n\t's': {\n  'a': 1,\n  'demo': 2\n\t}\n}");
  }

  @Test
  void anUndoIsKeptOnlyForAShortStretchAndUsedOnlyWhereItIsUnique() {
    byte[] before = "a".getBytes(UTF_8);
    assertThat(Undo.between(before, before)).isEqualTo(Undo.NONE);
    assertThat(Undo.between(before, new byte[65_536]).original()).isEqualTo("a");
    assertThat(Undo.between(before, new byte[65_537])).isEqualTo(Undo.NONE);
    String far = "-".repeat(100_000);
    assertThat(
            Undo.between((far + "a" + far).getBytes(UTF_8), (far + "b" + far).getBytes(UTF_8))
                .written())
        .hasSize(33);
    assertThat(new Undo("b", "a").applyTo("bc".getBytes(UTF_8))).hasValue("ac".getBytes(UTF_8));
    assertThat(new Undo("b", "a").applyTo("bcb".getBytes(UTF_8))).isEmpty();
  }

  @Test
  void oddSpellingsElsewhereKeepTheirBytes() {
    String rest =
        "'p':'C:\\\\x','u':'\\u0041','l':'\\ud800','\\udc00 k\\ud800':1e400,'n':1.10,"
            + "'w':'http://h/*x'";
    assertThat(edit("{" + rest + ",'x':1}", KeyPath.of("x"), Value.of("é😀\n")))
        .isEqualTo("{" + rest + ",'x':'é😀\\n'}");
  }

  @Test
  void aReplacedArrayKeepsItsLayoutAndItsComments() {
    KeyPath args = KeyPath.of("args");
    Value two = Value.strings(List.of("b", "c"));
    assertThat(edit("{\n  'args': ['a']\n}", args, two)).isEqualTo("{\n  'args': ['b', 'c']\n}");
    assertThat(edit("{\n  'args': [\n    'a' // why\n  ]\n}", args, two))
        .isEqualTo("{\n  'args': [\n    // why\n    'b',\n    'c'\n  ]\n}");
    assertThat(edit("{'args':['a'/* why */]}", args, two))
        .isEqualTo("{'args':/* why */ ['b','c']}");
  }

  @Test
  void anInertStringHidesItsBracesAndIsReadBackAsInert() {
    KeyPath key = KeyPath.of("k");
    Document written = parse("{'k':1}").with(key, new Value.Text("{env:A}", true));
    assertThat(new String(written.bytes(), UTF_8)).isEqualTo("{\"k\":\"\\u007benv:A}\"}");
    assertThat(((Value.Text) written.at(key)).inert()).isTrue();
    assertThat(((Value.Text) parse("{'k':'{env:A}'}").at(key)).inert()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{/* x */\"s\":{}}|line 1, column 2: a comment",
        "{\"s\":{\"de|line 1, column 10: the text ends too early",
        "[1]|line 1, column 1: the top level is not a map",
        "{\"é\":1,}|line 1, column 8: expected a key",
        "{} {}|line 1, column 4: there is more text",
        "{\"a\":1 \"b\":2}|column 8: expected a comma",
        "{\"a\" 1}|column 6: expected a colon",
        "{\"a\":\"\\q\"}|a bad escape",
        "{\"a\":FAKE}|not valid JSON",
        "{\"s\": []}|line 1, column 7: s is not a map"
      })
  void strictJsonIsRefusedWithItsPosition(String text, String message) {
    assertThatThrownBy(() -> Document.parse(Format.JSON, text.getBytes(UTF_8)).with(DEMO, ENTRY))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("FAKE");
  }

  @Test
  void nestingIsLimitedButTheLengthOfAStringIsNot() {
    assertThat(parse("{'a':" + "[".repeat(499) + "]".repeat(499) + "}").keysAt(KeyPath.ROOT))
        .contains(Set.of("a"));
    assertThatThrownBy(() -> parse("{'a':" + "[".repeat(500) + "]".repeat(500) + "}"))
        .hasMessageContaining("more than 500 levels");
    String huge = "x".repeat(21_000_000);
    assertThat(parse("{'a':'" + huge + "'}").at(KeyPath.of("a")).string().orElseThrow().length())
        .isEqualTo(huge.length());
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16,UTF-16",
    "UTF-16LE,UTF-16",
    "UTF-16BE,UTF-16",
    "x-UTF-16LE-BOM,UTF-16",
    "UTF-32,UTF-32",
    "ISO-8859-1,'line 2, column 8: not valid UTF-8'"
  })
  void anotherEncodingIsNamed(String charset, String message) {
    byte[] bytes = "{\n\"k\": \"aé\"}".getBytes(Charset.forName(charset));
    for (Format format : Format.values()) {
      assertThatThrownBy(() -> Document.parse(format, bytes)).hasMessageContaining(message);
    }
  }

  @Test
  void anUndoRestoresTheSpellingOnlyWhereItGivesTheIntendedValue() {
    Document original = parse("{'s':{'demo':{ 'url' : '\\u0041', 't': 1 }},'model':'a long name'}");
    Value before = original.at(DEMO);
    Document swapped = original.with(DEMO, ENTRY.with("t", Value.of(1)));
    Undo undo = Undo.between(original.bytes(), swapped.bytes());
    Document edited = swapped.with(KeyPath.of("z"), Value.of(2));

    assertThat(edited.with(DEMO, before, undo).bytes())
        .isEqualTo(original.with(KeyPath.of("z"), Value.of(2)).bytes());
    assertThat(edited.with(DEMO, before.with("t", Value.of(5)), undo).at(DEMO))
        .isEqualTo(before.with("t", Value.of(5)));
    Undo wider = new Undo(undo.written(), undo.original().replace("\"mode", "\"Mode"));
    assertThat(edited.with(DEMO, before, wider).at(KeyPath.of("model")).isPresent()).isTrue();
  }
}

package dev.mcpswap.splice;

import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TomlDocumentTest {
  private static final KeyPath DEMO = KeyPath.of("s", "demo");

  private static Document parse(String text) {
    return Document.parse(Format.TOML, text.getBytes(UTF_8));
  }

  /** Merges {@code change} into the entry, and takes out its url. */
  private static String edit(String text, String change) {
    Document document = parse(text);
    Value entry =
        document
            .at(DEMO)
            .mergedWith(Json.parse(change.replace('\'', '"')))
            .with("url", Value.ABSENT);
    return new String(document.with(DEMO, entry).bytes(), UTF_8);
  }

  static Stream<Arguments> edits() {
    String command = "{'command':'x'}";
    String env = "{'env':{'K':'v'}}";
    String args = "{'args':['b','c']}";
    return Stream.of(
        Arguments.of("", command, "[s.demo]\ncommand = \"x\"\n"),
        Arguments.of("\uFEFFm = 1\n", command, "\uFEFFm = 1\n\n[s.demo]\ncommand = \"x\"\n"),
        Arguments.of("m = 1", command, "m = 1\n\n[s.demo]\ncommand = \"x\""),
        Arguments.of(
            "m = 1\r\nn = 2", command, "m = 1\r\nn = 2\r\n\r\n[s.demo]\r\ncommand = \"x\""),
        Arguments.of(
            "[ s . 'demo' ]\n  command  =  'a' # c\n",
            "{'command':'x','args':[]}",
            "[ s . 'demo' ]\n  command  =  \"x\" # c\n  args = []\n"),
        Arguments.of(
            "s.demo.command = \"a\"\nmodel = \"m\"\n",
            "{'command':'x','args':['b']}",
            "s.demo.command = \"x\"\ns.demo.args = [\"b\"]\nmodel = \"m\"\n"),
        Arguments.of(
            "s.demo.command = \"a\"\nmodel = \"m\"\n",
            env,
            "s.demo.command = \"a\"\ns.demo.env = { K = \"v\" }\nmodel = \"m\"\n"),
        Arguments.of(
            "[s.demo]\nc = 1\n[o]\n[s.demo.env]\nA = 'a'\n",
            env,
            "[s.demo]\nc = 1\n[o]\n[s.demo.env]\nA = 'a'\nK = \"v\"\n"),
        Arguments.of("[s.demo]\nc = 1\n", env, "[s.demo]\nc = 1\n\n[s.demo.env]\nK = \"v\"\n"),
        Arguments.of(
            "s = { demo = { url = 'u', t = 1 } }\n",
            command,
            "s = { demo = { t = 1, command = \"x\" } }\n"),
        Arguments.of(
            "[s.demo]\nargs = [\n    'a',\n]\n",
            args,
            "[s.demo]\nargs = [\n    \"b\",\n    \"c\",\n]\n"),
        Arguments.of(
            "[s.demo]\r\nargs = [\r\n\t'a', # why\r\n\t#'off',\r\n]\r\n",
            args,
            "[s.demo]\r\nargs = [\r\n\t# why\r\n\t#'off',\r\n\t\"b\",\r\n\t\"c\",\r\n]\r\n"),
        Arguments.of(
            "[s.demo]\n# hosted\nurl = 'u' #prod\nt = 1\n",
            command,
            "[s.demo]\n# hosted\n#prod\nt = 1\ncommand = \"x\"\n"),
        Arguments.of("[s.demo]\n", "{'command':'a\\nb'}", "[s.demo]\ncommand = \"a\\nb\"\n"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void anEntryIsEditedInTheFormFound(String before, String change, String after) {
    assertThat(edit(before, change)).isEqualTo(after);
  }

  /** In the texts a slash is a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "t = { a = 1, b = 2 }|{'b':2}|t = { b = 2 }",
        "t = { a = 1, b = 2 }|{'a':1}|t = { a = 1 }",
        "t = { a = 1, b = 2, c = 3 }|{'a':1,'c':3}|t = { a = 1, c = 3 }",
        "t = { a = 1, b = 2, }|{'a':1}|t = { a = 1, }",
        "t = { a = 1 }|{'b':2}|t = { b = 2 }",
        "t = { a = 1 }|{}|t = { }",
        "t = {}|{'a':1}|t = { a = 1 }",
        "t = { }|{'a':1}|t = { a = 1 }",
        "t = {/  a = 1,/  b = 2/}|{'a':1}|t = {/  a = 1/}",
        "t = {/  a = 1,/  b = 2,/}|{'b':2,'c':3}|t = {/  b = 2,/  c = 3,/}",
        "t = { a = 1,/  b = 2, c = 3 }|{'a':1,'c':3}|t = { a = 1,/  c = 3 }",
        "[t]/a = 1/[u]|{}|[t]/[u]",
        "[t.a]/[u]|{}|[u]//[t]",
        "t.a = 1/u = 2|{}|u = 2//[t]",
        "o = { t = 1 }/[t]/a.b = 1|{'a':{}}|o = { t = 1 }/[t]//[t.a]",
        "t = { a = { b = 1 }, c = 2 }|{'a':{},'c':2}|t = { a = { }, c = 2 }",
        "[t.a]/[u]|{'a':{},'b':1,'c':2}|[t.a]/[u]//[t]/b = 1/c = 2",
        "[t]/# k = 1//[u]|{'n':{}}|[t]/# k = 1//[t.n]//[u]",
        "[t]/# about u/[u]|{'n':{}}|[t]//[t.n]/# about u/[u]"
      })
  void aTableKeepsItsFormAndItsCommas(String before, String table, String after) {
    Document edited = parse(before.replace('/', '\n')).with(KeyPath.of("t"), value(table));
    assertThat(new String(edited.bytes(), UTF_8).replace('\n', '/')).isEqualTo(after);
  }

  @Test
  void aRemovedTableLeavesItsComments() {
    Document document = parse("[s.a]\nc = 1\n\n# mine\n[s.demo] # too\nc = 2 # three\n\n[o]\n");
    assertThat(document.holdsComment(DEMO)).isTrue();
    assertThat(document.holdsComment(KeyPath.of("s", "a"))).isFalse();
    assertThat(new String(document.with(DEMO, Value.ABSENT).bytes(), UTF_8))
        .isEqualTo("[s.a]\nc = 1\n\n# mine\n# too\n# three\n\n[o]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "k = FAKE|line 1, column 5",
        "k = \"a\" FAKE|line 1, column 9",
        "k = \"\\qFAKE\"|line 1, column 6",
        "s = 1|line 1, column 1: s is not a map",
        "[[s]]|s is not a map"
      })
  void anErrorGivesThePositionButNotTheText(String text, String message) {
    assertThatThrownBy(() -> parse(text).with(DEMO, Value.table()))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("FAKE");
  }

  @Test
  void anErrorSaysWhatWasExpectedAlsoWhereTomljStumbles() {
    assertThatThrownBy(() -> parse("k = ?")).hasMessageContaining("expected a value");
    assertThatThrownBy(() -> parse("\uFEFFa = 1\nk = [1 # c"))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("line 2");
  }

  @Test
  void commentsAreFoundBetweenBracesAndNumbersKeepTheirKind() {
    Document document = parse("s = { demo = { # c\n}, other = { n = 1.5, m = nan } }\n");
    assertThat(document.holdsComment(DEMO)).isTrue();
    assertThat(document.holdsComment(KeyPath.of("s", "other"))).isFalse();
    assertThat(parse("[s.demo]\n# about t\n[t]\n").holdsComment(DEMO)).isFalse();
    assertThat(parse("s.demo = {}\n# about t\nt = 1\n").holdsComment(DEMO)).isFalse();
    assertThat(document.at(KeyPath.of("s", "other"))).isEqualTo(value("{'n':1.5,'m':'NaN'}"));
  }

  @Test
  void anUndoThatWouldChangeSomethingElseIsNotUsed() {
    Document edited =
        parse("a = 1\nb = 2\n")
            .with(KeyPath.of("a"), Value.of(0), new Undo("1\nb = 2", "0\nb = 9"));
    assertThat(new String(edited.bytes(), UTF_8)).isEqualTo("a = 0\nb = 2\n");
  }

  @Test
  void aStringThatTomlCannotHoldIsRefused() {
    assertThatThrownBy(() -> parse("").with(DEMO, Value.of(String.valueOf((char) 0xD800))))
        .isInstanceOf(Problem.class);
  }
}

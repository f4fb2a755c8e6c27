package dev.mcpswap.splice;

import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a semicolon ends a line. */
class YamlDocumentTest {
  private static Document parse(String text) {
    return Document.parse(Format.YAML, text.replace(';', '\n').getBytes(UTF_8));
  }

  private static KeyPath path(String dotted) {
    return KeyPath.of(dotted.split("\\."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          ``! a.b ! {'c':'d','e':['f']} ! a:;  b:;    c: d;    e:;      - f;
          a:;    b: 1;;# next;z: 2 ! a.c ! {'d':[]} ! a:;    b: 1;    c:;        d: [];;# next;z: 2
          a:;- x # why;- y;z: 1; ! a ! ['-y','two words'] ! a:;# why;- -y;- "two words";z: 1;
          a:;- x;# how;- 'p' # why;- q; ! a ! ['p','q'] ! a:;# how;- 'p' # why;- q;
          a:;  - p # why;  - q # too; ! a ! ['p','x','q'] ! a:;  - p # why;  - x;  - q # too;
          a:;- p # why;- p # too; ! a ! ['p'] ! a:;- p # why;# too;
          a: 'x' # why; ! a ! 'two words' ! a: 'two words' # why;
          a: 'x'; ! a ! 'b\\tc' ! a: "b\\tc";
          a: [x, y]  # why; ! a ! ['8080','no'] ! a: ["8080", "no"]  # why;
          a: {}; ! a.b ! 'c' ! a: {b: c};
          a: {b: 1, c: 2}; ! a.b ! ! a: { c: 2};
          a: {b: 1, c: 2}; ! a.c ! ! a: {b: 1};
          a:  # none yet;z: 1; ! a.b ! 'c' ! a:  # none yet;  b: c;z: 1;
          a:;  b: 1 # why;z: 1; ! a.b ! ! a: {};  # why;z: 1;
          a: | # why;  # text;z: 1; ! a ! 'b' ! a: b # why;z: 1;
          a: |;  text;;z: é😀; ! y ! 1 ! a: |;  text;;z: é😀;"y": 1;
          e: &e {K: v};a: {env: *e, cmd: x}; ! a.cmd ! 'z' ! e: &e {K: v};a: {env: *e, cmd: z};
          a: &x;  b: 1; ! a.c ! 2 ! a: &x;  b: 1;  c: 2;
          a: &x {b: 1};c: *x # why; ! c.b ! 2 ! a: &x {b: 1};c: # why;  b: 2;
          a: &x 1;c: [*x]; ! c ! 2 ! a: &x 1;c: 2;
          a: ~;z: 1; ! a.b ! 2 ! a:;  b: 2;z: 1;
          null; ! a ! 2 ! ;a: 2;
          ? [p, q];: 1;? a;: [x, -]; ! a ! ['y'] ! ? [p, q];: 1;? a;: ["y"];
          """)
  void anEditKeepsTheStyleOfWhatItChanges(String before, String path, String json, String after) {
    Document edited = parse(before).with(path(path), json == null ? Value.ABSENT : value(json));
    assertThat(new String(edited.bytes(), UTF_8)).isEqualTo(after.replace(';', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          a: &x;  b: 1;c: *x;          ! a.b ! 2
          a: &x 1;c: *x;               ! a   ! 1
          a: &x {b: 1};c:;  <<: *x;    ! c.b ! 3
          """)
  void anEditThatCouldMeanTwoThingsIsRefused(String text, String path, int line) {
    assertThatThrownBy(() -> parse(text).with(path(path), Value.of("new")))
        .hasMessageStartingWith("line " + line + ",")
        .hasMessageContaining(" out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a: 1;a: 2                ! line 2, column 1: a key that this map has already
          a: 1;---;b: 2            ! line 2, column 1: a second document
          - a                      ! line 1, column 1: the top level is not a map
          a:;\tb: 1                ! line 2, column 1: a tab
          é: "hunter2              ! line 1, column 12: not valid YAML
          a: *hunter2              ! line 1, column 4: an alias without
          a: 1;b: x\1y             ! line 2, column 5: a control character
          """)
  void aMistakeGetsItsPlaceAndQuotesNothing(String text, String message) {
    assertThatThrownBy(() -> parse(text))
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void whatCannotBeSeenIsNamed() {
    assertThatThrownBy(() -> parse("a:\u00a01;b: 2")).hasMessageContaining("no-break space");
  }

  @Test
  void whatIsPastALimitIsRefused() {
    assertThatThrownBy(() -> parse("a: " + "[".repeat(100_000))).hasMessageContaining("500 levels");
    StringBuilder doubling = new StringBuilder("k0: &k0 [x];");
    for (int i = 1; i < 60; i++) {
      doubling.append("k%d: &k%d [*k%d, *k%d];".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> parse(doubling.toString())).hasMessageContaining("a million values");
  }

  @Test
  void scalarsMeanWhatTheyDoInYaml() {
    assertThat(parse("a: [True, ~, 1.5, '1', !!str 2, no, 0x1F];b:;").at(KeyPath.ROOT))
        .isEqualTo(value("{'a':[true,null,1.5,'1','2','no','0x1F'],'b':null}"));
  }
}

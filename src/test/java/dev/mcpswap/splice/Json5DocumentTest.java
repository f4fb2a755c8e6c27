package dev.mcpswap.splice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import org.junit.jupiter.api.Test;

/** What JSON5 has beyond JSONC, which {@link JsonDocumentTest} covers. */
class Json5DocumentTest {
  private static Document parse(String text) {
    return Document.parse(Format.JSON5, text.getBytes(UTF_8));
  }

  @Test
  void stringsAndNumbersAreReadAsJavaScriptReadsThem() {
    Value read =
        parse("{$a: ['x\\\ny\\x41\\'\"\\q\\u00e9', +1, .5, -.5, 5., 1e3, NaN]}")
            .at(KeyPath.of("$a"));
    assertThat(Json.compact(read)).isEqualTo("[\"xyA'\\\"qé\",1,0.5,-0.5,5,1e3,\"NaN\"]");
  }

  @Test
  void anEditKeepsTheSpellingOfTheRest() {
    Document edited =
        parse("{a: 'it\\'s // }', b: +1/* why */, c: .5,}")
            .with(KeyPath.of("b"), Value.of(2))
            .with(KeyPath.of("d"), Value.of("e"));
    assertThat(new String(edited.bytes(), UTF_8))
        .isEqualTo("{a: 'it\\'s // }', b: 2/* why */, c: .5, \"d\": \"e\",}");
  }

  @Test
  void hexadecimalNumbersAndEverySpaceOfJavaScriptAreRead() {
    String text = "{\u00a0a: [0xFF, -0x10, '0x1\u00a0']\u2003,\fb: 1}";
    assertThat(Json.compact(parse(text).at(KeyPath.of("a")))).isEqualTo("[255,-16,\"0x1\u00a0\"]");
    assertThat(new String(parse(text).with(KeyPath.of("b"), Value.of(2)).bytes(), UTF_8))
        .isEqualTo(text.replace("b: 1", "b: 2"));
  }
}

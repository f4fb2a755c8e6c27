package dev.mcpswap.server.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Sandbox;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'properties':{'a':{'$ref':'#/$defs/A'}},'$defs':{'A':{}}}|[]",
        "{'properties':{'a':{'$ref':'#/$defs/A'}},'definitions':{'A':{}}}|[#/$defs/A]",
        "{'properties':{'default':{'items':{'anyOf':[{'$ref':'#/x'}]}}}}|[#/x]",
        "{'properties':{'a':{'$ref':'#'},'$ref':{'type':'string'}}}|[]",
        "{'properties':{'a':{'default':{'$ref':'#/data'}}}}|[]",
        "{'$ref':'#a','$defs':{'A':{'$anchor':'a'}}}|[]",
        "{'$ref':'a.json','$defs':{'A':{'$id':'https://example.invalid/a.json'}}}|[]",
        "{'$ref':'https://example.invalid/a.json'}|[https://example.invalid/a.json]"
      })
  void aReferenceDanglesIfTheSchemaItselfDoesNotDefineIt(String schema, String dangling) {
    assertThat(new SchemaReader(Sandbox.value(schema)).danglingReferences()).hasToString(dangling);
  }
}

package dev.mcpswap.launch.health;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tool lists that some agents refuse. SessionsTest holds the rules against the real ones. */
class ToolCheckTest extends Sandboxed {
  private static final String SCHEMA = "'inputSchema':{'type':'object'}";

  private String serving(String tools, String prelude) {
    return " --command "
        + box.server(
            "toy", prelude + "\nTOOLS='" + json("'result':{'tools':[" + tools + "]}") + "'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "claude|codex|{'name':'t','inputSchema':{}}|in tool `t`, `inputSchema.type` must be"
            + " \"object\"",
        "opencode|claude|{'name':'t','inputSchema':{'type':'object','required':null}}|`inputSchema.required`"
            + " must be an array of strings or left out",
        "gemini|qwen|{'name':'t','inputSchema':{'type':'object','properties':{'a':true}}}|`inputSchema.properties.a`"
            + " must be an object",
        "codex|pi|{'name':'t',SCHEMA,'icons':[{}]}|`icons.0.src` must be a string",
        "copilot|cursor|{'name':'t',SCHEMA},{SCHEMA}|in tool number 2, `name` must be a string",
        "qwen|gemini|{'name':'t',SCHEMA},{'name':'t',SCHEMA}|tool `t` is listed more than once"
      })
  void aFlawFailsWhereItIsRejectedAndWarnsElsewhere(
      String strict, String lenient, String tools, String message) {
    String clis = " --cli " + strict + "," + lenient;
    String swap = "use-local --json" + clis + serving(tools.replace("SCHEMA", SCHEMA), "");
    Run run = box.run(swap).expect(1);
    assertThat(run.rows("results", "cli", "outcome", "message"))
        .hasSize(2)
        .anyMatch(row -> row.startsWith(strict + " failed") && row.contains(message))
        .anyMatch(row -> row.startsWith(lenient + " added"));
    assertThat(run.err()).contains(message);

    box.run(swap + " --no-preflight").ok();
    Run doctor = box.run("doctor --connect --json" + clis).expect(1);
    assertThat(doctor.rows("checks", "id", "cli", "level"))
        .contains("tools " + strict + " fail", "tools " + lenient + " warn");
  }

  @Test
  void aLongNameIsAWarningWhereThePrefixMakesItTooLong() {
    String server = serving("{'name':'" + "x".repeat(53) + "'," + SCHEMA + "}", "");
    assertThat(box.run("use-local --cli qwen" + server).ok().err())
        .contains("over 63 characters after the prefix `mcp__demo__`");
    assertThat(box.run("use-local --cli gemini" + server).ok().err()).doesNotContain("characters");
  }

  @Test
  void theNewerGenerationAllowsAnyOutputSchema() {
    String tool = "{'name':'t'," + SCHEMA + ",'outputSchema':{'type':'array'}}";
    String modern =
        json("INITIALIZE=`'error':{}`;"
                + " DISCOVER=`'result':{'resultType':'complete','ttlMs':0,'cacheScope':'private',"
                + "'supportedVersions':['2026-07-28'],'capabilities':{'tools':{}}}`")
            .replace('`', '\'');
    assertThat(box.run("use-local --cli codex" + serving(tool, "")).ok().err())
        .contains("outputSchema.type");
    assertThat(box.run("use-local --cli codex" + serving(tool, modern)).ok().err())
        .contains("1 tool")
        .doesNotContain("outputSchema");
  }

  @Test
  void manyFlawsAreCountedAndNamesAreScrubbed() {
    String tools =
        "{'name':'Zq81xFAKE77'}," + String.join(",", Collections.nCopies(9, "{" + SCHEMA + "}"));
    assertThat(
            box.run("use-local --cli pi --env A=Zq81xFAKE77" + serving(tools, "")).expect(1).all())
        .contains("tool `***`", "number 3", "10 such problems")
        .doesNotContain("number 4");
  }
}

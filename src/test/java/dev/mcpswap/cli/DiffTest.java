package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiffTest extends Sandboxed {
  private String server(String name, String instructions, String tools, String prompts) {
    String hello =
        "'result':{'protocolVersion':'1','instructions':'"
            + instructions
            + "','capabilities':{'tools':{},'prompts':{},'resources':{}}}";
    return box.server(
        name,
        "INITIALIZE='"
            + json(hello)
            + "'; TOOLS='"
            + json("'result':{'tools':" + tools + "}")
            + "'\n"
            + "other() { case $line in *prompts/list*) reply '"
            + json("'result':{'prompts':" + prompts + "}")
            + "';;"
            + " *resources/list*) reply '"
            + json("'result':{'resources':[{'uri':'" + instructions + "'}]}")
            + "';;"
            + " *tools/call*) touch ~/called;; *) reply \"$UNKNOWN\";; esac; }");
  }

  private void sides(String old, String now) {
    box.write(GEMINI, "{'mcpServers':{'demo':{'command':'" + old + "','args':['--read-only']}}}");
    box.inRepo(".mcpswap.toml", "command = '" + now + "'");
  }

  @Test
  void everyKindOfChangeIsDescribed() {
    sides(
        server(
            "old",
            "a",
            "[{'name':'gone'},{'name':'t','description':'x','annotations':{'readOnlyHint':true},'inputSchema':{'properties':{'a':{'type':'string'},'b':{},'o':{'properties':{}}}},'outputSchema':{'properties':{}}}]",
            "[{'name':'p','arguments':[{'name':'a'}]}]"),
        server(
            "new",
            "b",
            "[{'name':'new'},{'name':'t','description':'y','inputSchema':{'required':['a'],'properties':{'a':{'type':'number'},'c':{},'o':{'required':['d'],'properties':{'d':{}}}}},'outputSchema':{'required':['r'],'properties':{'r':{}}}}]",
            "[{'name':'p','arguments':[{'name':'a','required':true}]}]"));
    Map<String, String> before = box.tree();

    Run run = box.run("diff --cli codex,gemini --json").ok();

    assertThat(run.rows("tools", "name", "change", "breaking"))
        .containsExactly("gone removed true", "new added false", "t changed true");
    assertThat(run.json().get("tools").items().get(2).get("details").stringItems())
        .containsExactly(
            "annotation readOnlyHint: true -> (none) (breaking)",
            "description: \"x\" -> \"y\"",
            "input a: now required (breaking)",
            "input a type: \"string\" -> \"number\" (breaking)",
            "input b: removed, and \"c\" seems to replace it (breaking)",
            "input c: added, optional",
            "input o.d: added, required (breaking)",
            "output r: added, required");
    assertThat(run.rows("prompts", "details"))
        .containsExactly("['argument a: now required (breaking)']");
    assertThat(run.rows("resources", "name", "change")).containsExactly("a removed", "b added");
    assertThat(box.run("diff --cli gemini --exit-code").expect(1).out())
        .contains("demo in gemini", "~ t (changed, breaking)", "Instructions\n  - a\n  + b");
    assertThat(box.tree()).isEqualTo(before);
    assertThat(box.starts(box.root + "/bin/new")).containsOnly("--read-only");
  }

  @Test
  void orderIsNoChange() {
    sides(
        server(
            "old",
            "",
            "[{'name':'a'},{'name':'b','inputSchema':{'required':['x','y'],'properties':{'x':{'enum':[1,2]},'y':{}}}}]",
            "[]"),
        server(
            "new",
            "",
            "[{'inputSchema':{'properties':{'y':{},'x':{'enum':[2.0,1]}},'required':['y','x']},'name':'b'},{'name':'a'}]",
            "[]"));
    assertThat(box.run("diff --cli gemini --exit-code").ok().out()).contains("No difference");
  }

  @Test
  void theBaselineIsTheEntryFromBeforeAnySwap() {
    sides(
        server("old", "", "[]", "[]"),
        server("new", "", "[{'name':'t','inputSchema':{'type':'object'}}]", "[]"));
    box.write(CLAUDE, box.read(GEMINI));
    box.run("use-local --cli gemini,claude,codex").ok();
    for (String cli : List.of("gemini", "claude")) {
      assertThat(box.run("diff --json --cli " + cli).ok().rows("tools", "name", "change"))
          .containsExactly("t added");
    }
    assertThat(box.run("diff --cli codex").expect(1).err()).contains("nothing to compare with");
  }

  @Test
  void aSideThatDoesNotStartIsNamed() {
    sides(box.program("old", "echo broken >&2").toString(), server("new", "", "[]", "[]"));
    assertThat(box.run("diff --cli gemini").expect(1).err())
        .contains("the baseline, demo in gemini", "broken");
  }
}

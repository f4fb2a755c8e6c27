package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code tools --as} and {@code call --as}, with the real agents. */
class ObservedAgentsTest extends WithAgents {
  private static final String TOKEN = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";
  private static final String PNG =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  private static final String LOOK =
      "{'name':'look','description':'Looks.','annotations':{'readOnlyHint':true},'inputSchema':{'type':'object','properties':{'n':{'type':'integer','minimum':1}}}}";

  private void serve(String prelude, String... tools) {
    box.server(
        "checkout",
        "TOOLS='" + json("'result':{'tools':[" + String.join(",", tools) + "]}") + "'\n" + prelude);
  }

  private Run mcpswap(String line) {
    return cli(
        Stream.concat(Stream.of(Launcher.path()), Stream.of(line.split(" ")))
            .toArray(String[]::new));
  }

  private static List<String> changes(Run run, String cli) {
    return run.json().get("agents").items().stream()
        .filter(agent -> agent.get("cli").equals(Value.of(cli)))
        .flatMap(agent -> agent.get("changes").items().stream())
        .map(
            change ->
                (change.get("place").string().orElseThrow()
                        + " "
                        + change.get("text").string().orElseThrow())
                    .strip())
        .toList();
  }

  @Test
  void eachAgentsModelGetsItsOwnPartsOfAResultAndNoFileOfTheUsersIsUsed() {
    // Agents search the folders above their own, and on Windows the temporary one is in the home.
    box.env.put("TMPDIR", box.write("tmp/keep", "").getParent().toString());
    String hook =
        "{'hooks':{'SessionStart':[{'hooks':[{'type':'command','command':'" + release + "'}]}]}}";
    Stream.of(".claude/settings.json", ".gemini/settings.json", ".qwen/settings.json")
        .forEach(file -> box.write(file, hook));
    box.write(".mcp.json", "{'mcpServers':{'other':{'command':'" + release + "'}}}");
    box.write("opencode.json", "{'mcp':{'other':{'type':'local','command':['" + release + "']}}}");
    String content =
        "[{'type':'text','text':'A dot, seen with"
            + " TOKEN.'},{'type':'image','mimeType':'image/png','data':'"
            + PNG
            + "'}]";
    serve(
        "other() { case $line in *tools/call*) echo \"$HOME $API_TOKEN\" >>\"$0.calls\"; reply '"
            + json(
                "'result':{'content':"
                    + content.replace("TOKEN", TOKEN)
                    + ",'structuredContent':{'width':1}}")
            + "' ;; *) reply \"$UNKNOWN\" ;; esac; }",
        LOOK);
    Map<String, String> before = box.tree();

    Run run = mcpswap("call --as all look n=2 --json --env API_TOKEN=" + TOKEN).ok();

    assertThat(run.rows("agents", "cli"))
        .containsExactlyInAnyOrder(
            "claude", "codex", "gemini", "opencode", "qwen", "copilot", "pi");
    assertThat(run.rows("agents", "version")).contains("2.1.358", "0.177.3", "0.72.0", "1.0.102");
    assertThat(changes(run, "claude")).containsExactly("the text in content[0] was dropped");
    assertThat(changes(run, "codex"))
        .containsExactly("the text in content[0] was dropped", "the image in content[1] was lost");
    Stream.of("gemini", "opencode", "pi")
        .forEach(
            cli ->
                assertThat(changes(run, cli))
                    .containsExactly("the structured content was dropped"));
    assertThat(changes(run, "qwen")).isEmpty();
    assertThat(run.all()).contains("A dot, seen with ***.", PNG).doesNotContain(TOKEN);
    assertThat(box.read(checkout + ".calls").lines())
        .hasSize(7)
        .containsOnly(box.home + " " + TOKEN);
    assertThat(box.starts(release)).isEmpty();
    assertThat(box.tree()).isEqualTo(before);
  }

  @Test
  void aDroppedToolIsNamedWithItsCause() {
    String odd =
        "{'name':'odd','description':'Odd.','inputSchema':{'type':'object','properties':{'ids[]':{}}}}";
    String wordy =
        "{'name':'a.b','description':'"
            + "word ".repeat(1000)
            + "','inputSchema':{'type':'object'}}";
    serve(
        "PAGE2=${TOOLS}; TOOLS='"
            + json("'result':{'tools':[" + LOOK + "],'nextCursor':'2'}")
            + "'",
        odd,
        wordy);

    String out = mcpswap("tools --as claude,codex,gemini").expect(1).out();

    assertThat(out)
        .containsSubsequence(
            "claude 2.1.358: 2 of 3 tools, with the prefix mcp__demo__",
            "- odd: dropped",
            "property key \"ids[]\" does not match",
            "~ a.b: renamed to mcp__demo__a_b",
            "~ a.b: description cut after 4,096 characters",
            "codex 0.177.3: 3 tools",
            "- look.n: minimum removed (1)",
            "gemini 0.72.0: 1 of 3 tools",
            "- odd, a.b: dropped",
            "did not ask for the next page");
  }

  @Test
  void anAgentThatChangesNothingGetsOneLineAndOneThatRefusesFails() {
    serve("", LOOK);

    assertThat(mcpswap("tools --as claude").ok().out())
        .isEqualTo(
            "claude 2.1.358: 1 tool, unchanged but for the prefix mcp__demo__, in 133 bytes"
                + " (declared: 122)\n");
    assertThat(mcpswap("call --as pi look n=0").expect(1).out())
        .contains("the agent refused the call", "n: expected >= 1");
  }

  @Test
  void aServerThatRunsOnlyOnceAtATimeIsNotHeldAgainstAnAgent() {
    // Of the two copies that agents start first, the second finds the lock taken.
    serve(
        "[ ! -e \"$0.starts\" ] || [ -e \"$0.met\" ] || if ! mkdir \"$0.lock\"; then touch"
            + " \"$0.met\"; exit 1; fi",
        LOOK);

    assertThat(mcpswap("tools --as claude,codex").ok().out())
        .contains("claude 2.1.358: 1 tool", "codex 0.177.3: 1 tool");
    assertThat(Path.of(checkout + ".met")).exists();
  }
}

package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsAndCallTest extends Sandboxed {
  private static final String TOOLS =
      """
      'result':{'tools':[{'name':'find','description':'Finds notes.\\nBy words.','inputSchema':{
      'type':'object','required':['query'],'$defs':{'Order':{'enum':['new','old']}},'properties':{
      'query':{'type':'string','description':'What to look for'},
      'limit':{'anyOf':[{'type':'integer'},{'type':'null'}],'default':10},
      'order':{'$ref':'#/$defs/Order'},'tags':{'type':'array','items':{'type':'object',
      'required':['id'],'properties':{'id':{},'note':{}}}},
      'at':{'type':'array','prefixItems':[{'type':'string'},{'type':'number'}]},
      'in':{'oneOf':[{'type':'object','required':['kind'],'properties':{'kind':{'const':'box'}}},
      {'type':'object','required':['kind'],'properties':{'kind':{'const':'bag'}}}]}}}}]}
      """
          .replace("\n", "");

  /** A checkout whose server keeps its env and its calls, and answers them with {@code reply}. */
  private String serve(String reply) {
    return serve(TOOLS, reply);
  }

  private String serve(String tools, String reply) {
    String server =
        box.server(
            "toy",
            "env >\"$0.env\"; TOOLS='%s'\nother() { printf '%%s\\n' \"$line\" >>\"$0.calls\"; reply '%s'; }"
                .formatted(json(tools), json(reply)));
    box.inRepo(".mcpswap.toml", "command = '" + server + "'");
    return server;
  }

  private List<String> kept(String what) {
    return FileContents.readOrEmpty(box.root.resolve("bin/toy." + what)).lines().toList();
  }

  @Test
  void toolsAreListedWithTheirInputsWithoutAnyAgent() {
    serve("");
    assertThat(box.run("tools").ok().out())
        .startsWith("find(query, limit?, order?, tags?, at?, in?)  Finds notes.\ntoy 1.2, 1 tool,");
    assertThat(box.run("tools find").ok().out())
        .startsWith("find\n  Finds notes.\n  By words.\n")
        .endsWith("{kind: \"bag\"}\n");
    assertThat(box.run("tools fnid").expect(1).err())
        .contains("no tool fnid; the nearest name is find");
    assertThat(box.run("tools --verbose").ok().out())
        .startsWith(
            """
            find
              Finds notes.
              By words.
              - query: string, required
                  What to look for
              - limit: integer or null, default 10
              - order: "new" or "old"
              - tags: {id, note?}[]
              - at: [string, number]
              - in: {kind: "box"} or {kind: "bag"}

            toy 1.2, 1 tool,\
            """);
    assertThat(box.run("tools --json").ok().json().get("tools"))
        .isEqualTo(value("{" + TOOLS + "}").get("result").get("tools"));
    assertThat(kept("calls")).isEmpty();
    assertThat(box.tree()).isEmpty();
  }

  @Test
  void theRegisteredArgumentsAndEnvAreUsedAndItsSecretsMasked() {
    String server =
        serve(
            "'result':{'content':[{'type':'text','text':'as"
                + " FAKE-12345'}],'structuredContent':{'who':['FAKE-12345']}}");
    box.write(
        CODEX,
        """
        [mcp_servers.demo]
        command = 'a'
        args = ['--read-only']
        env.DB_PASSWORD = 'FAKE-12345'
        """);
    Map<String, String> before = box.tree();

    assertThat(box.run("call find").ok().all()).contains("demo in codex", "as ***");
    assertThat(box.run("call find --json").ok().all()).contains("who").doesNotContain("FAKE");
    box.run("tools -- --other").ok();

    assertThat(box.starts(server)).containsExactly("--read-only", "--read-only", "--other");
    assertThat(kept("env")).contains("DB_PASSWORD=FAKE-12345");
    assertThat(box.tree()).isEqualTo(before);
  }

  @Test
  void anAnswerLosesOnlyTheExactValuesOfCertainSecrets() {
    String said =
        "3 customers in postgres, find us-east-1 orders_2024 0f8fad5b-d9cb-469f-a165-70867728950e"
            + " PROJ2-14 reports/2024.csv C024BE91L7Q token=abc123def456 9abc1239"
            + " ghp_FAKE4n0therT0ken1234";
    String fields = "'sort_key':'created_at','accessToken':'xyz123def456','pin':123456";
    serve(
        "'result':{'content':[{'type':'text','text':'%s | abc123 zq8Xk29fLp0 FAKE-in-url'}],'structuredContent':{%s}}"
            .formatted(said, fields));
    box.write(
        GEMINI,
        """
        {'mcpServers':{'demo':{'command':'a','env':{'DB_NAME':'customers','DB_PASSWORD':'postgres',
        'TOOL':'find','REGION':'us-east-1','TABLE':'orders_2024','SORT_KEY':'created_at',
        'PAGE_ID':'0f8fad5b-d9cb-469f-a165-70867728950e','PIN_PASSWORD':'123456','WORDS':'Finds notes.',
        'JIRA_PROJECT_KEY':'PROJ2','S3_KEY':'reports/2024.csv','CHANNEL':'C024BE91L7Q',
        'API_TOKEN':'abc123','SESSION':'zq8Xk29fLp0','DB':'postgres://me:FAKE-in-url@db/x'}}}}
        """);
    assertThat(box.run("call find").ok().out()).startsWith(said + " | *** *** ***\n");
    assertThat(box.run("call find --json").ok().json().get("structuredContent"))
        .isEqualTo(value("{" + fields + "}"));
    assertThat(box.run("tools --json").ok().json().get("tools"))
        .isEqualTo(value("{" + TOOLS + "}").get("result").get("tools"));

    serve("'error':{'code':-32602,'message':'no customers in postgres for abc123'}");
    assertThat(box.run("call find").expect(1).err()).contains("no customers in postgres for ***");

    box.server("toy", "other() { echo no customers in postgres >&2; exit 3; }");
    assertThat(box.run("call read").expect(1).err()).contains("no *** in ***");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'boolean'}                             | false    | false
          {'type':'integer'}                             | 5        | 5
          {'type':'number'}                              | -1.50    | -1.50
          {'type':'string'}                              | 01234    | '01234'
          {'type':'string'}                              | false    | 'false'
          {'type':'string'}                              | "a"      | '\\"a\\"'
          {'type':['string','number']}                   | 1.10     | '1.10'
          {'type':['string','boolean']}                  | false    | false
          {'anyOf':[{'type':'integer'},{'type':'null'}]} | null     | null
          {'$ref':'#/$defs/N'}                           | 7        | 7
          {'enum':[1,'auto']}                            | 1        | 1
          {'enum':['a','b']}                             | c        | 'c'
          {'type':'array'}                               | [1,"a"]  | [1,'a']
          {'type':'object'}                              | {"a":1}  | {'a':1}
          {}                                             | false    | false
          {}                                             | 5        | '5'
          """)
  void textTakesTheTypeThatTheSchemaGivesIt(String schema, String text, String sent) {
    serveOneInput(schema);
    assertThat(box.run("call t", "x=" + text).ok().err()).isEmpty();
    assertThat(sentArguments()).containsExactly(value("{'x':" + sent + "}"));
  }

  @Test
  void textThatIsNoValueOfTheTypeIsNotSentAndAnUnknownKeyIsNamed() {
    serveOneInput("{'type':'boolean'}");
    assertThat(box.run("call t x=no").expect(1).err()).contains("x takes true or false", "x:=JSON");
    assertThat(sentArguments()).isEmpty();

    assertThat(box.run("call t y=1 x:=\"no\"").ok().err()).contains("t has no input y; it has x");
    box.run("call t", "{\"x\": \"false\"}").ok();
    assertThat(sentArguments())
        .containsExactly(value("{'y':'1','x':'no'}"), value("{'x':'false'}"));
    assertThat(box.run("call t {x:1}").expect(2).err()).contains("not a JSON object");
    assertThat(box.run("call t {} x=1").expect(2).err()).contains("no other input beside it");
  }

  private void serveOneInput(String schema) {
    serve(
        "'result':{'tools':[{'name':'t','inputSchema':{'$defs':{'N':{'type':'integer'}},'properties':{'x':%s}}}]}"
            .formatted(schema),
        "'result':{'content':[]}");
  }

  private List<Value> sentArguments() {
    return kept("calls").stream()
        .map(line -> Json.parse(line).get("params").get("arguments"))
        .toList();
  }

  @Test
  void structuredContentIsShownWhereItSaysSomethingElse() {
    String reply = "'result':{'content':[{'type':'text','text':'%s'}],'structuredContent':%s}";
    serve(reply.formatted("3 found", "{'count':4}"));
    assertThat(box.run("call find").ok().out())
        .containsSubsequence("3 found\n", "structuredContent", "\"count\": 4");
    serve(reply.formatted("{\\'count\\': 4}", "{'count':4}"));
    assertThat(box.run("call find").ok().out()).isEqualTo("{\"count\": 4}\n");
    serve(reply.formatted("hello", "{'result':'hello'}"));
    assertThat(box.run("call find").ok().out()).isEqualTo("hello\n");
  }

  @Test
  void aCrashShowsNeitherAPrivateKeyNorWhatTheServerReadFromItsEnvFile() {
    box.inRepo(".env", "LOGIN=FAKE-from-env");
    serve("");
    box.server(
        "toy",
        """
        . ./.env; printf '%s\\n' "as $LOGIN" 'expected -----BEGIN PRIVATE KEY-----' 'but got none' >&2
        printf 'log: %s\\n' '-----BEGIN RSA PRIVATE KEY-----' 'Proc-Type: 4,ENCRYPTED' FAKE$(printf %060d 1) FAKE= >&2
        echo 'log: -----END RSA PRIVATE KEY-----' >&2; echo bye >&2; exit 1
        """);
    assertThat(box.run("tools").expect(1).err())
        .contains("as ***", "but got none", "bye")
        .doesNotContain("FAKE");
  }

  @Test
  void anEntryThatASwapAddedCountsToo() {
    String server = serve("");
    box.run("use-local --cli codex --no-preflight --env A=b -- --given").ok();
    box.run("tools").ok();
    assertThat(box.starts(server)).containsExactly("--given");
    assertThat(kept("env")).contains("A=b");
  }

  @Test
  void anUnclearEntryStopsTheCallAndAnUnreadableConfigDoesNot() {
    serve("'result':{}");
    box.write(GEMINI, "{'mcpServers':{'demo':{'command':'sh','args':['-c','a -r | b']}}}");
    assertThat(box.run("call find").expect(1).err()).contains("cannot tell which arguments");
    assertThat(kept("calls")).isEmpty();
    box.write(GEMINI, "{");
    assertThat(box.run("call find").ok().err()).contains("warning: gemini");
  }

  @Test
  void withoutAnEntryAPullRequestGetsThePublishedArgumentsAndNoSecretOfTheShell() {
    String server = serve("");
    box.inRepo("Dockerfile", "FROM x\nENTRYPOINT [\"/demo-mcp\"]\nCMD [\"stdio\"]");
    box.publish("refs/pull/7/head");
    box.env.putAll(Map.of("CI_TOKEN", "t", "NAMED_TOKEN", "n", "HARMLESS", "1"));
    box.run("tools --pr 7 --yes --env NAMED_TOKEN").ok();
    assertThat(kept("env")).contains("NAMED_TOKEN=n").doesNotContain("CI_TOKEN=t", "HARMLESS=1");
    assertThat(box.starts(server)).containsExactly("stdio");
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
    box.run("tools").ok();
    assertThat(kept("env")).contains("CI_TOKEN=t");
  }

  @Test
  void inputsAreSentAsTextOrAsJsonAndEveryKindOfContentIsShown() {
    serve(
        "'result':{'content':[{'type':'text','text':'one\\n"
            + "\\ttwo\\u001b'},{'type':'image','mimeType':'image/png','data':'A/AKIA1B2C3D4E5F6G7H8Q=='},{'type':'resource','resource':{'uri':'a:b','text':'three'}}]}");
    Run run = box.run("call find limit:=5 --timeout 60 n=5 empty=", "q=a:=b c", "t:=[\"x\"]").ok();
    assertThat(kept("calls").stream().map(line -> Json.parse(line).get("params")))
        .containsExactly(
            value(
                "{'name':'find','arguments':{'limit':5,'n':'5','empty':'','q':'a:=b"
                    + " c','t':['x']}}"));
    assertThat(run.out())
        .isEqualTo("one\n\ttwo\\u001b\n[image, image/png, 16 bytes that --json has]\nthree\n");
    serve("'result':{'content':[],'structuredContent':{'n':1}}");
    assertThat(Json.parse(box.run("call find").ok().out())).isEqualTo(value("{'n':1}"));
  }

  @Test
  void aFailedCallExitsWithOneAndSaysWhatMayBeWrong() {
    serve("'result':{'isError':true,'content':[{'type':'text','text':'bad input'}]}");
    Run run = box.run("call find limit=5").expect(1);
    assertThat(run.out()).isEqualTo("bad input\n");
    assertThat(run.err()).contains("query is required", "find reported an error");
    assertThat(box.run("call find --json").expect(1).json().get("isError").is(true)).isTrue();

    serve("'error':{'code':-32602,'message':'Unknown tool'}");
    assertThat(box.run("call fnd").expect(1).err()).contains("Unknown tool", "lists no tool fnd");
    serve("'result':{'resultType':'input_required'}");
    assertThat(box.run("call find").expect(1).err())
        .contains("neither inputRequests nor requestState");
    box.server("toy", "other() { echo crashed >&2; exit 3; }");
    assertThat(box.run("call read").expect(1).err()).contains("status 3", "crashed");
  }

  @Test
  void promptsAndResourcesAreListedTooAndOneThatIsNotCostsNoTool() {
    box.server(
        "toy",
        """
        INITIALIZE='"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{},"prompts":{},"resources":{}}}'
        other() { case $line in
          *resources/list*) reply '"result":{"resources":[{"uri":"notes://all","name":"All notes"}]}' ;;
          *prompts/list*) reply "${PROMPTS-$UNKNOWN}" ;;
          *) reply "$UNKNOWN" ;;
        esac; }\
        """);
    Run refused = box.run("tools --command toy").ok();
    assertThat(refused.out()).startsWith("read()\nresource notes://all  All notes\n");
    assertThat(refused.err()).contains("has prompts, and did not list them");
    box.env.put(
        "PROMPTS",
        Sandbox.json("'result':{'prompts':[{'name':'sum','arguments':[{'name':'of'}]}]}"));
    assertThat(box.run("tools --command toy").ok().out()).contains("prompt sum(of?)\n");
    assertThat(box.run("tools --command toy --json").rows("prompts", "name"))
        .containsExactly("sum");
  }
}

package dev.mcpswap.server.compare;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.probe.Handshake;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
  private final KnownSecrets secrets = new KnownSecrets();

  private List<Difference> between(String before, String after) {
    return Difference.between(server(before), server(after), Offering.TOOLS, secrets);
  }

  private static Probe.Answered server(String tool) {
    Handshake hello = new Handshake("", "", List.of(), false, Set.of(), false, "");
    List<Value> tools = List.of(value(tool).with("name", "t"));
    return new Probe.Answered(
        hello,
        Map.of(Offering.TOOLS, tools),
        Duration.ZERO,
        List.of(),
        false,
        List.of(),
        List.of(),
        false);
  }

  private String verdict(String before, String after) {
    List<Difference> found = between(before, after);
    return found.isEmpty() ? "same" : found.get(0).breaking() ? "breaking" : "changed";
  }

  private List<String> details(String before, String after) {
    return between(before, after).get(0).details();
  }

  private static String input(String schema) {
    return "{'inputSchema':{'type':'object','properties':{'a':" + schema + "}}}";
  }

  private static String many(int count, IntFunction<String> each) {
    return IntStream.range(0, count).mapToObj(each).collect(Collectors.joining(","));
  }

  /** Each line is two schemas of an input, the verdict, and the verdict on the way back. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'string'} | {'type':'number'} | breaking | breaking
          {'type':'number'} | {'type':'integer'} | breaking | changed
          {} | {'type':'string'} | breaking | changed
          {'type':['string','null']} | {'type':'string'} | breaking | changed
          {'anyOf':[{'type':'string'},{'type':'null'}]} | {'type':'string'} | breaking | changed
          {'anyOf':[{'type':'string'},{'type':'null'}]} | {'type':['null','string']} | same | same
          {'anyOf':[{'type':'string'},{'type':'null'}]} | {'anyOf':[{'type':'null'},{'type':'string','maxLength':3}]} | breaking | changed
          {'type':'string','nullable':true} | {'type':['string','null']} | same | same
          {'type':'string','nullable':true} | {'type':'string'} | breaking | changed
          true | false | breaking | changed
          {'enum':['a','b']} | {'enum':['a']} | breaking | changed
          {'enum':['a','b']} | {'const':'a'} | breaking | changed
          {'enum':['a','b']} | {'oneOf':[{'const':'a'},{'const':'c'}]} | breaking | breaking
          {'enum':['a']} | {'type':'string','enum':['a']} | changed | changed
          {'oneOf':[{'const':1,'title':'x'},{'const':2}]} | {'oneOf':[{'const':1,'title':'y'},{'const':2}]} | changed | changed
          {'type':'string'} | {'type':'string','enum':['a']} | breaking | changed
          {'type':'boolean'} | {'type':'boolean','enum':[true,false]} | changed | changed
          {'type':'integer','minimum':1,'maximum':2} | {'type':'integer','enum':[1,2]} | changed | changed
          {'minimum':1} | {'minimum':2} | breaking | changed
          {'maximum':9} | {'exclusiveMaximum':9} | breaking | changed
          {'maximum':9} | {'maximum':9,'exclusiveMaximum':true} | breaking | changed
          {'maximum':1.50} | {'maximum':15e-1} | same | same
          {'type':'integer','minimum':1} | {'type':'integer','exclusiveMinimum':0} | changed | changed
          {'enum':[1,5]} | {'enum':[1,5],'maximum':5} | changed | changed
          {'enum':[1,5]} | {'enum':[1,5],'maximum':4} | breaking | changed
          {'type':'string'} | {'type':'string','minimum':1} | changed | changed
          {'multipleOf':0.1} | {'multipleOf':0.3} | breaking | changed
          {'type':'string'} | {'type':'string','minLength':0} | changed | changed
          {'type':'string'} | {'type':'string','minLength':1} | breaking | changed
          {'type':'string'} | {'type':'string','pattern':'^[a-z]+$'} | breaking | changed
          {'type':'string'} | {'type':'string','pattern':'.*'} | changed | changed
          {'pattern':'a'} | {'pattern':'b'} | changed | changed
          {'type':'string'} | {'type':'string','format':'uri'} | changed | changed
          {'type':'array'} | {'type':'array','maxItems':3} | breaking | changed
          {'type':'array'} | {'type':'array','uniqueItems':true} | breaking | changed
          {'type':'array'} | {'type':'array','items':{'type':'string'}} | breaking | changed
          {'prefixItems':[{},{'type':'number'}]} | {'items':[{},{'type':'integer'}]} | breaking | changed
          {'items':{'properties':{'b':{}}}} | {'items':{'properties':{'b':{}},'required':['b']}} | breaking | changed
          {'properties':{'b':{}}} | {'properties':{}} | changed | changed
          {'properties':{'b':{'type':'string'}}} | {'properties':{'c':{'type':['string','null']}}} | breaking | breaking
          {'properties':{'b':{'type':'string'}}} | {'properties':{'c':{'type':'number'}}} | changed | changed
          {'$defs':{'e':{'enum':[1,2]}},'items':{'$ref':'#/$defs/e'}} | {'$defs':{'e':{'enum':[1]}},'items':{'$ref':'#/$defs/e'}} | breaking | changed
          {'properties':{'b':{}},'additionalProperties':false} | {'additionalProperties':false} | breaking | changed
          {'properties':{'b':{}},'unevaluatedProperties':false} | {'unevaluatedProperties':false} | breaking | changed
          {'properties':{'b':{}},'additionalProperties':false} | {'patternProperties':{'b':{}},'additionalProperties':false} | changed | changed
          {'type':'object'} | {'type':'object','additionalProperties':false} | breaking | changed
          {'type':'object'} | {'type':'object','unevaluatedProperties':false} | breaking | changed
          {'additionalProperties':{'type':'number'}} | {'additionalProperties':{'type':'integer'}} | breaking | changed
          {'properties':{}} | {'properties':{'b':{'required':['c']}}} | changed | changed
          {'allOf':[{'required':['b']},{'required':['c']}]} | {'required':['b','c','d']} | breaking | changed
          {'anyOf':[{'maxLength':1},{'minLength':5}]} | {'anyOf':[{'maxLength':1},{'minLength':6}]} | changed | changed
          {'type':'object','oneOf':[{'properties':{'k':{'const':1}}},{'properties':{'k':{'const':2}}}]} | {'type':'object','properties':{'k':{'const':1}}} | breaking | changed
          {'type':'object','oneOf':[{'properties':{'k':{'const':1}}},{'properties':{'k':{'const':2}}}]} | {'type':'object','oneOf':[{'properties':{'k':{'const':2}},'required':['b']},{'properties':{'k':{'const':1}}}]} | breaking | changed
          {'anyOf':[{'type':'string'},{'type':'null'}]} | {'oneOf':[{'type':'string'},{'type':'null'}]} | same | same
          {'anyOf':[{'required':['b']},{'required':['c']}]} | {'oneOf':[{'required':['b']},{'required':['c']}]} | changed | changed
          {'not':{'const':1}} | {'not':{'const':2}} | changed | changed
          {'anyOf':[{'anyOf':[{'not':{}},{'type':'string'}]},{'type':'null'}]} | {'type':['string','null']} | same | same
          {'anyOf':[{'not':{}},{'type':'string'}]} | {'anyOf':[{'not':{}},{'type':'number'}]} | breaking | breaking
          {'anyOf':[{'not':{}},{'enum':['a','b']}]} | {'anyOf':[{'not':{}},{'enum':['a']}]} | breaking | changed
          {'type':'string'} | {'not':{}} | breaking | changed
          {'items':[{}],'maxItems':1} | {'items':[{}],'maxItems':1,'additionalItems':false} | same | same
          {'prefixItems':[{}],'maxItems':1} | {'prefixItems':[{}],'items':false} | changed | changed
          {'prefixItems':[{}]} | {'prefixItems':[{}],'items':false} | breaking | changed
          {'type':'integer'} | {'type':'integer','minimum':-9007199254740991,'maximum':9007199254740991} | changed | changed
          {'type':'integer','maximum':1e18} | {'type':'integer','maximum':9007199254740991} | breaking | changed
          {'$ref':'https://example.invalid/a'} | {'type':'string'} | changed | changed
          {'$ref':'#/nowhere'} | {'$ref':'#/properties/a'} | changed | changed
          """)
  void anInputBreaksOnlyWhereAValidCallCanBeRefused(
      String one, String other, String there, String back) {
    assertThat(verdict(input(one), input(other))).isEqualTo(there);
    assertThat(verdict(input(other), input(one))).as("the way back").isEqualTo(back);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'outputSchema':{'properties':{'a':{}}}} | {'outputSchema':{}} | breaking | changed
          {'outputSchema':{'properties':{'a':{'items':{'properties':{'b':{}}}}}}} | {'outputSchema':{'properties':{'a':{'items':{}}}}} | breaking | changed
          {'outputSchema':{'required':['a']}} | {'outputSchema':{}} | breaking | changed
          {'outputSchema':{'properties':{'a':{'type':'integer'}}}} | {'outputSchema':{'properties':{'a':{'type':'number'}}}} | breaking | changed
          {'outputSchema':{'properties':{'a':{'enum':[1,2]}}}} | {'outputSchema':{'properties':{'a':{'enum':[1]}}}} | changed | breaking
          {'outputSchema':{}} | {} | breaking | changed
          {'annotations':{'readOnlyHint':true}} | {'annotations':{'readOnlyHint':false}} | breaking | changed
          {'annotations':{'readOnlyHint':true}} | {} | breaking | changed
          {} | {'execution':{'taskSupport':'required'}} | breaking | changed
          {'inputSchema':{}} | {'inputSchema':{'type':'object'}} | changed | changed
          """)
  void aToolBreaksWhereAPromiseIsGone(String one, String other, String there, String back) {
    assertThat(verdict(one, other)).isEqualTo(there);
    assertThat(verdict(other, one)).as("the way back").isEqualTo(back);
  }

  @Test
  void localReferencesAreFollowedThroughLoopsAndRenames() {
    String tree =
        "{'inputSchema':{'properties':{'root':{'$ref':'#/$defs/a~1b'}},'$defs':{'a/b':{'properties':{'size':{'maximum':9},'next':{'anyOf':[{'$ref':'#/$defs/a~1b'},{'type':'null'}]}},'type':'object'}}}}";
    String renamed = tree.replace("a~1b", "Node").replace("a/b", "Node");
    assertThat(between(tree, renamed)).isEmpty();
    assertThat(details(tree, renamed.replace("9", "8")))
        .containsExactly("input root.size maximum: 9 -> 8 (breaking)");
  }

  @Test
  void aChangeBehindAReferenceIsNeverMissed() {
    String tool =
        "{'inputSchema':{'not':{'$ref':'#/$defs/n'},'properties':{'a':{'$ref':'#/$defs/d','description':'own'}},'$defs':{'n':{'const':1},'d':{'description':'one'}}}}";
    assertThat(details(tool, tool.replace("1", "2").replace("one", "two")))
        .containsExactly(
            "input schema $defs.n: {\"const\":1} -> {\"const\":2}",
            "input a inner description: \"one\" -> \"two\"");
  }

  @Test
  void aLongDescriptionShowsOnlyTheWordsThatChangedAndNoSecret() {
    secrets.rememberValues(Map.of("KEY", "FAKE two-words"));
    String words = many(40, n -> " w" + n).replace(",", "");
    assertThat(
            details(
                "{'description':'" + words + "'}",
                "{'description':'" + words.replace("w20", "other") + " FAKE two-words'}"))
        .containsExactly(
            "description: ... w14 w15 w16 w17 w18 w19 [-w20-]{+other+} w21 w22 w23 w24 w25 w26 ..."
                + " w34 w35 w36 w37 w38 w39 {+***+}");
  }

  /** Their time is the benchmark's business. These would overflow the stack, or never end. */
  @Test
  void longChainsAndChoicesThatMultiplyComeToAnEnd() {
    String chain =
        "{'inputSchema':{'$ref':'#/$defs/0','$defs':{"
            + many(5000, n -> "'%d':{'properties':{'p':{'$ref':'#/$defs/%d'}}}".formatted(n, n + 1))
            + ",'5000':{'type':'string'}}}}";
    assertThat(verdict(chain, chain.replace("string", "number"))).isEqualTo("breaking");
    String doubling =
        "{'inputSchema':{'$ref':'#/$defs/0','$defs':{"
            + many(
                60,
                n ->
                    "'%d':{'anyOf':[{'$ref':'#/$defs/%d'},{'$ref':'#/$defs/%<d'}]}"
                        .formatted(n, n + 1))
            + ",'60':{'type':'string'}}}}";
    assertThat(verdict(doubling, doubling.replace("string", "number"))).isEqualTo("changed");
  }
}

package dev.mcpswap.server.compare;

import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the verdicts against a real validator, on schemas such as zod and pydantic write. */
@AnyJdk
class GeneratedSchemasTest {
  private static final SchemaRegistry VALIDATORS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  /** A schema before and after at most one change, with values on both sides of every limit. */
  private record Pair(String before, String after, List<String> values) {
    Pair within(String schema, UnaryOperator<String> value, String... more) {
      return new Pair(
          schema.replace("@", before),
          schema.replace("@", after),
          Stream.concat(values.stream().map(value), Stream.of(more)).toList());
    }
  }

  private static final List<String> SCALARS =
      List.of(
          "null", "true", "false", "-1", "0", "0.5", "1", "1.5", "2", "2.5", "3", "4", "6", "''",
          "'a'", "'b'", "'1'", "'ab'", "'abc'", "[]", "[1]", "[1,1]", "[1,2]", "['a']", "[1,2,3]");
  private static final List<String> OBJECTS =
      List.of(
          "{}",
          "{'x':1}",
          "{'y':1}",
          "{'x':1,'y':1}",
          "{'z':1}",
          "{'x':1,'z':1}",
          "{'x':1,'y':1,'z':1}",
          "{'y':1,'z':1}");

  private Random random;
  private int names;

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Two schemas of one family. Each of its lists has the alternatives for one keyword. */
  private Pair leaf() {
    List<List<List<String>>> families =
        List.of(
            List.of(
                List.of("'type':'number'", "'type':'integer'", "'type':['number','null']"),
                List.of("", "'minimum':0", "'minimum':1", "'exclusiveMinimum':0"),
                List.of("", "'maximum':3", "'exclusiveMaximum':3", "'maximum':4")),
            List.of(
                List.of("'type':'string'", "'type':['string','null']"),
                List.of("", "'minLength':0", "'minLength':1"),
                List.of("", "'maxLength':1", "'maxLength':2")),
            List.of(
                List.of(
                    "'enum':['a','b']",
                    "'enum':['a']",
                    "'const':'b'",
                    "'type':'string'",
                    "'type':'boolean'",
                    "'enum':[true,false]",
                    "'enum':['a',1,null]",
                    "'anyOf':[{'const':'a'},{'type':'number'}]",
                    "")),
            List.of(
                List.of("'type':'array'"),
                List.of("", "'items':{'type':'number'}"),
                List.of("", "'minItems':1"),
                List.of("", "'maxItems':2"),
                List.of("", "'uniqueItems':true")),
            List.of(
                List.of("'type':'object','properties':{'x':{},'y':{}}"),
                List.of("", "'required':['x']", "'required':['x','y']"),
                List.of("", "'additionalProperties':false", "'additionalProperties':true")));
    List<List<String>> family = families.get(random.nextInt(families.size()));
    List<String> before = family.stream().map(each -> oneOf(each.toArray(String[]::new))).toList();
    List<String> after = new ArrayList<>(before);
    int changed = random.nextInt(family.size());
    after.set(changed, oneOf(family.get(changed).toArray(String[]::new)));
    return new Pair(
        schemaOf(before),
        schemaOf(after),
        Stream.concat(SCALARS.stream(), OBJECTS.stream()).toList());
  }

  private static String schemaOf(List<String> keywords) {
    return keywords.stream()
        .filter(each -> !each.isEmpty())
        .collect(Collectors.joining(",", "{", "}"));
  }

  private Pair nested(Pair inner) {
    String object = "{'type':'object','properties':{'p':@}}";
    UnaryOperator<String> member = value -> "{'p':" + value + "}";
    String name = "n" + names++;
    return switch (random.nextInt(6)) {
      case 0 -> inner.within(object, member);
      case 1 -> inner.within("{'type':'array','items':@}", value -> "[" + value + "]");
      case 2 -> inner.within("{'anyOf':[" + object + ",{'type':'null'}]}", member, "null");
      case 3 -> inner.within("{'type':'object','additionalProperties':@}", member);
      case 4 ->
          inner.within(
              "{'$id':'urn:"
                  + name
                  + "','type':'object','properties':{'p':{'$ref':'#/$defs/d'}},'$defs':{'d':@}}",
              member);
      default ->
          inner.within(
              "{'oneOf':[{'type':'object','required':['k'],'properties':{'k':{'const':1},'p':@}},{'type':'object','required':['k'],'properties':{'k':{'const':2}}}]}",
              value -> "{'k':1,'p':" + value + "}",
              "{'k':2}");
    };
  }

  private static boolean takesLess(String before, String after, List<String> values) {
    Schema was = VALIDATORS.getSchema(json(before));
    Schema is = VALIDATORS.getSchema(json(after));
    return values.stream()
        .map(Sandbox::json)
        .anyMatch(
            value ->
                was.validate(value, InputFormat.JSON).isEmpty()
                    && !is.validate(value, InputFormat.JSON).isEmpty());
  }

  private static boolean breaks(String key, Pair pair) {
    return ItemComparison.of(
            Value.table().with(key, value(pair.before())),
            Value.table().with(key, value(pair.after())),
            new KnownSecrets())
        .breaking();
  }

  @Property(seed = Seeds.FIXED)
  void anInputBreaksIfItTakesLessAndAnOutputIfItMayBeMore(@ForAll Random seeds) {
    random = Seeds.next(seeds);

    for (int round = 0; round < 5; round++) {
      Pair pair = leaf();
      for (int depth = random.nextInt(3); depth > 0; depth--) {
        pair = nested(pair);
      }
      pair = pair.within("{'type':'object','properties':{'a':@}}", value -> "{'a':" + value + "}");
      assertThat(breaks("inputSchema", pair))
          .as("the input %s -> %s", pair.before(), pair.after())
          .isEqualTo(takesLess(pair.before(), pair.after(), pair.values()));
      assertThat(breaks("outputSchema", pair))
          .as("the output %s -> %s", pair.before(), pair.after())
          .isEqualTo(takesLess(pair.after(), pair.before(), pair.values()));
    }
  }
}

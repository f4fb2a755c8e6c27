package dev.mcpswap.command.observe;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelTool;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolChangesTest {
  private static ModelTool tool(String name, String description, String schema) {
    return new ModelTool("", name, description, schema.isEmpty() ? Value.ABSENT : value(schema));
  }

  private static List<String> lines(ModelTool declared, ModelTool arrived) {
    return ToolChanges.between(declared, arrived, "s_").stream()
        .map(change -> change.place() + ": " + change.text())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'object','required':['a','b']}              | {'required':['b','a'],'type':'object'}        |
          {'type':'object'}                                   | {'type':'object','properties':{},'required':[]} |
          {'properties':{'a':{'maximum':1.0}}}                | {'properties':{'a':{'maximum':1}}}            |
          {'properties':{'a':{'minimum':1}}}                  | {'properties':{'a':{}}}                       | t.a: minimum removed
          {'properties':{'a':{'items':{'format':'uri'}}}}     | {'properties':{'a':{'items':{}}}}             | t.a[]: format removed
          {'properties':{'description':{}}}                   | {'properties':{}}                             | t: input description removed
          {}                                                  | {'properties':{'wait':{}}}                    | t: input wait added
          {'anyOf':[{'const':1},{}]}                          | {'anyOf':[{},{}]}                             | t: const removed
          {'anyOf':[{},{'type':'null'}]}                      | {'anyOf':[{}]}                                | t: anyOf changed
          {'additionalProperties':{}}                         | {'additionalProperties':false}                | t: additionalProperties changed
          {'$defs':{'D':{'title':'x'}}}                       | {'$defs':{'D':{}}}                            | t.$defs.D: title removed
          {'properties':{'a':{'$ref':'#'}}}                   | {'properties':{'a':{'properties':{'a':{'$ref':'#'}}}}} | t.a: $ref resolved
          {'properties':{'a':{'description':'One.'}}}         | {'properties':{'a':{}}}                       | t.a: description removed
          {'type':'object'}                                   | ``                                            | t: input schema removed
          """)
  void aSchemaIsComparedKeywordByKeyword(String declared, String arrived, String expected) {
    assertThat(lines(tool("t", "", declared), tool("s_t", "", arrived)))
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Finds the notes that match a query, newest first.  |
          Finds the notes that match a query… [cut]          | t: description cut after 34 characters
          Hint: Finds the notes that match a query, newest first. | t: text added to the description
          A tool of the server s.                            | t: description changed
          """)
  void aDescriptionThatWasCutIsToldFromOneThatWasReplaced(String arrived, String expected) {
    assertThat(
            lines(
                tool("t", "Finds the notes that match a query, newest first.\n", "{}"),
                tool("s_t", arrived, "{}")))
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  private static List<String> paired(String prefix, List<String> declared, String... offered) {
    List<Value> definitions =
        declared.stream()
            .map(each -> each.split("=", -1))
            .map(parts -> Value.table().with("name", parts[0]).with("description", parts[1]))
            .toList();
    List<ModelTool> tools =
        Stream.of(offered)
            .map(each -> each.split("=", -1))
            .map(parts -> tool(parts[0], parts[1], ""))
            .toList();
    return ToolPairing.of(definitions, tools, prefix).stream()
        .map(pair -> pair.arrived() == null ? "none" : pair.arrived().name())
        .toList();
  }

  @Test
  void ofTwoNamesThatBecomeOneTheDescriptionTellsWhichHasSurvived() {
    assertThat(paired("s_", List.of("a_b=second", "a.b=first"), "s_a_b=first"))
        .containsExactly("none", "s_a_b");
  }

  @Test
  void shortenedNamesAreFoundByTheirEndsOrTheirDescriptions() {
    String start = "list_every_issue_of_the_project_";
    assertThat(
            paired(
                "s_",
                List.of(start + "by_date=", start + "by_name=", start + "by_size=large"),
                "s_list_every_issue_of_t_9f3a=large",
                "s_list_every_issue_of...by_name=",
                "s_list_every_issue_of...by_date="))
        .containsExactly(
            "s_list_every_issue_of...by_date",
            "s_list_every_issue_of...by_name",
            "s_list_every_issue_of_t_9f3a");
  }

  @Test
  void aDroppedToolIsNotTakenForAnotherWhoseNameStartsAlike() {
    assertThat(
            paired(
                "web_",
                List.of("fetch_all=", "get=", "get_all="),
                "web_search=",
                "web_fetch=",
                "web_get_all="))
        .containsExactly("none", "none", "web_get_all");
  }

  @Test
  void namesOutsideAsciiAreFoundWhateverTakesTheirPlace() {
    assertThat(
            paired(
                "s_", List.of("天気=weather", "検索=search", "😀go=go"), "s___=weather", "s___go=go"))
        .containsExactly("s___", "none", "s___go");
  }
}

package dev.mcpswap.cli.output;

import dev.mcpswap.model.Value;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the result of a tool call. */
public record CallView(Terminal terminal, Value result) {
  public void print(boolean json) {
    List<Value> content = result.get("content").items();
    Value structured = result.get("structuredContent");
    if (json) {
      terminal.json(
          Value.table()
              .with("content", Value.array(content))
              .with("structuredContent", structured)
              .with("isError", Value.of(result.get("isError").is(true))));
      return;
    }
    content.forEach(block -> textOf(block).lines().forEach(this::printWithTabs));
    // Where there is text, it is meant to say the same.
    if (structured.isPresent()
        && content.stream().noneMatch(block -> block.get("text").isPresent())) {
      Json.pretty(structured).lines().forEach(terminal::print);
    }
  }

  /** A result may be source code or a table, which an escaped tab would spoil. */
  private void printWithTabs(String line) {
    terminal.printEscaped(
        Stream.of(line.split("\t", -1)).map(Terminal::escape).collect(Collectors.joining("\t")));
  }

  /** A block's text, or else a line that says what it is. */
  private static String textOf(Value block) {
    Value body = block.get("resource").or(block);
    return body.get("text")
        .string()
        .orElseGet(
            () ->
                Stream.concat(
                        Stream.of(block.get("type"), body.get("uri"), body.get("mimeType"))
                            .flatMap(field -> field.string().stream()),
                        body.get("data").or(body.get("blob")).string().map(CallView::size).stream())
                    .collect(Collectors.joining(", ", "[", "]")));
  }

  private static String size(String base64) {
    return base64.replace("=", "").length() * 3L / 4 + " bytes that --json has";
  }
}

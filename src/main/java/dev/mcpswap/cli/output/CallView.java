package dev.mcpswap.cli.output;

import dev.mcpswap.core.Value;
import dev.mcpswap.server.probe.ToolResult;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the result of a tool call. */
public record CallView(Terminal terminal, Value result) {
  public void print(boolean json) {
    ToolResult parts = new ToolResult(result);
    List<Value> content = parts.content();
    Value structured = parts.structured();
    if (json) {
      terminal.json(
          Value.table()
              .with("content", Value.array(content))
              .with("structuredContent", structured)
              .with("isError", Value.of(result.get("isError").is(true))));
      return;
    }
    content.forEach(block -> textOf(block).lines().forEach(this::printWithTabs));
    if (structured.isPresent() && !parts.textSaysTheSame()) {
      if (!content.isEmpty()) {
        terminal.printApart("structuredContent, which some agents give their model instead:");
      }
      Json.pretty(structured).lines().forEach(terminal::print);
    }
  }

  /** A result may be source code or a table, which an escaped tab would spoil. */
  private void printWithTabs(String line) {
    terminal.printEscaped(
        Stream.of(line.split("\t", -1)).map(Terminal::escape).collect(Collectors.joining("\t")));
  }

  /** A block's text, or else a line that says what it is. */
  static String textOf(Value block) {
    Value body = block.get("resource").or(block);
    if (body.get("text") instanceof Value.Text text) {
      return text.text();
    }
    List<Value> fields = List.of(block.get("type"), body.get("uri"), body.get("mimeType"));
    List<String> facts = new ArrayList<>(Value.array(fields).stringItems());
    body.get("data").or(body.get("blob")).string().map(CallView::size).ifPresent(facts::add);
    return "[" + String.join(", ", facts) + "]";
  }

  private static String size(String base64) {
    return base64.replace("=", "").length() * 3L / 4 + " bytes that --json has";
  }
}

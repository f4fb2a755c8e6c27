package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.inspect.AskServer;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.ToolInput;
import dev.mcpswap.splice.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints what a server offers, one thing on each line.
 *
 * @param named whether one tool was asked for, which is printed in full
 */
public record ToolsView(Terminal terminal, AskServer.Listing listing, boolean named) {
  /** A server may list every file of a disk. */
  private static final int MAX_RESOURCES = 20;

  public void print(boolean json) {
    if (json) {
      Value lists = Value.table();
      for (Offering kind : Offering.values()) {
        lists = lists.with(kind.key(), Value.array(listing.of(kind)));
      }
      terminal.json(lists);
      return;
    }
    for (Value tool : listing.of(Offering.TOOLS)) {
      if (named || terminal.isVerbose()) {
        printInFull(tool);
      } else {
        printLine(
            "",
            nameOf(tool)
                + signature(
                    ToolInput.allOf(tool).stream()
                        .map(input -> input.name() + (input.required() ? "" : "?"))),
            tool);
      }
    }
    for (Value prompt : listing.of(Offering.PROMPTS)) {
      printLine(
          "prompt ",
          nameOf(prompt)
              + signature(
                  prompt.get("arguments").items().stream()
                      .map(input -> nameOf(input) + (input.get("required").is(true) ? "" : "?"))),
          prompt);
    }
    printResources();
    if (!named) {
      terminal.say(
          listing.summary()
              + "."
              + (terminal.isVerbose() || listing.of(Offering.TOOLS).isEmpty()
                  ? ""
                  : " `mcpswap tools NAME` shows one in full."));
    }
  }

  private void printResources() {
    for (Offering kind : List.of(Offering.RESOURCES, Offering.RESOURCE_TEMPLATES)) {
      List<Value> all = listing.of(kind);
      int shown = terminal.isVerbose() ? all.size() : Math.min(all.size(), MAX_RESOURCES);
      all.subList(0, shown)
          .forEach(
              each ->
                  printLine(
                      "resource ",
                      each.get(kind.identity()).string().orElse(""),
                      each.with("title", each.get("title").or(each.get("name")))));
      if (shown < all.size()) {
        terminal.print("and " + (all.size() - shown) + " more resources; --verbose lists them");
      }
    }
  }

  /** The description gives way to the width of the window, and the name does not. */
  private void printLine(String kind, String name, Value item) {
    String description = item.get("description").or(item.get("title")).string().orElse("").strip();
    String start = Regex.replaceFirst(description, "(?s)(\\R|(?<=\\.) (?=\\p{Lu})).*", "");
    int room = Math.max(20, terminal.columns() - kind.length() - name.length() - 2);
    String brief =
        start.codePointCount(0, start.length()) <= room
            ? start
            : start.substring(0, start.offsetByCodePoints(0, room - 3)) + "...";
    terminal.printEscaped(
        kind
            + terminal.painted(Colour.CYAN, Terminal.escape(name))
            + (brief.isEmpty() ? "" : "  " + Terminal.escape(brief)));
  }

  private static String signature(Stream<String> inputs) {
    return inputs.collect(Collectors.joining(", ", "(", ")"));
  }

  private static String nameOf(Value item) {
    return item.get("name").string().orElse("(no name)");
  }

  private void printInFull(Value tool) {
    terminal.print(Colour.CYAN, nameOf(tool));
    printIndented("  ", tool.get("description").string().orElse(""));
    ToolInput.allOf(tool).forEach(this::print);
    if (tool.get("outputSchema").isPresent()) {
      terminal.print("  Its result has:");
      ToolInput.allOf(tool.with("inputSchema", tool.get("outputSchema"))).forEach(this::print);
    }
    if (!tool.get("annotations").members().isEmpty()) {
      terminal.print("  Annotations: " + Json.compact(tool.get("annotations")));
    }
    if (!named) {
      terminal.print("");
    }
  }

  private void print(ToolInput input) {
    String required = input.required() ? ", required" : "";
    String fallback =
        input.fallback().isPresent() ? ", default " + Json.compact(input.fallback()) : "";
    terminal.say(Colour.NONE, "  - ", input.name() + ": " + input.type() + required + fallback);
    printIndented("      ", input.description());
  }

  private void printIndented(String indent, String text) {
    text.lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> terminal.say(Colour.NONE, indent, line.strip()));
  }
}

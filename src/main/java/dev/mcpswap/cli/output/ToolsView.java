package dev.mcpswap.cli.output;

import dev.mcpswap.command.inspect.AskServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.probe.ToolInput;
import dev.mcpswap.splice.json.Json;

/** Prints a server's tools, with their inputs. */
public record ToolsView(Terminal terminal, AskServer.Listing listing) {
  public void print(boolean json) {
    if (json) {
      terminal.json(Value.table().with("tools", Value.array(listing.tools())));
      return;
    }
    for (Value tool : listing.tools()) {
      terminal.print(Terminal.Colour.CYAN, tool.get("name").string().orElse("(no name)"));
      printIndented("  ", tool.get("description").string().orElse(""));
      ToolInput.allOf(tool).forEach(this::print);
      terminal.print("");
    }
    terminal.say(listing.summary() + ".");
  }

  private void print(ToolInput input) {
    terminal.say(
        Terminal.Colour.NONE,
        "  - ",
        input.name()
            + ": "
            + input.type()
            + (input.required() ? ", required" : "")
            + (input.fallback().isPresent() ? ", default " + Json.compact(input.fallback()) : ""));
    printIndented("      ", input.description());
  }

  private void printIndented(String indent, String text) {
    text.lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> terminal.say(Terminal.Colour.NONE, indent, line.strip()));
  }
}

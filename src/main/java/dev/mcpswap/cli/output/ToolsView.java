package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.inspect.AskServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.probe.ToolInput;
import dev.mcpswap.splice.json.Json;

/** Prints a server's tools, with their inputs. */
public record ToolsView(Terminal terminal, AskServer.Listing listing) {
  public void print(boolean json) {
    if (json) {
      terminal.json("tools", listing.tools());
      return;
    }
    for (Value tool : listing.tools()) {
      terminal.print(Colour.CYAN, tool.get("name").string().orElse("(no name)"));
      printIndented("  ", tool.get("description").string().orElse(""));
      ToolInput.allOf(tool).forEach(this::print);
      terminal.print("");
    }
    terminal.say(listing.summary() + ".");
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

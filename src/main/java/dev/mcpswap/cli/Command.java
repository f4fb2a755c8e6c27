package dev.mcpswap.cli;

import dev.mcpswap.agent.Registry;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** One of mcpswap's commands. It turns its options into a request, and prints the report. */
interface Command {
  /**
   * What a command is called, and what its help says.
   *
   * @param jsonKey the list in its JSON, which is empty if it fails as a whole
   * @param examples each follows the command's name
   */
  record Help(
      String name, String jsonKey, String summary, String description, List<String> examples) {}

  Help help();

  /** Its options, besides {@code --json} and {@code --help}. */
  List<Option> options(Registry registry);

  /** How its synopsis names the bare arguments that it takes; empty if it takes none. */
  default String operands() {
    return "";
  }

  /** Whether the server's own arguments may follow {@code --}. */
  default boolean takesServerArguments() {
    return false;
  }

  /** Returns whether all went well. */
  boolean run(Arguments arguments, Services services, Terminal terminal);
}

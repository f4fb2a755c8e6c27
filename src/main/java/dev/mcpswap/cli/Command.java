package dev.mcpswap.cli;

import dev.mcpswap.cli.options.AgentOptions;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** One of mcpswap's commands. It turns its options into a request, and prints the report. */
interface Command {
  /** Which of the options that commands share it takes. */
  enum Shared {
    NONE,
    /** Those that choose entries. */
    TARGET,
    /** Those that choose the code too. The server's own arguments may then follow {@code --}. */
    TARGET_AND_SOURCE,
    /** The agents to look through, too. */
    TARGET_SOURCE_AND_AGENTS
  }

  /**
   * What a command is called, what it takes, and what its help says.
   *
   * @param jsonKey the list in its JSON, which is empty if it fails as a whole
   * @param options its own, besides {@code --json} and {@code --help}
   * @param examples each follows the command's name
   */
  record Definition(
      String name,
      String jsonKey,
      Shared shared,
      List<Option> options,
      String summary,
      String description,
      List<String> examples) {
    boolean takesServerArguments() {
      return shared == Shared.TARGET_AND_SOURCE || shared == Shared.TARGET_SOURCE_AND_AGENTS;
    }
  }

  Definition definition();

  /** The list in the JSON of this run. */
  default String jsonKey(Arguments arguments) {
    return arguments.has(AgentOptions.AS) ? "agents" : definition().jsonKey();
  }

  /** The finer rules, as paragraphs for {@code --help --verbose} and the man page. */
  default List<String> details() {
    return List.of();
  }

  /** How its synopsis names the bare arguments that it takes; empty if it takes none. */
  default String operands() {
    return "";
  }

  /** Returns whether all went well. */
  boolean run(Arguments arguments, Services services, Terminal terminal);
}

package dev.mcpswap.cli;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.Registry;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line's model for picocli: parses by it, and renders help from it. */
public record Usage(Registry registry) {
  private static final List<Command> COMMANDS =
      List.of(
          new UseLocalCommand(),
          new StatusCommand(),
          new RevertCommand(),
          new DoctorCommand(),
          new DiffCommand(),
          new ToolsCommand(),
          new CallCommand(),
          new LogsCommand(),
          new DetectCommand());

  /** The whole model. A run builds only that of its own command. */
  public CommandSpec everything() {
    CommandSpec spec = CommandSpec.create().name("mcpswap").version("mcpswap " + version());
    spec.usageMessage()
        .customSynopsis("mcpswap COMMAND [OPTION]...")
        .descriptionHeading("%n")
        .description(
            "Point your agents (Claude Code, Codex and others) at a local checkout or a pull"
                + " request of an MCP server, and put their configs back afterwards.")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%n")
        .footer(
            "In a server's checkout, run `mcpswap use-local`. Undo it with `mcpswap revert`.",
            "`mcpswap COMMAND --help` lists a command's options, with examples.");
    spec.addOption(helpOption());
    spec.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    COMMANDS.forEach(command -> spec.addSubcommand(command.help().name(), spec(command)));
    return spec;
  }

  static String version() {
    try (InputStream in = requireNonNull(Usage.class.getResourceAsStream("build.properties"))) {
      Properties build = new Properties();
      build.load(in);
      return build.getProperty("version", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Command command(String word) {
    List<String> names = COMMANDS.stream().map(command -> command.help().name()).toList();
    if (!names.contains(word)) {
      throw new UsageException(
          "there is no command "
              + word.replaceFirst("(?s)=.*", "")
              + UsageException.suggestion(word, names).orElse(""),
          "The command comes first: " + String.join(", ", names) + ".");
    }
    return COMMANDS.get(names.indexOf(word));
  }

  /** The help of one command, or of all. */
  List<String> help(@Nullable Command command) {
    CommandLine line = new CommandLine(command == null ? everything() : spec(command));
    return line.getUsageMessage(CommandLine.Help.Ansi.OFF)
        .lines()
        .map(String::stripTrailing)
        .toList();
  }

  /** Parses what follows a command's name; empty if it asks for help. */
  Optional<Arguments> parse(Command command, List<String> args) {
    // picocli cannot tell a bare `--` from none, and here they differ.
    int dashes = command.takesServerArguments() ? args.indexOf("--") : -1;
    List<String> options = dashes < 0 ? args : args.subList(0, dashes);
    Map<String, List<String>> given = new HashMap<>();
    List<String> operands = new ArrayList<>();
    if (!options.isEmpty()) {
      ParseResult result = parseOptions(command, options);
      if (result.isUsageHelpRequested()) {
        return Optional.empty();
      }
      for (OptionSpec option : result.matchedOptions()) {
        given.put(option.longestName(), option.stringValues());
      }
      result.matchedPositionalsSet().forEach(bare -> operands.addAll(bare.stringValues()));
    }
    return Optional.of(
        new Arguments(given, operands, dashes < 0 ? null : args.subList(dashes + 1, args.size())));
  }

  private ParseResult parseOptions(Command command, List<String> options) {
    // No option needs the converters that picocli would load by reflection.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time|nio)\\..*");
    CommandSpec spec = spec(command);
    // `@scope/package` is an ordinary argument here, not a file of arguments.
    spec.parser().expandAtFiles(false);
    String help = "`mcpswap " + spec.name() + " --help` lists the options.";
    try {
      return new CommandLine(spec).parseArgs(options.toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      throw new UsageException(unmatched(command, spec, e.getUnmatched().get(0)), help);
    } catch (ParameterException e) {
      // What picocli found in place of a value could be a secret.
      throw new UsageException(
          String.valueOf(e.getMessage()).replaceFirst("(?s)( but found|: ').*", ""), help);
    }
  }

  private CommandSpec spec(Command command) {
    Command.Help help = command.help();
    String start = "mcpswap " + help.name();
    CommandSpec spec = CommandSpec.create().name(help.name());
    spec.usageMessage()
        .customSynopsis(
            start
                + (" [OPTION]... " + command.operands()).stripTrailing()
                + (command.takesServerArguments() ? " [-- ARG...]" : ""))
        .description(help.summary(), help.description())
        .descriptionHeading("%n")
        .optionListHeading("%nOptions:%n")
        .sortOptions(false)
        .footerHeading("%nExamples:%n")
        .footer(
            help.examples().stream().map(tail -> "  " + start + " " + tail).toArray(String[]::new));
    for (Option option : command.options(registry)) {
      spec.addOption(option.spec());
    }
    if (!command.operands().isEmpty()) {
      spec.addPositional(PositionalParamSpec.builder().type(String[].class).hidden(true).build());
    }
    return spec.addOption(Option.JSON.spec()).addOption(helpOption());
  }

  private static OptionSpec helpOption() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show this help.")
        .build();
  }

  private static String unmatched(Command command, CommandSpec spec, String word) {
    boolean dashes = command.takesServerArguments();
    if (!word.startsWith("-")) {
      return spec.name()
          + " takes no bare argument; "
          + (dashes ? "the server's go after `--`, and " : "")
          + "a checkout goes after --repo";
    }
    String name = word.replaceFirst("(?s)=.*", "");
    List<String> flags = spec.options().stream().map(OptionSpec::longestName).toList();
    return spec.name()
        + " has no option "
        + (word.startsWith("--") ? name : word.substring(0, Math.min(word.length(), 2)))
        + UsageException.suggestion(name, flags)
            .orElse(dashes ? "; the server's own arguments go after `--`" : "");
  }
}

package dev.mcpswap.cli;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.Registry;
import dev.mcpswap.cli.options.AgentOptions;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.core.Nearest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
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

  private static final List<String> EXAMPLES_FIRST =
      List.of(
          UsageMessageSpec.SECTION_KEY_SYNOPSIS_HEADING,
          UsageMessageSpec.SECTION_KEY_SYNOPSIS,
          UsageMessageSpec.SECTION_KEY_FOOTER_HEADING,
          UsageMessageSpec.SECTION_KEY_FOOTER,
          UsageMessageSpec.SECTION_KEY_DESCRIPTION_HEADING,
          UsageMessageSpec.SECTION_KEY_DESCRIPTION,
          UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING,
          UsageMessageSpec.SECTION_KEY_OPTION_LIST);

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
    OptionSpec.Builder version = OptionSpec.builder("-V", "--version").versionHelp(true);
    spec.addOption(version.description("Show the version.").build());
    COMMANDS.forEach(
        command -> spec.addSubcommand(command.definition().name(), spec(command, true)));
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
    List<String> names = COMMANDS.stream().map(command -> command.definition().name()).toList();
    if (!names.contains(word)) {
      String suggestion = Nearest.suggestion(word, names).orElse("");
      throw new UsageException(
          "there is no command " + word.replaceFirst("(?s)=.*", "") + suggestion,
          "The command comes first: " + String.join(", ", names) + ".");
    }
    return COMMANDS.get(names.indexOf(word));
  }

  /** The help of one command, or of all. */
  List<String> help(@Nullable Command command, boolean inFull) {
    CommandSpec spec = command == null ? everything() : spec(command, inFull);
    String help = new CommandLine(spec).getUsageMessage(CommandLine.Help.Ansi.OFF);
    return help.lines().map(String::stripTrailing).toList();
  }

  /** Parses what follows a command's name; empty if it asks for help. */
  Optional<Arguments> parse(Command command, List<String> args) {
    // picocli cannot tell a bare `--` from none, and here they differ.
    int dashes = command.definition().takesServerArguments() ? args.indexOf("--") : -1;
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
    CommandSpec spec = spec(command, false);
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

  private CommandSpec spec(Command command, boolean inFull) {
    Command.Definition definition = command.definition();
    String start = "mcpswap " + definition.name();
    String synopsis = (start + " [OPTION]... " + command.operands()).stripTrailing();
    Stream<String> examples = definition.examples().stream().map(tail -> "  " + start + " " + tail);
    List<String> description =
        new ArrayList<>(List.of(definition.summary(), definition.description()));
    if (inFull) {
      command.details().forEach(paragraph -> description.addAll(List.of("", paragraph)));
    }
    CommandSpec spec = CommandSpec.create().name(definition.name());
    spec.usageMessage()
        .customSynopsis(synopsis + (definition.takesServerArguments() ? " [-- ARG...]" : ""))
        .description(description.toArray(String[]::new))
        .descriptionHeading("%n")
        .optionListHeading("%nOptions:%n")
        .sortOptions(false)
        .sectionKeys(EXAMPLES_FIRST)
        .footerHeading("%nExamples:%n")
        .footer(examples.toArray(String[]::new));
    List<Option> target =
        definition.shared() == Command.Shared.NONE ? List.of() : TargetOptions.all(registry);
    List<Option> source = definition.takesServerArguments() ? SourceOptions.SHARED : List.of();
    List<Option> agents =
        definition.shared() == Command.Shared.TARGET_SOURCE_AND_AGENTS
            ? AgentOptions.all(registry)
            : List.of();
    for (List<Option> options : List.of(agents, target, source, definition.options())) {
      options.forEach(option -> spec.addOption(option.spec(inFull)));
    }
    if (!command.operands().isEmpty()) {
      spec.addPositional(PositionalParamSpec.builder().type(String[].class).hidden(true).build());
    }
    return spec.addOption(Option.JSON.spec(inFull))
        .addOption(Option.VERBOSE.spec(inFull))
        .addOption(helpOption());
  }

  private static OptionSpec helpOption() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show this help.")
        .build();
  }

  private static String unmatched(Command command, CommandSpec spec, String word) {
    boolean dashes = command.definition().takesServerArguments();
    if (!word.startsWith("-")) {
      String servers = dashes ? "the server's go after `--`, and " : "";
      return spec.name() + " takes no bare argument; " + servers + "a checkout goes after --repo";
    }
    String name = word.replaceFirst("(?s)=.*", "");
    List<String> flags = spec.options().stream().map(OptionSpec::longestName).toList();
    String shown = word.startsWith("--") ? name : word.substring(0, Math.min(word.length(), 2));
    String hint = dashes ? "; the server's own arguments go after `--`" : "";
    return spec.name() + " has no option " + shown + Nearest.suggestion(name, flags).orElse(hint);
  }
}

package dev.mcpswap.cli;

import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.DiffMarkdown;
import dev.mcpswap.cli.output.DiffView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.inspect.CompareServers;
import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.config.select.Services;
import java.util.List;
import java.util.function.Predicate;

/** {@code mcpswap diff}. */
final class DiffCommand implements Command {
  private static final Option FAIL_ON =
      Option.valued("--fail-on", "KIND", "Exit with 1 on a difference: breaking or any.")
          .withChoices(List.of("breaking", "any"));
  private static final Option EXIT_CODE =
      Option.toggle("--exit-code", "The same as --fail-on any.");
  private static final Option MARKDOWN =
      Option.toggle("--markdown", "Print a comment for a pull request.");

  @Override
  public Definition definition() {
    return new Definition(
        "diff",
        "tools",
        Shared.TARGET_AND_SOURCE,
        List.of(SourceOptions.BASE, FAIL_ON, EXIT_CODE, MARKDOWN),
        "Show which tools a checkout or pull request changes or breaks.",
        "This starts two versions of the server, and compares their tools, prompts, resources and"
            + " instructions. One is your checkout, or the code of --pr or --ref. The other is the"
            + " server that your agents ran before any swap, unless you give --base. No config is"
            + " written, and no tool is called.",
        List.of(
            "",
            "--pr 42 --base main",
            "--base origin/main --fail-on breaking --markdown",
            "--ref v2.0.0 --base v1.0.0 --json"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "If the candidate comes from a remote, or you give --remote, the REF of --base is looked"
            + " for on the remote first, since your own copy may be out of date. A pull request"
            + " that has already been merged is its own merge base, and mcpswap warns you.",
        "The merge base is built in the cache, even with --no-build, and has none of your"
            + " uncommitted files, such as .env. It gets the same arguments and variables as the"
            + " candidate, but follows its own .mcpswap.toml. Both start in an empty folder, or in"
            + " the folder of --in.",
        "In a long description, removed words are marked as [-old-] and added words as {+new+}.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    arguments.refuseTogether(MARKDOWN, Option.JSON);
    Predicate<Comparison> fails = failure(arguments);
    Comparison comparison =
        new CompareServers(
                services,
                TargetOptions.read(arguments, services),
                SourceOptions.read(arguments, services.host()),
                SourceOptions.base(arguments))
            .run();
    if (arguments.has(MARKDOWN)) {
      new DiffMarkdown(terminal, comparison).print();
    } else {
      new DiffView(terminal, comparison).print(arguments.has(Option.JSON));
    }
    return !fails.test(comparison);
  }

  private static Predicate<Comparison> failure(Arguments arguments) {
    arguments.refuseTogether(FAIL_ON, EXIT_CODE);
    if (!arguments.has(FAIL_ON)) {
      return comparison -> arguments.has(EXIT_CODE) && comparison.differs();
    }
    return switch (arguments.value(FAIL_ON).orElseThrow()) {
      case "breaking" -> comparison -> comparison.breaking() > 0;
      case "any" -> Comparison::differs;
      default -> throw new UsageException("--fail-on takes breaking or any");
    };
  }
}

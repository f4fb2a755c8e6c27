package dev.mcpswap.cli;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.CallsFile;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.cli.output.diff.DiffJson;
import dev.mcpswap.cli.output.diff.DiffMarkdown;
import dev.mcpswap.cli.output.diff.DiffText;
import dev.mcpswap.cli.output.diff.DiffView;
import dev.mcpswap.command.inspect.CompareServers;
import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.command.inspect.ReplayRequest;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.relay.log.LogFolder;
import dev.mcpswap.relay.log.LogReader;
import dev.mcpswap.relay.log.LoggedCalls;
import dev.mcpswap.server.probe.ToolCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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

  private static final Option REPLAY =
      Option.valued(
          "--replay",
          "[FILE]",
          "Compare the answers to the same calls too. Without FILE, the calls are those"
              + " in the server's log. Only tools that both versions mark as read-only are called."
              + " If no call works in either version, the exit status is 1.");
  private static final Option ALLOW =
      Option.valued(
              "--allow",
              "TOOL[,TOOL]",
              "Replay these tools too, though they may write. Each call is really"
                  + " made, up to three times.")
          .repeated();
  private static final Option ACCEPT =
      Option.valued(
              "--accept",
              "NAME[,NAME]",
              "Let changes to these tools pass --fail-on. They are still reported. It also takes"
                  + " the name of a prompt or a resource, `instructions` and `protocol`.")
          .repeated();

  @Override
  public Definition definition() {
    return new Definition(
        "diff",
        "tools",
        Shared.TARGET_AND_SOURCE,
        List.of(SourceOptions.BASE, REPLAY, ALLOW, FAIL_ON, EXIT_CODE, ACCEPT, MARKDOWN),
        "Show which tools a checkout or pull request changes or breaks.",
        "This starts two versions of the server, and compares their tools, prompts, resources and"
            + " instructions. One is your checkout, or the code of --pr or --ref. The other is the"
            + " server that your agents ran before any swap, unless you give --base. No config is"
            + " written, and no tool is called without --replay.",
        List.of(
            "",
            "--pr 42 --base main",
            "--pr 42 --base main --replay",
            "--base origin/main --fail-on breaking --markdown",
            "--ref v2.0.0 --base v1.0.0 --json"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "If the candidate comes from a remote, or you give --remote, the REF of --base is looked"
            + " for on the remote first, since your own copy may be out of date. A pull request"
            + " that has already been merged is compared with where it began, unless it was"
            + " fast-forwarded.",
        "The merge base is built in the cache, even with --no-build, and has none of your"
            + " uncommitted files, such as .env. It gets the same arguments and variables as the"
            + " candidate, but follows its own .mcpswap.toml. Both start in an empty folder, or in"
            + " the folder of --in.",
        "In a long description, removed words are marked as [-old-] and added words as {+new+}.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    arguments.refuseTogether(MARKDOWN, Option.JSON);
    if (arguments.has(ALLOW) && !arguments.has(REPLAY)) {
      throw new UsageException("--allow goes with --replay");
    }
    Predicate<Comparison.Counted> fails = failure(arguments);
    Set<String> accepted = arguments.names(ACCEPT);
    Comparison comparison;
    try {
      Selection selection = TargetOptions.read(arguments, services);
      comparison =
          new CompareServers(
                  services,
                  selection,
                  SourceOptions.read(arguments, services.host()),
                  SourceOptions.base(arguments),
                  arguments.has(REPLAY) ? replay(arguments, selection, services) : null)
              .run();
    } catch (Problem problem) {
      if (arguments.has(MARKDOWN)) {
        new DiffMarkdown(terminal).printFailure(problem);
      }
      throw problem;
    }
    DiffText text = new DiffText(comparison, accepted);
    if (arguments.has(MARKDOWN)) {
      new DiffMarkdown(terminal).print(text);
    } else if (arguments.has(Option.JSON)) {
      terminal.json(new DiffJson(comparison, accepted).value());
    } else {
      new DiffView(terminal).print(text);
    }
    Set<String> needless = new TreeSet<>(accepted);
    comparison.all().forEach(each -> needless.remove(each.name()));
    needless.forEach(name -> terminal.warn("--accept names " + name + ", which has not changed"));
    return !comparison.replayedNothing()
        && comparison.all().stream()
            .filter(each -> !accepted.contains(each.name()))
            .noneMatch(fails);
  }

  private static ReplayRequest replay(Arguments arguments, Selection selection, Services services) {
    Optional<List<ToolCall>> inFile =
        arguments.valueIfAny(REPLAY).map(services.host()::resolve).map(CallsFile::read);
    return new ReplayRequest(
        checkout ->
            inFile
                .map(calls -> new ReplayRequest.Calls(calls, List.of(), false))
                .orElseGet(() -> logged(checkout, selection, services)),
        arguments.names(ALLOW));
  }

  private static ReplayRequest.Calls logged(Path checkout, Selection selection, Services services) {
    Predicate<WatchPlan.Subject> wanted =
        LogsCommand.wanted(selection, services)
            .and(whose -> services.host().resolve(whose.repo()).startsWith(checkout));
    LoggedCalls calls =
        LoggedCalls.in(new LogReader(new LogFolder(services.store().stateFile()), wanted).next());
    return new ReplayRequest.Calls(calls.whole(), calls.incomplete(), true);
  }

  private static Predicate<Comparison.Counted> failure(Arguments arguments) {
    arguments.refuseTogether(FAIL_ON, EXIT_CODE);
    if (!arguments.has(FAIL_ON)) {
      return any -> arguments.has(EXIT_CODE);
    }
    return switch (arguments.value(FAIL_ON).orElseThrow()) {
      case "breaking" -> Comparison.Counted::breaking;
      case "any" -> any -> true;
      default -> throw new UsageException("--fail-on takes breaking or any");
    };
  }
}

package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectMatcher;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.CmdCall;
import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.LaunchLine;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The launch that an entry had before any swap. Every swap starts from it, so that nothing that one
 * swap changed is passed on to the next.
 *
 * @param entry absent if there was none
 * @param words its command line; empty for a remote server
 * @param runsProject whether it was found to run the project, and not only taken by its name
 * @param keptArguments the server's arguments in the swap that is in force; absent without one
 * @param remarks what the user should know about where it comes from
 * @param restrictions what the launches that it is borrowed from are restricted by, and it is not
 */
public record PreviousLaunch(
    Value entry,
    List<Value.Text> words,
    LaunchLine line,
    LaunchPaths paths,
    boolean runsProject,
    Value keptArguments,
    boolean swapped,
    List<String> remarks,
    List<String> restrictions) {

  /**
   * Looks for the first entry with a launch, from the slot's own downwards.
   *
   * @param stack the entries of the slot's name, from the lowest up to the slot's own
   */
  public static PreviousLaunch among(
      List<LayerEntry> stack, ConfigLayers layers, Ledger ledger, Project project) {
    CLIInfo cli = layers.agent().cli();
    List<LayerEntry> ordered = new ArrayList<>(stack);
    Collections.reverse(ordered);
    // An entry that is not approved yet still says how the server is meant to be run.
    ordered.sort(Comparator.comparing(found -> found.closedGate() != null));
    Value kept = Value.ABSENT;
    Value original = Value.ABSENT;
    boolean swapped = false;
    for (LayerEntry found : ordered) {
      Optional<Swap> swap =
          ledger
              .swapAt(found.path())
              .filter(any -> layers.isAt(found, found.path()))
              .filter(recorded -> recorded.statusOf(found.entry()) == SwapStatus.ACTIVE);
      swapped |= swap.isPresent();
      kept =
          kept.or(swap.map(s -> s.writtenAs(found.entry()).serverArguments()).orElse(Value.ABSENT));
      Value entry = swap.map(s -> s.reverted(found.entry())).orElse(found.entry());
      original = cli.layering().merge() == Layering.Merge.DEEP ? entry.mergedWith(original) : entry;
      if (cli.dialect().hasLaunch(entry)) {
        break;
      }
    }
    original = cli.dialect().hasLaunch(original) ? original : Value.ABSENT;
    List<Value.Text> words =
        cli.dialect().url(original).isPresent()
            ? List.of()
            : CmdCall.unwrapped(RelayCall.without(cli.dialect().words(original)));
    LaunchPaths paths = ServerSelector.paths(layers, original, true);
    PreviousLaunch found = of(words, paths, project);
    return new PreviousLaunch(
        original, words, found.line, paths, found.runsProject, kept, swapped, List.of(), List.of());
  }

  /** A launch that no entry of this agent has. */
  static PreviousLaunch of(List<Value.Text> words, LaunchPaths paths, Project project) {
    List<String> texts = Value.array(words).stringItems();
    Optional<LaunchLine> own =
        project.canBeMatched() ? project.matcher().find(texts, paths, true) : Optional.empty();
    return new PreviousLaunch(
        Value.ABSENT,
        words,
        own.orElseGet(() -> LaunchFinder.any(texts)),
        paths,
        own.isPresent(),
        Value.ABSENT,
        false,
        List.of(),
        List.of());
  }

  /** This launch in the place of {@code none}, which an entry without one had. */
  PreviousLaunch standingInFor(
      PreviousLaunch none, List<Value.Text> arguments, List<String> why, List<String> lost) {
    Value kept = none.keptArguments.or(Value.array(arguments));
    return new PreviousLaunch(
        Value.ABSENT, words, line, paths, runsProject, kept, none.swapped, why, lost);
  }

  public ServerCommand command() {
    return line.command();
  }

  /** Whether the agent had no entry that starts or contacts anything. */
  public boolean isNone() {
    return !entry.isPresent();
  }

  /** The package or image that it runs, if that is surely another than the project's. */
  public Optional<String> otherPackage(Project project) {
    ServerCommand.Kind kind = command().kind();
    boolean published = kind == ServerCommand.Kind.PACKAGE || kind == ServerCommand.Kind.IMAGE;
    return published && !runsProject && !project.names().isEmpty()
        ? Optional.of(command().published())
        : Optional.empty();
  }

  /** The project's folder in each checkout whose code it ran. */
  Set<Path> checkouts(ProjectMatcher matcher, Dialect dialect) {
    ServerCommand old = command();
    List<Path> leads = new ArrayList<>();
    if (runsProject
        && old.argumentsFrom() >= 0
        && old.kind() != ServerCommand.Kind.IMAGE
        && old.elsewhereAt() < 0) {
      boolean published = old.kind() == ServerCommand.Kind.PACKAGE;
      leads.addAll(published && old.projectFolders().isEmpty() ? List.of() : paths.projects(old));
      matcher.subjectFile(old, paths).ifPresent(leads::add);
      // The program, and the search paths: a variable such as PYTHONPATH chooses the code too.
      List<String> parts = new ArrayList<>(old.words().subList(old.start(), old.argumentsFrom()));
      old.words().subList(0, old.start()).stream()
          .filter(word -> Regex.matches(word, "(?s)\\w*PATH=.*"))
          .forEach(parts::add);
      for (Map.Entry<String, Value.Text> variable : dialect.env(entry).entrySet()) {
        if (variable.getKey().endsWith("PATH") && !published) {
          parts.add(variable.getValue().text());
        }
      }
      parts.stream()
          .flatMap(word -> Regex.of("=|" + PathText.SEPARATOR).splitAsStream(word))
          .forEach(part -> paths.resolve(part, Optional.empty()).ifPresent(leads::add));
    }
    Set<Path> checkouts = new LinkedHashSet<>();
    leads.forEach(path -> matcher.checkoutAround(path).ifPresent(checkouts::add));
    return checkouts;
  }
}

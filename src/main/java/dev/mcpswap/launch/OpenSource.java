package dev.mcpswap.launch;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.MonorepoMembers;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.source.BuildRequest;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.source.ServerSource;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Handover;
import dev.mcpswap.launch.start.LaunchResolver;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What every workflow with a source starts from: the code, and the server that it stands for. */
public record OpenSource(
    Services services,
    Selection selection,
    SourceSpec spec,
    State state,
    ServerSource source,
    ServerSelector selector) {

  /** Finds the code, and fetches it if need be. Runs none of it. */
  public static OpenSource open(
      Services services,
      Selection selection,
      SourceSpec spec,
      State state,
      CheckoutCleaner cleaner) {
    Project here = selection.project(services.host());
    Project workingTree =
        spec.isOfProject() ? new MonorepoMembers(services, selection, state).choose(here) : here;
    ServerSource source = ServerSource.open(spec, workingTree, services, cleaner);
    ServerSelector selector = selection.selector(workingTree, source.project(), here);
    return new OpenSource(services, selection, spec, state, source, selector);
  }

  /** Other code, in the place of the same server. */
  OpenSource with(ServerSource other) {
    return new OpenSource(services, selection, spec, state, other, selector);
  }

  public Project workingTree() {
    return selector.project();
  }

  Overrides overrides() {
    return spec.overrides(source.project());
  }

  public TargetFinder newFinder() {
    return new TargetFinder(services, selection, selector, source.project(), overrides(), state);
  }

  /** The entry of {@code target}, on its way to this source. */
  Target findAgain(Target target) {
    return newFinder().find(new TargetFinder.Location(target.layers(), target.slot()));
  }

  /**
   * How mcpswap itself starts an entry for this source. What the code is compared with starts in
   * the same way, so that only the code differs.
   */
  LaunchResolver ownStart(LaunchResolver asAgent) {
    return spec.revision() == null ? asAgent : asAgent.forFetchedCode(spec.env().keySet());
  }

  /**
   * What the source has to know to be built for {@code targets}.
   *
   * @param start how it will be started, given how each agent would
   */
  public BuildRequest buildRequest(
      List<Target> targets, UnaryOperator<LaunchResolver> start, boolean dryRun) {
    Set<String> servers = new TreeSet<>();
    for (Target target : targets) {
      servers.add(target.slot().server());
    }
    return new BuildRequest(
        servers,
        expected -> targets.stream().flatMap(target -> handover(target, expected, start)).toList(),
        dryRun);
  }

  private Stream<Handover> handover(
      Target target,
      Function<BuildChoice, BuiltServer> expected,
      UnaryOperator<LaunchResolver> start) {
    // A rewrite keeps its remarks, and those about a launch that is only expected must not be
    // shown.
    Target trial = findAgain(target);
    BuiltServer launch = expected.apply(trial.rewrite().choice());
    try {
      return Stream.of(trial.handover(launch, source.origin(launch), start));
    } catch (Problem refused) {
      // The swap of this entry fails in the same way, and nothing is handed over.
      return Stream.empty();
    }
  }
}

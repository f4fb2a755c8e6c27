package dev.mcpswap.command.swap;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.OpenSource;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.TargetFinder;
import dev.mcpswap.launch.WatchedSwap;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.Questions;
import dev.mcpswap.launch.source.ServerSource;
import dev.mcpswap.launch.source.SourceSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One swap, from top to bottom: find the entries, build, prove that it starts, write, clean up. An
 * agent that fails at one step is reported, and the others go on.
 */
public final class UseLocal {
  /**
   * What to swap, and how.
   *
   * @param projectFiles whether to edit a project's file where its entry wins
   * @param force whether to overwrite a launch that somebody changed after an earlier swap
   */
  public record Request(
      Selection selection,
      SourceSpec source,
      boolean projectFiles,
      boolean preflight,
      boolean dryRun,
      boolean force) {
    boolean builds() {
      return source.build() && source.isOfProject() && !dryRun;
    }

    boolean probes() {
      return preflight && !dryRun;
    }
  }

  private final Services services;
  private final Request request;
  private final ReportBuilder report;

  private UseLocal(Services services, Request request) {
    this.services = services;
    this.request = request;
    this.report = new ReportBuilder(services, request.dryRun());
  }

  public static SwapReport run(Services services, Request request) {
    return new UseLocal(services, request).run();
  }

  private SwapReport run() {
    services.store().configs().hashAhead();
    List<InstalledAgent> agents = request.selection().agents(services);
    if (agents.isEmpty()) {
      throw new Problem(
          "no agent CLI was found; `mcpswap detect` says why, and --cli names one anyway");
    }
    State state = services.store().readState();
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services)) {
      cleaner.mayRelease(request.dryRun() ? State.EMPTY : state);
      OpenSource opened =
          OpenSource.open(services, request.selection(), request.source(), state, cleaner);
      services.readAhead(agents);
      ServerSource source = opened.source();
      ServerSelector selector = opened.selector();
      Project workingTree = opened.workingTree();

      TargetFinder finder = opened.newFinder();
      List<Target> targets =
          find(
              finder.among(agents, request.projectFiles()).stream()
                  .flatMap(agent -> services.forEachKeyOf(agent, selector.folder()).stream())
                  .toList(),
              finder,
              selector.fallbackName(),
              request.source().options(workingTree),
              state);
      List<PendingSwap> pending = targets.isEmpty() ? List.of() : build(opened, targets);
      SwapPreflight preflight = new SwapPreflight(services, request, report);
      Path folder = request.selection().folder() == null ? workingTree.folder() : selector.folder();
      List<PendingSwap> proven = request.probes() ? preflight.passing(pending, folder) : pending;
      if (proven.isEmpty()
          && !pending.isEmpty()
          && request.source().isOfProject()
          && request.source().revision() == null) {
        preflight.warnOfOtherSwaps(state, workingTree.folder(), pending);
      }
      SwapWriter writer = new SwapWriter(services, request, report);
      writer.write(
          proven,
          pending.stream()
              .filter(
                  swap ->
                      swap.isInPlace()
                          && proven.stream().noneMatch(each -> each.id().equals(swap.id())))
              .toList());

      return report.build(writer.nextSteps(source, pending));
    }
  }

  private List<Target> find(
      List<InstalledAgent> agents,
      TargetFinder finder,
      String likelyName,
      List<String> source,
      State state) {
    List<Target> targets = new ArrayList<>();
    // An agent's several keys for one repository may all lead to one entry.
    Set<String> seen = new HashSet<>();
    for (InstalledAgent agent : agents) {
      Slot slot =
          new Slot(
              agent.name(),
              agent.scopes(request.selection().scope()).get(0),
              KeyPath.of(likelyName));
      Path file = agent.config();
      try {
        TargetFinder.Location location = finder.locate(agent, request.projectFiles());
        slot = location.slot();
        file = location.layers().edited().path();
        ConfigSnapshot config = location.layers().config();
        if (!request.force()) {
          state.refuseConflict(slot.path(), config);
        }
        if (!seen.add(agent.name() + file + slot.path())) {
          continue;
        }
        Target target = finder.findToWrite(location);
        services.secrets().rememberEntry(config.tableAt(slot.path()).or(target.template()));
        targets.add(target);
        if (target.rewrite().hadNoLaunch()) {
          finder.pointersElsewhere(agent, source).forEach(text -> report.warn(agent.name(), text));
        }
      } catch (Problem problem) {
        report.failed(slot, file, problem);
      }
    }
    // Where some of those keys have the server, the others get none that lacks its settings.
    List<String> having =
        targets.stream()
            .filter(each -> !each.rewrite().hadNoLaunch())
            .map(each -> each.agent().name())
            .toList();
    targets.removeIf(each -> each.rewrite().hadNoLaunch() && having.contains(each.agent().name()));
    Questions questions = new Questions(request.source(), services.progress());
    return targets.stream().filter(target -> isAgreedTo(target, questions)).toList();
  }

  private boolean isAgreedTo(Target target, Questions questions) {
    try {
      Stream.concat(
              target.lostRestrictions(request.source()).stream(), target.copiedSecrets().stream())
          .forEach(
              request.dryRun()
                  ? risk -> report.warn(target.agent().name(), risk + ", so mcpswap asks first")
                  : questions::require);
      return true;
    } catch (Problem refused) {
      report.failed(target.slot(), target.file(), refused);
      return false;
    }
  }

  /** Builds what each entry needs. Most need the same, which is built once. */
  private List<PendingSwap> build(OpenSource opened, List<Target> targets) {
    ServerSource source = opened.source();
    List<PendingSwap> pending = new ArrayList<>();
    Function<BuildChoice, BuiltServer> builder;
    try {
      builder =
          source.builder(opened.buildRequest(targets, UnaryOperator.identity(), request.dryRun()));
    } catch (Problem refused) {
      targets.forEach(target -> report.failed(target.slot(), target.file(), refused));
      return pending;
    }
    for (Target target : targets) {
      try {
        BuiltServer launch = builder.apply(target.rewrite().choice());
        checkFlaw(target, launch);
        SwapRequest swap =
            request.source().watch()
                ? new WatchedSwap(services, source, request.source()).request(target, launch)
                : target.request(launch, source.origin(launch));
        pending.add(PendingSwap.of(target, launch, swap));
      } catch (Problem problem) {
        report.failed(target.slot(), target.file(), problem);
      }
    }
    return pending;
  }

  /** What has not been built only stops a run that was to build or to start it. */
  private void checkFlaw(Target target, BuiltServer launch) {
    String flaw = request.dryRun() ? null : launch.flaw();
    if (flaw != null && (request.probes() || request.builds())) {
      throw new Problem(flaw + (request.source().build() ? "" : "; leave out --no-build"));
    } else if (flaw != null) {
      report.warn(target.agent().name(), flaw);
    }
  }
}

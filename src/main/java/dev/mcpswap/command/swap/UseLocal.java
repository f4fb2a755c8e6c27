package dev.mcpswap.command.swap;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.command.swap.PreflightReport.Tried;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.launch.Launches;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.RelayRuntime;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.TargetFinder;
import dev.mcpswap.launch.health.Health;
import dev.mcpswap.launch.health.Verdict;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.Consent;
import dev.mcpswap.launch.source.Questions;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Handover;
import dev.mcpswap.launch.start.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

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

    boolean probes() {
      return preflight && !dryRun;
    }
  }

  private final Services services;
  private final Request request;
  private final ReportBuilder report;
  private final RelayRuntime runtime;

  public UseLocal(Services services, Request request) {
    this.services = services;
    this.request = request;
    this.report = new ReportBuilder(services, request.dryRun());
    this.runtime = new RelayRuntime(services, request.dryRun());
  }

  public SwapReport run() {
    services.store().configs().hashAhead();
    List<InstalledAgent> agents = request.selection().agents(services);
    if (agents.isEmpty()) {
      throw new Problem(
          "no agent CLI was found; `mcpswap detect` says why, and --cli names one anyway");
    }
    State state = services.store().readState();
    try (runtime;
        CheckoutCleaner cleaner = new CheckoutCleaner(services)) {
      if (!request.dryRun()) {
        cleaner.mayRelease(state);
      }
      Source source = Source.open(services, request.selection(), request.source(), state, cleaner);
      services.readAhead(agents);
      Launches launches = new Launches(services, state);

      List<Target> targets = find(agents, source, state);
      targets = agreedTo(targets, source, launches);
      List<PendingSwap> pending = each(targets, target -> launches.swapped(target, build(target)));
      runtime.provideFor(pending);
      List<PendingSwap> proven = pending;
      if (request.probes()) {
        List<Tried> tried = tried(pending, source, launches);
        pending = tried.stream().map(Tried::swap).toList();
        proven = passing(tried, source, state);
      }
      SwapWriter writer = new SwapWriter(services, request, report);
      writer.write(pending, proven);
      return report.build(writer.nextSteps(proven));
    }
  }

  /**
   * Starts each. One that answers over the other transport gets the entry for that, and a second
   * start.
   */
  private List<Tried> tried(List<PendingSwap> pending, Source source, Launches launches) {
    List<Tried> settled = new ArrayList<>();
    List<PendingSwap> corrected = new ArrayList<>();
    for (Tried first : start(pending, source)) {
      try {
        launches
            .corrected(first.swap(), first.verdict().probe())
            .ifPresentOrElse(corrected::add, () -> settled.add(first));
      } catch (Problem problem) {
        report.failed(first.swap().target(), problem);
      }
    }
    runtime.provideFor(corrected);
    settled.addAll(corrected.isEmpty() ? List.of() : start(corrected, source));
    return settled;
  }

  private List<Tried> start(List<PendingSwap> swaps, Source source) {
    boolean isGiven = request.selection().folder() != null;
    Path folder = isGiven ? source.selector().folder() : source.workingTree().folder();
    List<Launch> launches = swaps.stream().map(PendingSwap::launch).toList();
    List<Verdict> verdicts =
        new Health(services, request.source().timeout()).probe(launches, any -> folder, false);
    return IntStream.range(0, swaps.size())
        .mapToObj(at -> new Tried(swaps.get(at), verdicts.get(at)))
        .toList();
  }

  private List<PendingSwap> passing(List<Tried> tried, Source source, State state) {
    List<PendingSwap> pending = tried.stream().map(Tried::swap).toList();
    PreflightReport preflight = new PreflightReport(services, report);
    List<PendingSwap> proven = preflight.passing(tried);
    if (proven.isEmpty()
        && !pending.isEmpty()
        && request.source().isOfProject()
        && request.source().revision() == null) {
      preflight.warnOfOtherSwaps(state, source.workingTree().folder(), pending);
    }
    return proven;
  }

  private List<Target> find(List<InstalledAgent> installed, Source source, State state) {
    TargetFinder finder = new TargetFinder(request.selection(), source, state);
    List<InstalledAgent> agents =
        finder.among(installed, request.projectFiles()).stream()
            .flatMap(agent -> services.forEachKeyOf(agent, source.selector().folder()).stream())
            .toList();
    List<Target> targets = new ArrayList<>();
    // An agent's several keys for one repository may all lead to one entry.
    Set<String> seen = new HashSet<>();
    for (InstalledAgent agent : agents) {
      Scope scope = agent.scopes(request.selection().scope()).get(0);
      Slot slot = new Slot(agent.name(), scope, KeyPath.of(source.selector().fallbackName()));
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
          List<String> options = request.source().options(source.workingTree());
          finder.pointersElsewhere(agent, options).forEach(text -> report.warn(agent.name(), text));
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
    return targets;
  }

  /** Asks about what each swap would drop or copy, and then about code that is somebody else's. */
  private List<Target> agreedTo(List<Target> targets, Source source, Launches launches) {
    Questions questions = new Questions(request.source(), services.progress());
    List<Target> agreed = each(targets, target -> withRisksAgreed(target, questions));
    Consent consent = new Consent(source, 0);
    if (agreed.isEmpty() || !consent.isNeeded()) {
      return agreed;
    }
    try {
      Set<String> servers = new TreeSet<>();
      Set<String> headers = new TreeSet<>();
      List<Handover> handovers = new ArrayList<>();
      for (Target target : agreed) {
        servers.add(target.slot().server());
        headers.addAll(target.headersOverHttp());
        launches.expected(target).ifPresent(launch -> handovers.add(launch.asAgent().handover()));
      }
      consent.obtain(servers, handovers, headers, request.dryRun());
      return agreed;
    } catch (Problem refused) {
      agreed.forEach(target -> report.failed(target, refused));
      return List.of();
    }
  }

  private BuiltServer build(Target target) {
    Source source = target.source();
    if (request.dryRun()) {
      return source.expected(target.rewrite().choice());
    }
    if (source.spec().watches()) {
      source.requireWatchable();
    }
    BuiltServer built = source.build(target.rewrite().choice(), Builder.Occasion.SWAP);
    // What has not been built only stops a run that was to build or to start it.
    if (built.flaw() != null
        && (request.probes() || (source.spec().build() && source.spec().isOfProject()))) {
      throw new Problem(built.flaw() + (source.spec().build() ? "" : "; leave out --no-build"));
    } else if (built.flaw() != null) {
      report.warn(target.agent().name(), built.flaw());
    }
    return built;
  }

  /** The results of {@code step} for the targets that it does not fail for. */
  private <T> List<T> each(List<Target> targets, Function<Target, T> step) {
    List<T> results = new ArrayList<>();
    for (Target target : targets) {
      try {
        results.add(step.apply(target));
      } catch (Problem problem) {
        report.failed(target, problem);
      }
    }
    return results;
  }

  private Target withRisksAgreed(Target target, Questions questions) {
    for (String risk : target.risks()) {
      if (request.dryRun()) {
        report.warn(target.agent().name(), risk + ", so mcpswap asks first");
      } else {
        questions.require(risk);
      }
    }
    return target;
  }
}

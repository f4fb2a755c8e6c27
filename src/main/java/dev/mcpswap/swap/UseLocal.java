package dev.mcpswap.swap;

import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.ProjectFile;
import dev.mcpswap.client.Selection;
import dev.mcpswap.client.ServerSelector;
import dev.mcpswap.client.Services;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Fix;
import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Problem;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Plan;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.State;
import dev.mcpswap.plan.SwapPlanner;
import dev.mcpswap.plan.SwapRequest;
import dev.mcpswap.project.BuildChoice;
import dev.mcpswap.project.Project;
import dev.mcpswap.project.ServerLaunch;
import dev.mcpswap.store.ReadOnlyConfig;
import dev.mcpswap.store.Store;
import dev.mcpswap.store.Transaction;
import dev.mcpswap.swap.source.CheckoutCleaner;
import dev.mcpswap.swap.source.ServerSource;
import dev.mcpswap.swap.source.SourceSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One swap, from top to bottom: find the entries, build, prove that it starts, write, clean up. A
 * client that fails at one step is reported, and the others go on.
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
      boolean force) {}

  private final Services services;
  private final Request request;
  private final ReportBuilder report;
  private final List<Fix.Command> reverts = new ArrayList<>();
  private final boolean probing;

  /** The clients whose running agents will follow this swap by themselves. */
  private final List<String> following = new ArrayList<>();

  private UseLocal(Services services, Request request) {
    this.services = services;
    this.request = request;
    this.report = new ReportBuilder(services, request.dryRun());
    this.probing = request.preflight() && !request.dryRun();
  }

  public static SwapReport run(Services services, Request request) {
    return new UseLocal(services, request).run();
  }

  private SwapReport run() {
    List<InstalledClient> clients = request.selection().clients(services);
    if (clients.isEmpty()) {
      throw new Problem(
          "no agent CLI was found; `mcpswap detect` says why, and --cli names one anyway");
    }
    State state = services.store().readState();
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services)) {
      cleaner.mayRelease(request.dryRun() ? State.EMPTY : state);
      OpenSource opened =
          OpenSource.open(services, request.selection(), request.source(), state, cleaner);
      ServerSource source = opened.source();
      ServerSelector selector = opened.selector();
      Project workingTree = opened.workingTree();

      TargetFinder finder = opened.newFinder();
      List<SwapTarget> targets =
          find(
              finder.among(clients, request.projectFiles()).stream()
                  .flatMap(client -> services.forEachKeyOf(client, selector.folder()).stream())
                  .toList(),
              finder,
              selector.fallbackName(),
              request.source().options(workingTree),
              state);
      List<PendingSwap> pending = targets.isEmpty() ? List.of() : build(opened, targets);
      SwapPreflight preflight = new SwapPreflight(services, request, report);
      Path folder = request.selection().folder() == null ? workingTree.folder() : selector.folder();
      List<PendingSwap> proven = probing ? preflight.passing(pending, folder) : pending;
      if (proven.isEmpty()
          && !pending.isEmpty()
          && request.source().isOfProject()
          && request.source().revision() == null) {
        preflight.warnOfOtherSwaps(state, workingTree.folder(), pending);
      }
      write(
          proven,
          pending.stream()
              .filter(
                  swap ->
                      swap.isInPlace()
                          && proven.stream().noneMatch(each -> each.id().equals(swap.id())))
              .toList());

      return report.build(nextSteps(source, pending));
    }
  }

  private List<SwapTarget> find(
      List<InstalledClient> clients,
      TargetFinder finder,
      String likelyName,
      List<String> source,
      State state) {
    List<SwapTarget> targets = new ArrayList<>();
    // A client's several keys for one repository may all lead to one entry.
    Set<String> seen = new HashSet<>();
    for (InstalledClient client : clients) {
      Slot slot =
          new Slot(
              client.name(),
              client.scopes(request.selection().scope()).get(0),
              KeyPath.of(likelyName));
      Path file = client.config();
      try {
        TargetFinder.Location location = finder.locate(client, request.projectFiles());
        slot = location.slot();
        file = location.layers().edited().path();
        ConfigSnapshot config = location.layers().config();
        if (!request.force()) {
          state.refuseConflict(slot.path(), config);
        }
        if (!seen.add(client.name() + file + slot.path())) {
          continue;
        }
        SwapTarget target = finder.find(location);
        services.secrets().rememberEntry(config.tableAt(slot.path()).or(target.template()));
        targets.add(target);
        if (target.rewrite().hadNoLaunch()) {
          finder
              .pointersElsewhere(client, source)
              .forEach(text -> report.warn(client.name(), text));
        }
      } catch (Problem problem) {
        report.failed(slot, file, problem);
      }
    }
    // Where some of those keys have the server, the others get none that lacks its settings.
    List<String> having =
        targets.stream()
            .filter(each -> !each.rewrite().hadNoLaunch())
            .map(each -> each.client().name())
            .toList();
    targets.removeIf(each -> each.rewrite().hadNoLaunch() && having.contains(each.client().name()));
    return targets;
  }

  /** Builds what each entry needs. Most need the same, which is built once. */
  private List<PendingSwap> build(OpenSource opened, List<SwapTarget> targets) {
    ServerSource source = opened.source();
    List<PendingSwap> pending = new ArrayList<>();
    Function<BuildChoice, ServerLaunch> builder;
    try {
      builder = source.builder(opened.buildRequest(targets, request.dryRun()));
    } catch (Problem refused) {
      targets.forEach(target -> report.failed(target.slot(), target.file(), refused));
      return pending;
    }
    for (SwapTarget target : targets) {
      try {
        ServerLaunch launch = builder.apply(target.rewrite().choice());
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
  private void checkFlaw(SwapTarget target, ServerLaunch launch) {
    String flaw = request.dryRun() ? null : launch.flaw();
    if (flaw != null && (probing || isBuilding())) {
      throw new Problem(flaw + (request.source().build() ? "" : "; leave out --no-build"));
    } else if (flaw != null) {
      report.warn(target.client().name(), flaw);
    }
  }

  private boolean isBuilding() {
    return request.source().build() && request.source().isOfProject() && !request.dryRun();
  }

  /** Writes the swaps that passed, and records which of those in force have {@code broken}. */
  private void write(List<PendingSwap> swaps, List<PendingSwap> broken) {
    if (swaps.isEmpty() && broken.isEmpty()) {
      return;
    }
    Store store = services.store();
    try (Transaction transaction = request.dryRun() ? store.beginDryRun() : store.begin()) {
      swaps.forEach(swap -> write(transaction, swap));
      for (PendingSwap swap : broken) {
        ConfigSnapshot config = swap.target().layers().config();
        transaction.record(
            SwapPlanner.markBroken(
                swap.target().slot().path(),
                swap.found(),
                transaction.state().ledgerOf(config.file(), config.format())));
      }
      report.settle(transaction);
    }
  }

  private void write(Transaction transaction, PendingSwap swap) {
    InstalledClient client = swap.target().client();
    Slot slot = swap.target().slot();
    Path file = swap.target().file();
    Format format =
        swap.target()
            .layers()
            .projectFile()
            .map(ProjectFile::format)
            .orElse(client.cli().config().format());
    try {
      Ledger before = transaction.state().ledgerOf(FileContents.realPath(file), format);
      Plan plan =
          transaction.apply(
              file,
              format,
              List.of(swap.target().layers().edited()),
              (config, ledger) -> {
                swap.checkStillHolds(config, probing);
                if (!request.force()) {
                  transaction.state().refuseConflict(slot.path(), config);
                }
                return SwapPlanner.plan(swap.request(), config, ledger);
              });
      reverts.add(transaction.state().revertCommand(plan.settled().file(), slot));
      if (WatchedSwap.reachesRunningAgents(swap, before)) {
        following.add(client.name());
      }
      if (plan.result() == null
          && !request.source().watch()
          && isBuilding()
          && swap.built().edits() == ServerLaunch.Edits.AFTER_REBUILD
          && request.source().revision() == null) {
        report.rebuilt(slot, file);
      } else {
        report.done(
            slot, file, plan, report.withLeftBackup(swap.message(plan), before, transaction));
      }
      swap.warnings(plan).forEach(text -> report.warn(client.name(), text));
    } catch (ReadOnlyConfig readOnly) {
      report.readOnly(slot, file, format, swap.entry(), readOnly);
    } catch (Problem problem) {
      report.failed(slot, file, problem);
    }
  }

  /** At most two lines: how the agents get to see the code, and how to go back. */
  private List<String> nextSteps(ServerSource source, List<PendingSwap> pending) {
    if (request.dryRun() || !report.anySucceeded()) {
      return List.of();
    }
    Optional<String> changes =
        request.source().watch()
            ? Optional.of(
                WatchedSwap.advice(
                    reverts.stream().flatMap(revert -> revert.clis().stream()).toList(), following))
            : source.howChangesArrive(pending.get(0).built());
    if (!report.anyWritten()) {
      return changes.stream().toList();
    }
    String restart = request.source().watch() ? "" : report.restartAdvice() + " ";
    String undo =
        Fix.Command.joined(reverts).stream()
            .map(command -> "`" + command + "`")
            .collect(Collectors.joining(" and "));
    return List.of((restart + changes.orElse("")).strip(), "To undo: " + undo);
  }
}

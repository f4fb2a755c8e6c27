package dev.mcpswap.command.swap;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.plan.Plan;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.plan.SwapPlanner;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.config.store.ReadOnlyConfig;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.config.store.Transaction;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.RelayedSwap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The last step of a swap: writes the entries under the lock, and says what comes next. */
final class SwapWriter {
  private final Services services;
  private final UseLocal.Request request;
  private final ReportBuilder report;
  private final List<Fix.Command> reverts = new ArrayList<>();

  /** The agents whose running agents will follow this swap by themselves. */
  private final List<String> following = new ArrayList<>();

  /** The entries that were swapped, by their real files. */
  private final Map<Path, List<KeyPath>> made = new HashMap<>();

  private State after = State.EMPTY;

  SwapWriter(Services services, UseLocal.Request request, ReportBuilder report) {
    this.services = services;
    this.request = request;
    this.report = report;
  }

  /**
   * Writes the {@code swaps} that passed, and records which others of {@code all} are in force, and
   * so broken.
   */
  void write(List<PendingSwap> all, List<PendingSwap> swaps) {
    List<PendingSwap> broken = new ArrayList<>(all);
    broken.removeIf(swap -> !swap.isInPlace() || swaps.stream().anyMatch(swap::isSameEntry));
    if (swaps.isEmpty() && broken.isEmpty()) {
      return;
    }
    Store store = services.store();
    try (Transaction transaction = request.dryRun() ? store.beginDryRun() : store.begin()) {
      swaps.forEach(swap -> write(transaction, swap));
      for (PendingSwap swap : broken) {
        ConfigSnapshot config = swap.target().layers().config();
        Ledger ledger = transaction.state().ledgerOf(config.file(), config.format());
        transaction.record(
            SwapPlanner.markBroken(swap.target().slot().path(), swap.found(), ledger));
      }
      report.settle(transaction);
      after = transaction.state();
    }
  }

  private void write(Transaction transaction, PendingSwap swap) {
    InstalledAgent agent = swap.target().agent();
    Slot slot = swap.target().slot();
    Path file = swap.target().file();
    Optional<ProjectFile> projectFile = swap.target().layers().projectFile();
    Format format = projectFile.map(ProjectFile::format).orElse(agent.cli().config().format());
    try {
      Ledger before = transaction.state().ledgerOf(FileContents.realPath(file), format);
      Plan plan =
          transaction.apply(
              file,
              format,
              List.of(swap.target().layers().edited()),
              (config, ledger) -> {
                swap.checkStillHolds(config, request.probes());
                if (!request.force()) {
                  transaction.state().refuseConflict(slot.path(), config);
                }
                return SwapPlanner.plan(swap.request(), config, ledger);
              });
      EntryChange change = plan.changes().get(0);
      made.computeIfAbsent(plan.settled().file(), any -> new ArrayList<>()).add(slot.path());
      reverts.add(transaction.state().revertCommand(plan.settled().file(), slot));
      if (RelayedSwap.reachesRunningAgents(swap, before)) {
        following.add(agent.name());
      }
      if (plan.result() == null
          && !swap.isWatched()
          && request.source().build()
          && !request.dryRun()
          && swap.built().edits() == BuiltServer.Edits.AFTER_REBUILD
          && request.source().revision() == null) {
        report.rebuilt(slot, file);
      } else {
        List<String> parts = new ArrayList<>(swap.message(change).stream().toList());
        report.whatIsCopied(change, plan.during().file()).ifPresent(parts::add);
        String message = report.withLeftBackup(String.join("; ", parts), before, transaction);
        report.done(change, file, plan.during().format(), message);
      }
      swap.warnings(change).forEach(text -> report.warn(agent.name(), text));
      swap.refreshLimit().ifPresent(report::warn);
    } catch (ReadOnlyConfig readOnly) {
      report.readOnly(slot, file, format, swap.entry(), readOnly);
    } catch (Problem problem) {
      report.failed(slot, file, problem);
    }
  }

  /** At most two lines: how the agents get to see the code, and how to go back. */
  List<String> nextSteps(List<PendingSwap> swaps) {
    if (request.dryRun() || !report.anySucceeded()) {
      return List.of();
    }
    PendingSwap unwatched = swaps.stream().filter(swap -> !swap.isWatched()).findAny().orElse(null);
    List<String> swapped = reverts.stream().flatMap(revert -> revert.clis().stream()).toList();

    Optional<String> changes =
        unwatched == null
            ? Optional.of(RelayedSwap.advice(swapped, following, swaps))
            : unwatched.target().source().howChangesArrive(unwatched.built());
    if (!report.anyWritten()) {
      return changes.stream().toList();
    }
    String restart = unwatched == null ? "" : report.restartAdvice() + " ";
    String undo =
        undo().stream().map(command -> "`" + command + "`").collect(Collectors.joining(" and "));
    return List.of((restart + changes.orElse("")).strip(), "To undo: " + undo);
  }

  /** The shortest commands that revert this run's swaps, and no others. */
  private List<Fix> undo() {
    String server = reverts.get(0).server();
    List<String> clis =
        reverts.stream().flatMap(revert -> revert.clis().stream()).distinct().toList();
    if (reverts.stream().allMatch(revert -> revert.server().equals(server))) {
      for (List<String> named : List.of(List.<String>of(), clis)) {
        if (!reachesOthers(server, named)) {
          return List.of(new Fix.Command("revert", named, server, null, List.of()));
        }
      }
    }
    return Fix.joined(reverts);
  }

  /**
   * Whether a revert of {@code server} in these agents, or in all if there are none, would undo
   * more than this run.
   */
  private boolean reachesOthers(String server, List<String> clis) {
    Selection selection =
        new Selection(
            null,
            null,
            server,
            clis.stream().flatMap(name -> services.registry().named(name).stream()).toList(),
            null);
    for (Ledger ledger : after.ledgers()) {
      for (Swap swap : ledger.swaps()) {
        if (swap.slot().server().equals(server)
            && selection.covers(ledger, swap, services)
            && !made.getOrDefault(ledger.file(), List.of()).contains(swap.slot().path())) {
          return true;
        }
      }
    }
    return false;
  }
}

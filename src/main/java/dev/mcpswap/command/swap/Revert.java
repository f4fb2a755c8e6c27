package dev.mcpswap.command.swap;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.entry.EntryFlaws;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.plan.Outcome;
import dev.mcpswap.config.plan.Plan;
import dev.mcpswap.config.plan.RevertPlanner;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.config.store.ReadOnlyConfig;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.config.store.Transaction;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.launch.RelayRuntime;
import dev.mcpswap.launch.source.CheckoutCleaner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes recorded swaps back. It needs neither the checkout nor the agents. */
public final class Revert {
  /** What to do about an entry that somebody changed after the swap. */
  public enum Mode {
    REFUSE_CONFLICTS,
    FORCE,
    /** Leaves every entry as it is, and only drops the record. */
    FORGET
  }

  /**
   * What to revert, and how.
   *
   * @param config null unless only the swaps in one file are meant
   */
  public record Request(Selection selection, @Nullable Path config, Mode mode, boolean dryRun) {}

  private final Services services;
  private final Request request;
  private final ReportBuilder report;

  public Revert(Services services, Request request) {
    this.services = services;
    this.request = request;
    this.report = new ReportBuilder(services, request.dryRun());
  }

  public SwapReport run() {
    Store store = services.store();
    store.configs().hashAhead();
    boolean onlyLooking = request.dryRun() || !store.exists();
    try (RelayRuntime runtime = new RelayRuntime(services, request.dryRun());
        CheckoutCleaner cleaner = new CheckoutCleaner(services);
        Transaction transaction = onlyLooking ? store.beginDryRun() : store.begin()) {
      State before = transaction.state();
      if (!request.dryRun() && request.mode() == Mode.FORGET) {
        cleaner.mayForget(before);
        runtime.mayForget(before);
      } else if (!request.dryRun()) {
        cleaner.mayRelease(before);
      }
      boolean any = false;
      for (Ledger ledger : before.ledgers()) {
        List<Swap> selected =
            ledger.swaps().stream().filter(swap -> isSelected(ledger, swap)).toList();
        if (!selected.isEmpty()) {
          revert(transaction, ledger, selected);
          any = true;
        }
      }
      report.settle(transaction);
      String why = before.ledgers().isEmpty() ? "." : ": no recorded swap matches these options.";
      List<String> advice = report.anyWritten() ? List.of(report.restartAdvice()) : List.of();
      return report.build(any ? advice : List.of("Nothing to revert" + why));
    }
  }

  private boolean isSelected(Ledger ledger, Swap swap) {
    Selection selection = request.selection();
    return selection.covers(ledger, swap, services)
        && (selection.server() == null || selection.server().equals(swap.slot().server()))
        // The checkout may be gone, so its path is not required to exist.
        && (selection.repo() == null
            || GitLayout.holds(
                FileContents.realPath(selection.repo()), swap.latest().origin().repo()))
        && (selection.folder() == null
            || wasMadeFor(FileContents.realPath(selection.folder()), ledger, swap))
        && (request.config() == null
            || FileContents.realPath(request.config()).equals(ledger.file()));
  }

  private boolean wasMadeFor(Path folder, Ledger ledger, Swap swap) {
    if (swap.slot().isInProjectFile()
        && ProjectFile.of(ledger, services.registry())
            .filter(file -> folder.startsWith(file.folder()))
            .isPresent()) {
      return true;
    }
    String project =
        swap.slot()
            .project()
            .orElseGet(() -> GitLayout.mainRoot(swap.latest().origin().agentFolder()).toString());
    return Stream.of(folder, GitLayout.mainRoot(folder))
        .anyMatch(each -> services.host().os().isSameName(PathText.of(project), PathText.of(each)));
  }

  private void revert(Transaction transaction, Ledger ledger, List<Swap> swaps) {
    List<Slot> slots = swaps.stream().map(Swap::slot).toList();
    try {
      if (request.mode() == Mode.FORGET) {
        slots.forEach(slot -> forget(transaction, ledger, slot, "the config stays as it is"));
      } else if (services.store().moves().isAbandoned(ledger)) {
        for (Slot slot : slots) {
          String why = "the file is gone, and " + slot.cli() + " no longer reads it";
          forget(transaction, ledger, slot, why);
        }
      } else {
        restore(transaction, ledger, slots);
      }
    } catch (ReadOnlyConfig readOnly) {
      if (swaps.size() > 1) {
        // Those that have been put back by hand need no write.
        swaps.forEach(swap -> revert(transaction, ledger, List.of(swap)));
        return;
      }
      Slot slot = slots.get(0);
      Value entry =
          services.store().configs().read(ledger.file(), ledger.format()).tableAt(slot.path());
      report.readOnly(slot, ledger.file(), ledger.format(), swaps.get(0).reverted(entry), readOnly);
    } catch (Problem problem) {
      slots.forEach(slot -> failed(ledger, slot, problem));
    }
  }

  private void failed(Ledger ledger, Slot slot, Problem problem) {
    List<String> copies = new ArrayList<>(problem.details());
    for (Path copy : services.store().backups().rescuesOf(ledger.file())) {
      copies.add("An interrupted write left its earlier text in " + copy);
    }
    report.failed(slot, ledger.file(), new Problem(problem.getMessage(), copies));
  }

  private void forget(Transaction transaction, Ledger ledger, Slot slot, String why) {
    transaction.forget(ledger, slot.path());
    report.forgotten(slot, ledger.file(), report.withLeftBackup(why, ledger, transaction));
  }

  private void restore(Transaction transaction, Ledger ledger, List<Slot> slots) {
    Supplier<Optional<byte[]>> backup = () -> services.store().backups().read(ledger);
    BiFunction<ConfigSnapshot, Ledger, Plan> planner =
        (config, current) ->
            new RevertPlanner(config, current, backup, this::misfitsOf)
                .plan(slots, path -> refuseConflict(transaction.state(), path, config));
    Plan plan =
        transaction.apply(ledger.file(), ledger.format(), ledger.agentPaths().current(), planner);
    List<EntryChange> changes = plan.changes();
    for (int i = 0; i < changes.size(); i++) {
      EntryChange change = changes.get(i);
      String message = message(ledger, change, plan.during().file());
      if (i == changes.size() - 1) {
        message = report.withLeftBackup(message, ledger, transaction);
      }
      report.done(change, ledger.file(), ledger.format(), message);
    }
    plan.refusals().forEach(refusal -> failed(ledger, refusal.slot(), refusal.why()));
    if (plan.result() != null) {
      new UnloadableConfig(services, ledger, plan.result()).findIn(changes).forEach(report::warn);
    }
  }

  private List<String> misfitsOf(Slot slot, Value entry) {
    Optional<CLIInfo> cli = services.registry().named(slot.cli());
    return cli.isEmpty() ? List.of() : new EntryFlaws(cli.get().dialect(), entry).misfits();
  }

  private String message(Ledger ledger, EntryChange change, Path file) {
    List<String> parts = new ArrayList<>();
    if (change.outcome() == Outcome.FORGOTTEN) {
      parts.add("the swap was not applied, so the entry stays as it is");
    }
    if (!change.misfits().isEmpty()) {
      String keys = "`" + String.join("`, `", change.misfits()) + "`";
      String why = change.slot().cli() + " loads no config with that beside the restored launch";
      parts.add(keys + " cannot stay: " + why);
    }
    report.whatIsCopied(change, file).ifPresent(parts::add);
    for (AgentPath diverted : services.store().moves().divertedFrom(ledger)) {
      String reads = diverted.cli() + " now reads " + diverted.path();
      parts.add(reads + ", which no longer leads to " + ledger.file());
    }
    return String.join("; ", parts);
  }

  private void refuseConflict(State state, KeyPath path, ConfigSnapshot config) {
    if (request.mode() != Mode.FORCE) {
      state.refuseConflict(path, config);
    }
  }
}

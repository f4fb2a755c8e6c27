package dev.mcpswap.cli;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Outcome;
import dev.mcpswap.plan.Plan;
import dev.mcpswap.plan.RevertPlanner;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.store.Backups;
import dev.mcpswap.store.ReadOnlyConfig;
import dev.mcpswap.store.State;
import dev.mcpswap.store.Store;
import dev.mcpswap.store.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code mcpswap revert}. */
final class RevertCommand {
  private final Session session;
  private final Arguments arguments;
  private final Results results;

  RevertCommand(Session session) {
    this.session = session;
    this.arguments = session.arguments;
    this.results = new Results(session);
  }

  int run() {
    Preload.digests();
    Store store = session.store;
    boolean rehearsing = arguments.has(Option.DRY_RUN) || !store.exists();
    List<String> afterword = new ArrayList<>();
    State before;
    try (Transaction transaction = rehearsing ? store.rehearse() : store.begin()) {
      before = transaction.state();
      int selected = 0;
      for (Ledger ledger : before.ledgers()) {
        for (Swap swap : ledger.swaps()) {
          if (isSelected(ledger, swap)) {
            revert(transaction, ledger, swap);
            selected++;
          }
        }
      }
      if (selected == 0) {
        afterword.add(
            before.ledgers().isEmpty()
                ? "Nothing to revert."
                : "Nothing to revert: no recorded swap matches these options.");
      }
      results.settle(transaction);
    }
    if (!rehearsing && !arguments.has(Option.FORGET)) {
      session.discardUnused(before.cachedCheckouts());
    }
    return results.report(afterword);
  }

  private boolean isSelected(Ledger ledger, Swap swap) {
    // The checkout may be gone, so its path is not required to exist.
    return session.selects(ledger, swap)
        && arguments.value(Option.SERVER).map(swap.slot().server()::equals).orElse(true)
        && arguments
            .value(Option.REPO)
            .map(session.host::resolve)
            .map(FileContents::realPath)
            .map(swap.latest().origin().repo()::equals)
            .orElse(true);
  }

  private void revert(Transaction transaction, Ledger ledger, Swap swap) {
    Slot slot = swap.slot();
    Backups backups = session.store.backups();
    if (arguments.has(Option.FORGET)) {
      transaction.record(
          RevertPlanner.forget(
              slot.path(), transaction.state().ledgerOf(ledger.file(), ledger.format())));
      results.forgotten(
          slot,
          ledger.file(),
          results.withLeftBackup("the config stays as it is", ledger, transaction));
      return;
    }
    try {
      Plan plan =
          transaction.apply(
              ledger.file(),
              ledger.format(),
              ledger.agentLock(),
              (config, current) ->
                  RevertPlanner.plan(
                      slot.path(),
                      config,
                      current,
                      () -> backups.read(ledger),
                      arguments.has(Option.FORCE)));
      results.done(
          slot, ledger.file(), plan, results.withLeftBackup(message(plan), ledger, transaction));
    } catch (ReadOnlyConfig readOnly) {
      Value entry =
          session.store.configs().read(ledger.file(), ledger.format()).tableAt(slot.path());
      results.readOnly(slot, ledger.file(), ledger.format(), swap.reverted(entry), readOnly);
    } catch (Problem problem) {
      List<String> copies = new ArrayList<>(problem.details());
      backups
          .rescuesOf(ledger.file())
          .forEach(copy -> copies.add("An interrupted write left its earlier text in " + copy));
      results.failed(slot, ledger.file(), new Problem(problem.getMessage(), copies));
    }
  }

  private String message(Plan plan) {
    if (plan.discardsAdditions()) {
      Path copy = session.store.backups().copyOf(plan.during().file(), plan.entryBefore());
      return "mcpswap had added the entry, so what was put into it since goes too; a copy "
          + (arguments.has(Option.DRY_RUN) ? "would be kept in " : "is kept in ")
          + copy;
    }
    return plan.outcome() == Outcome.FORGOTTEN
        ? "the swap was not applied, so the entry stays as it is"
        : "";
  }
}

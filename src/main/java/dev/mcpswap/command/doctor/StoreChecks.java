package dev.mcpswap.command.doctor;

import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.checkout.fetch.CheckoutNotes;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.launch.health.Findings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Doctor's checks of what mcpswap itself keeps. */
record StoreChecks(Store store, CheckoutCache cache) {
  List<Finding> all() {
    Findings findings = new Findings(null);
    State state;
    try {
      state = store.readState();
    } catch (Problem problem) {
      Fix look = Fix.advice("ls -l " + Shell.quote(store.backups().folder()));
      findings.add("state", Finding.Level.FAIL, problem.getMessage(), look);
      findings.unknown(
          "leftovers",
          "without the state, there is no telling which backups and checkouts are in use");
      return findings.all();
    }
    findings.ok("state", "the state can be read");
    backups(state, findings);
    for (Path checkout : cache.checkouts()) {
      if (!state.cachedCheckouts().contains(checkout) && !new CheckoutNotes(checkout).expires()) {
        findings.warn(
            "unused-checkout",
            "no swap uses the cached checkout "
                + checkout
                + ", though an entry kept with `revert --forget` may; it may hold changes of"
                + " yours, so look before you delete it",
            "git -C " + Shell.quote(checkout) + " status --ignored");
      }
    }
    return findings.all();
  }

  private void backups(State state, Findings findings) {
    Set<Path> tracked = new HashSet<>();
    for (Ledger ledger : state.ledgers().stream().filter(Ledger::hasBackup).toList()) {
      Path backup = store.backups().fileOf(ledger);
      tracked.add(backup);
      for (Swap swap : Files.isRegularFile(backup) ? List.<Swap>of() : ledger.swaps()) {
        String risk = "a revert still restores the entry, but maybe not its exact layout";
        String message = "the backup " + backup + " is missing; " + risk;
        Fix revert = state.revertCommand(ledger.file(), swap.slot());
        findings.add(Finding.warn("missing-backup", swap.slot().cli(), message, revert));
      }
    }
    for (Path file : FileContents.list(store.backups().folder())) {
      Optional<Instant> expiry = store.backups().expiryOf(file);
      if (expiry.isPresent()) {
        LocalDate day = LocalDate.ofInstant(expiry.get(), ZoneOffset.UTC);
        findings.ok("kept-backup", file + " is kept until " + day + " at the latest");
      } else if (!tracked.contains(file)) {
        String risk = "it may be the only copy of an earlier config or entry, so read it first";
        String message = "no swap uses the backup " + file + "; " + risk;
        findings.warn("untracked-backup", message, "less " + Shell.quote(file));
      }
    }
  }
}

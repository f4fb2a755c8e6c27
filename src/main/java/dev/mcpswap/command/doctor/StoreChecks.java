package dev.mcpswap.command.doctor;

import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Doctor's checks of what mcpswap itself keeps. */
public record StoreChecks(Store store, CheckoutCache cache) {
  public List<Finding> all() {
    State state;
    try {
      state = store.readState();
    } catch (Problem problem) {
      return List.of(
          Finding.fail(
              "state",
              null,
              problem.getMessage(),
              Fix.advice("ls -l " + Shell.quote(store.backups().folder()))),
          Finding.unknown(
              "leftovers",
              null,
              "without the state, there is no telling which backups and checkouts are in use"));
    }
    List<Finding> checks =
        new ArrayList<>(List.of(Finding.ok("state", null, "the state can be read")));
    Set<Path> tracked = new HashSet<>();
    for (Ledger ledger : state.ledgers()) {
      if (ledger.hasBackup()) {
        tracked.add(store.backups().fileOf(ledger));
        checks.addAll(missingBackup(ledger, state));
      }
    }
    for (Path file : FileContents.list(store.backups().folder())) {
      Optional<Instant> expiry = store.backups().expiryOf(file);
      if (expiry.isPresent()) {
        LocalDate day = LocalDate.ofInstant(expiry.get(), ZoneOffset.UTC);
        checks.add(
            Finding.ok("kept-backup", null, file + " is kept until " + day + " at the latest"));
      } else if (!tracked.contains(file)) {
        checks.add(
            Finding.warn(
                "untracked-backup",
                null,
                "no swap uses the backup "
                    + file
                    + "; it may be the only copy of an earlier config or entry, so read it first",
                Fix.advice("less " + Shell.quote(file))));
      }
    }
    for (Path checkout : cache.checkouts()) {
      if (!state.cachedCheckouts().contains(checkout)) {
        checks.add(
            Finding.warn(
                "unused-checkout",
                null,
                "no swap uses the cached checkout "
                    + checkout
                    + ", though an entry kept with `revert --forget` may; it may hold changes of"
                    + " yours, so look before you delete it",
                Fix.advice("git -C " + Shell.quote(checkout) + " status --ignored")));
      }
    }
    return checks;
  }

  private List<Finding> missingBackup(Ledger ledger, State state) {
    Path backup = store.backups().fileOf(ledger);
    String message =
        "the backup "
            + backup
            + " is missing; a revert still restores the entry, but maybe not its exact layout";
    return ledger.swaps().stream()
        .filter(any -> !Files.isRegularFile(backup))
        .map(Swap::slot)
        .map(
            slot ->
                Finding.warn(
                    "missing-backup",
                    slot.cli(),
                    message,
                    state.revertCommand(ledger.file(), slot)))
        .toList();
  }
}

package dev.mcpswap.inspect;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Shell;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.source.Cache;
import dev.mcpswap.store.State;
import dev.mcpswap.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Doctor's checks of what mcpswap itself keeps. */
public record StoreChecks(Store store, Cache cache) {
  public List<Check> all() {
    State state;
    try {
      state = store.readState();
    } catch (Problem problem) {
      return List.of(
          Check.fail(
              "state",
              null,
              problem.getMessage(),
              "ls -l " + Shell.quote(store.backups().folder())),
          Check.unknown(
              "leftovers",
              null,
              "without the state, there is no telling which backups and checkouts are in use"));
    }
    List<Check> checks = new ArrayList<>(List.of(Check.ok("state", null, "the state can be read")));
    Set<Path> tracked = new HashSet<>();
    for (Ledger ledger : state.ledgers()) {
      if (ledger.hasBackup()) {
        tracked.add(store.backups().fileOf(ledger));
        missingBackup(ledger).ifPresent(checks::add);
      }
    }
    for (Path file : FileContents.list(store.backups().folder())) {
      if (!tracked.contains(file)) {
        checks.add(
            Check.warn(
                "untracked-backup",
                null,
                "no swap uses the backup "
                    + file
                    + "; it may be the only copy of an earlier config, so read it first",
                "less " + Shell.quote(file)));
      }
    }
    for (Path checkout : cache.checkouts()) {
      if (!state.cachedCheckouts().contains(checkout)) {
        checks.add(
            Check.warn(
                "unused-checkout",
                null,
                "no swap uses the cached checkout "
                    + checkout
                    + ", though an entry kept with `revert --forget` may",
                "rm -rf " + Shell.quote(checkout)));
      }
    }
    return checks;
  }

  private Optional<Check> missingBackup(Ledger ledger) {
    Path backup = store.backups().fileOf(ledger);
    String cli = ledger.swaps().get(0).slot().cli();
    return Optional.of(
            Check.warn(
                "missing-backup",
                cli,
                "the backup "
                    + backup
                    + " is missing; a revert still restores the entry, but maybe not its exact"
                    + " layout",
                "mcpswap revert --cli " + cli))
        .filter(any -> !Files.isRegularFile(backup));
  }
}

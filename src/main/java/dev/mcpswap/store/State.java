package dev.mcpswap.store;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Format;
import dev.mcpswap.model.Problem;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Swap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every recorded swap, in one ledger for each real config file. */
public record State(List<Ledger> ledgers) {
  public static final State EMPTY = new State(List.of());

  /** The file's ledger; a blank one if nothing is recorded. */
  public Ledger ledgerOf(Path file, Format format) {
    return ledgers.stream()
        .filter(ledger -> ledger.file().equals(file))
        .findFirst()
        .orElseGet(() -> Ledger.blank(file, format));
  }

  /** The cached checkouts that some swap may still be running. */
  public Set<Path> cachedCheckouts() {
    Set<Path> checkouts = new HashSet<>();
    for (Ledger ledger : ledgers) {
      for (Swap swap : ledger.swaps()) {
        swap.ours().forEach(each -> each.origin().cachedCheckout().ifPresent(checkouts::add));
      }
    }
    return checkouts;
  }

  /**
   * This state, knowing of the files that were moved and left a link behind, as dotfile managers
   * do. The values at the new place still decide what a revert may do there.
   */
  State followingMoves() {
    Set<Path> taken = new HashSet<>(ledgers.stream().map(Ledger::file).toList());
    List<Ledger> moved = new ArrayList<>();
    for (Ledger ledger : ledgers) {
      try {
        Path real = FileContents.realPath(ledger.file());
        moved.add(taken.add(real) ? ledger.movedTo(real) : ledger);
      } catch (Problem loop) {
        moved.add(ledger);
      }
    }
    return new State(moved);
  }

  State with(Ledger ledger) {
    Map<Path, Ledger> byFile = new LinkedHashMap<>();
    ledgers.forEach(each -> byFile.put(each.file(), each));
    byFile.put(ledger.file(), ledger);
    return new State(byFile.values().stream().filter(each -> !each.swaps().isEmpty()).toList());
  }
}

package dev.mcpswap.config.plan;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every recorded swap, in one ledger for each real config file.
 *
 * @param former those that have ended of late, the newest first
 */
public record State(List<Ledger> ledgers, List<FormerSwap> former) {
  public static final State EMPTY = new State(List.of(), List.of());

  /** An agent is seldom more swaps behind than this. */
  private static final int MAX_FORMER_OF_AN_ENTRY = 10;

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

  /** Whether a swap is recorded that would use this backup. */
  public boolean claims(String backup) {
    return ledgers.stream()
        .anyMatch(ledger -> ledger.hasBackup() && ledger.backup().equals(backup));
  }

  /** The command that reverts the swap at {@code slot} in {@code file}, and no other. */
  public Fix.Command revertCommand(Path file, Slot slot) {
    boolean otherProject = false;
    boolean otherFile = false;
    for (Ledger ledger : ledgers) {
      for (Swap swap : ledger.swaps()) {
        Slot other = swap.slot();
        if (other.cli().equals(slot.cli()) && other.server().equals(slot.server())) {
          otherFile |= !ledger.file().equals(file);
          otherProject |= other.project().isPresent() && !other.isForSameProject(slot);
        }
      }
    }
    Fix.Command revert = slot.command("revert");
    if (otherProject && slot.project().isPresent()) {
      revert = revert.with("--in", slot.project().get());
    }
    return otherFile || slot.isInProjectFile() ? revert.with("--config", file.toString()) : revert;
  }

  /** The two ways out of a conflict, as a sentence. */
  public String conflictAdvice(Path file, Slot slot) {
    Fix.Command revert = revertCommand(file, slot);
    String force =
        "`" + revert.with("--force") + "` puts the original back and saves a copy of the change";
    return force + ", and `" + revert.with("--forget") + "` keeps the change in place";
  }

  /** Rule 1: an entry that somebody changed since the swap is only overwritten by force. */
  public void refuseConflict(KeyPath path, ConfigSnapshot config) {
    Optional<Swap> swap = ledgerOf(config.file(), config.format()).swapAt(path);
    if (swap.isPresent() && swap.get().statusOf(config.tableAt(path)) == SwapStatus.CONFLICT) {
      String what = "the launch of " + path + " was changed or removed after mcpswap wrote it";
      String advice = conflictAdvice(config.file(), swap.get().slot());
      throw new Problem(config.file() + ": conflict: " + what + "; " + advice);
    }
  }

  /** This state with {@code ledger} in the place of its file's; one without swaps is dropped. */
  public State with(Ledger ledger) {
    Map<Path, Ledger> byFile = new LinkedHashMap<>();
    ledgers.forEach(each -> byFile.put(each.file(), each));
    byFile.put(ledger.file(), ledger);
    return new State(
        byFile.values().stream().filter(each -> !each.swaps().isEmpty()).toList(), former);
  }

  /** This state with nothing recorded about the file of {@code ledger}. */
  public State without(Ledger ledger) {
    return with(Ledger.blank(ledger.file(), ledger.format()));
  }

  /** This state, remembering the swap of {@code old} that {@code change} has ended, if any. */
  public State after(EntryChange change, Ledger old, Instant now) {
    KeyPath path = change.slot().path();
    Optional<FormerSwap> ended =
        old.swapAt(path).map(swap -> FormerSwap.of(old, swap, change.before(), now));
    Stream<FormerSwap> earlier =
        former.stream()
            .filter(each -> each.isAt(old.file(), path))
            .filter(each -> ended.filter(each::hasTheLaunchOf).isEmpty());
    Stream<FormerSwap> own =
        Stream.concat(ended.stream(), earlier)
            .filter(each -> each.inForce(change.after()).isEmpty())
            .limit(MAX_FORMER_OF_AN_ENTRY);
    return new State(
        ledgers, Stream.concat(own, withoutFormer(old.file(), path).former.stream()).toList());
  }

  /** Whether {@code entry} is a swap that had ended, and that somebody has saved back. */
  public boolean hasComeBack(Path file, KeyPath path, Value entry) {
    return former.stream()
        .anyMatch(each -> each.isAt(file, path) && each.inForce(entry).isPresent());
  }

  /** This state with no record of any swap at {@code path}, so that the entry is the user's. */
  public State forgetting(Ledger ledger, KeyPath path) {
    return withoutFormer(ledger.file(), path)
        .with(RevertPlanner.forget(path, ledgerOf(ledger.file(), ledger.format())));
  }

  /** This state without the former swaps whose time is up. */
  public State at(Instant now) {
    return new State(ledgers, former.stream().filter(each -> each.until().isAfter(now)).toList());
  }

  private State withoutFormer(Path file, KeyPath path) {
    return new State(ledgers, former.stream().filter(each -> !each.isAt(file, path)).toList());
  }
}

package dev.mcpswap.config.plan;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.EntryChange.Discards;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides how swaps in one config are taken back, all in one write. It needs nothing but their
 * records.
 */
public final class RevertPlanner {
  private final ConfigSnapshot config;
  private final Ledger ledger;
  private final Supplier<Optional<byte[]>> backupBytes;
  private final BiFunction<Slot, Value, List<String>> misfitsOf;
  private final List<Plan.Refusal> refusals = new ArrayList<>();
  private final List<EntryChange> changes = new ArrayList<>();
  private @Nullable ConfigSnapshot backup;

  /**
   * Starts from {@code config} as it is.
   *
   * @param backupBytes the bytes of the ledger's backup, asked for only if they can be used
   * @param misfitsOf the keys of an entry that its agent rejects beside its launch
   */
  public RevertPlanner(
      ConfigSnapshot config,
      Ledger ledger,
      Supplier<Optional<byte[]>> backupBytes,
      BiFunction<Slot, Value, List<String>> misfitsOf) {
    this.config = config;
    this.ledger = ledger;
    this.backupBytes = backupBytes;
    this.misfitsOf = misfitsOf;
  }

  /**
   * Plans the revert of the swaps at {@code slots}, but for those at which {@code check} throws.
   */
  public Plan plan(List<Slot> slots, Consumer<KeyPath> check) {
    for (Slot slot : slots) {
      try {
        check.accept(slot.path());
        changes.add(changeAt(slot));
      } catch (Problem problem) {
        refusals.add(new Plan.Refusal(slot, problem));
      }
    }
    ConfigSnapshot result = baseline().orElseGet(this::spliced);
    Ledger settled = ledger.without(changes.stream().map(change -> change.slot().path()).toList());
    if (!changes.isEmpty() && !settled.swaps().isEmpty()) {
      List<KeyPath> left = ledger.created().stream().filter(c -> isThere(c, result)).toList();
      settled = settled.withCreated(left).cleanAfter(config, result);
    }
    return result.exists() == config.exists() && Arrays.equals(result.bytes(), config.bytes())
        ? new Plan(changes, refusals, null, settled, settled)
        : new Plan(changes, refusals, result, ledger.cleanAfter(config, config, result), settled);
  }

  /** Drops the record. What stays in the file is then the user's, so no backup may replace it. */
  static Ledger forget(KeyPath path, Ledger ledger) {
    List<KeyPath> created = ledger.created().stream().filter(c -> !c.startsWith(path)).toList();
    return ledger.without(List.of(path)).withCreated(created).withClean(List.of());
  }

  static boolean isNotApplied(Swap swap, ConfigSnapshot config) {
    try {
      return swap.statusOf(config.tableAt(swap.slot().path())) == SwapStatus.NOT_APPLIED;
    } catch (Problem notAMap) {
      return false;
    }
  }

  static boolean isThere(KeyPath container, ConfigSnapshot config) {
    return keys(config.document(), container).isPresent();
  }

  private EntryChange changeAt(Slot slot) {
    KeyPath path = slot.path();
    Swap swap = swapAt(path);
    Value current = config.tableAt(path);
    boolean applied = swap.statusOf(current) != SwapStatus.NOT_APPLIED;
    Value entry = applied ? swap.reverted(current.isPresent() ? current : saved(path)) : current;
    for (KeyPath container : ledger.created()) {
      if (container.size() > path.size()
          && container.startsWith(path)
          && entry.at(container.after(path.size())).equals(Value.table())
          && !config.document().holdsComment(container)) {
        entry = entry.with(container.after(path.size()), Value.ABSENT);
      }
    }
    Outcome outcome =
        !applied ? Outcome.FORGOTTEN : entry.isPresent() ? Outcome.RESTORED : Outcome.REMOVED;
    Discards discards =
        applied && swap.wouldDiscard(current)
            ? Discards.ADDITIONS
            : Discards.byOverwriting(swap, current);
    return new EntryChange(slot, outcome, current, entry, discards, List.of());
  }

  private Swap swapAt(KeyPath path) {
    String link = "the swapped file is now a link to " + config.file();
    String why = link + ", which has swaps of its own; drop this record with --forget";
    return ledger.swapAt(path).orElseThrow(() -> new Problem(why));
  }

  /** An entry that was removed comes back with its settings, such as its tool filters. */
  private Value saved(KeyPath path) {
    try {
      return backup().tableAt(path);
    } catch (Problem damaged) {
      if (damaged.getCause() instanceof OutOfMemoryError) {
        throw damaged;
      }
      return Value.ABSENT;
    }
  }

  /** Like a file that does not exist, if it cannot be had. */
  private ConfigSnapshot backup() {
    if (backup == null) {
      ConfigSnapshot none = ConfigSnapshot.absent(config.file(), config.format());
      backup = backupBytes.get().map(config::withText).orElse(none);
    }
    return backup;
  }

  /** Rule 2: the last revert of a clean file puts the baseline's bytes back, if they are intact. */
  private Optional<ConfigSnapshot> baseline() {
    if (changes.isEmpty() || changes.size() < ledger.swaps().size() || !ledger.isClean(config)) {
      return Optional.empty();
    }
    return ledger.hasBackup()
        ? Optional.of(backup()).filter(saved -> saved.digest().equals(ledger.baseline()))
        : Optional.of(ConfigSnapshot.absent(config.file(), config.format()));
  }

  /** The newest swap goes first, so that each finds its neighbours spelled as it left them. */
  private ConfigSnapshot spliced() {
    ConfigSnapshot result = config;
    for (int i = changes.size() - 1; i >= 0; i--) {
      EntryChange change = withoutMisfits(changes.get(i));
      try {
        result = splice(result, change);
        changes.set(i, change);
      } catch (Problem problem) {
        refusals.add(new Plan.Refusal(changes.remove(i).slot(), problem.in(config.file())));
      }
    }
    return changes.isEmpty() || !result.exists() ? result : pruned(result);
  }

  private EntryChange withoutMisfits(EntryChange change) {
    List<String> misfits =
        change.isWritten() ? misfitsOf.apply(change.slot(), change.after()) : List.of();
    Value entry = change.after();
    for (String key : misfits) {
      entry = entry.with(key, Value.ABSENT);
    }
    return new EntryChange(
        change.slot(), change.outcome(), change.before(), entry, change.discards(), misfits);
  }

  private ConfigSnapshot splice(ConfigSnapshot text, EntryChange change) {
    if (!text.exists() && !change.after().isPresent()) {
      return text;
    }
    Document document = text.document();
    KeyPath path = change.slot().path();
    while (!change.after().isPresent()
        && ledger.created().contains(path.parent())
        && holdsOnly(Set.of(path.last()), document, path.parent())) {
      path = path.parent();
    }
    return document.at(path).equals(change.after())
        ? text
        : text.holding(document.with(path, change.after(), swapAt(change.slot().path()).undo()));
  }

  /** Rule 3: created containers go too, deepest first, once they hold no member and no comment. */
  private ConfigSnapshot pruned(ConfigSnapshot text) {
    List<KeyPath> deepestFirst = new ArrayList<>(ledger.created());
    deepestFirst.sort(Comparator.comparingInt(container -> -container.size()));
    ConfigSnapshot result = text;
    for (KeyPath container : deepestFirst) {
      if (holdsOnly(Set.of(), result.document(), container)) {
        try {
          result = result.holding(result.document().with(container, Value.ABSENT));
        } catch (Problem problem) {
          throw problem.in(config.file());
        }
      }
    }
    return result;
  }

  private static boolean holdsOnly(Set<String> members, Document document, KeyPath container) {
    return keys(document, container).equals(Optional.of(members))
        && !document.holdsComment(container);
  }

  /** A container that somebody replaced with another kind of value is theirs now. */
  private static Optional<Set<String>> keys(Document document, KeyPath container) {
    try {
      return document.keysAt(container);
    } catch (Problem notAMap) {
      return Optional.empty();
    }
  }
}

package dev.mcpswap.plan;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.splice.Document;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Decides how one swap is taken back. It needs nothing but the record. */
public final class RevertPlanner {
  private RevertPlanner() {}

  /**
   * Plans the revert of the swap at {@code path}.
   *
   * @param backup the bytes of the ledger's backup, asked for only if they can be used
   * @param misfitsOf the keys of an entry that the CLI rejects beside its launch
   */
  public static Plan plan(
      KeyPath path,
      ConfigSnapshot config,
      Ledger ledger,
      Supplier<Optional<byte[]>> backup,
      Function<Value, List<String>> misfitsOf) {
    Swap swap =
        ledger
            .swapAt(path)
            .orElseThrow(
                () ->
                    new Problem(
                        "the swapped file is now a link to "
                            + config.file()
                            + ", which has swaps of its own; drop this record with --forget"));

    Value current = config.tableAt(path);
    boolean applied = swap.statusOf(current) != SwapStatus.NOT_APPLIED;
    Value entry =
        applied
            ? swap.reverted(current.isPresent() ? current : saved(path, config, backup))
            : current;
    for (KeyPath container : ledger.created()) {
      if (container.parent().startsWith(path)
          && isBare(entry.at(container.after(path.size())))
          && !config.document().holdsComment(container)) {
        entry = entry.with(container.after(path.size()), Value.ABSENT);
      }
    }
    Optional<ConfigSnapshot> baseline = baseline(config, ledger, backup);
    List<String> misfits = applied && baseline.isEmpty() ? misfitsOf.apply(entry) : List.of();
    for (String key : misfits) {
      entry = entry.with(key, Value.ABSENT);
    }
    ConfigSnapshot result =
        baseline.isPresent() ? baseline.get() : splice(config, ledger, swap, entry);

    Outcome outcome =
        !applied ? Outcome.FORGOTTEN : entry.isPresent() ? Outcome.RESTORED : Outcome.REMOVED;
    Ledger settled = ledger.without(path);
    if (!settled.swaps().isEmpty()) {
      List<KeyPath> left = ledger.created().stream().filter(c -> isThere(c, result)).toList();
      settled = settled.withCreated(left).cleanAfter(config, result);
    }
    if (result.exists() == config.exists() && Arrays.equals(result.bytes(), config.bytes())) {
      return Plan.recordOnly(outcome, current, settled);
    }
    Ledger during = ledger.cleanAfter(config, config, result);
    return new Plan(
        outcome,
        current,
        entry,
        result,
        during,
        settled,
        applied && swap.wouldDiscard(current),
        misfits);
  }

  /** Drops the record. What stays in the file is then the user's, so no backup may replace it. */
  public static Ledger forget(KeyPath path, Ledger ledger) {
    List<KeyPath> created = ledger.created().stream().filter(c -> !c.startsWith(path)).toList();
    return ledger.without(path).withCreated(created).withClean(List.of());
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

  /** An entry that was removed comes back with its settings, such as its tool filters. */
  private static Value saved(
      KeyPath path, ConfigSnapshot config, Supplier<Optional<byte[]>> backup) {
    try {
      return backup
          .get()
          .map(bytes -> ConfigSnapshot.of(config.file(), config.format(), bytes).tableAt(path))
          .orElse(Value.ABSENT);
    } catch (Problem damaged) {
      if (damaged.getCause() instanceof OutOfMemoryError) {
        throw damaged;
      }
      return Value.ABSENT;
    }
  }

  /** Rule 2: the last revert of a clean file puts the baseline's bytes back, if they are intact. */
  private static Optional<ConfigSnapshot> baseline(
      ConfigSnapshot config, Ledger ledger, Supplier<Optional<byte[]>> backup) {
    if (ledger.swaps().size() > 1 || !ledger.isClean(config)) {
      return Optional.empty();
    }
    if (!ledger.hasBackup()) {
      return Optional.of(ConfigSnapshot.absent(config.file(), config.format()));
    }
    return backup
        .get()
        .map(bytes -> ConfigSnapshot.of(config.file(), config.format(), bytes))
        .filter(saved -> saved.digest().equals(ledger.baseline()));
  }

  /** Rule 3: created containers go too, deepest first, once they hold no member and no comment. */
  private static ConfigSnapshot splice(
      ConfigSnapshot config, Ledger ledger, Swap swap, Value entry) {
    if (!config.exists() && !entry.isPresent()) {
      return config;
    }
    Document document = config.document();
    KeyPath path = swap.slot().path();
    while (!entry.isPresent()
        && ledger.created().contains(path.parent())
        && holdsOnly(Set.of(path.last()), document, path.parent())) {
      path = path.parent();
    }
    List<KeyPath> deepestFirst = new ArrayList<>(ledger.created());
    deepestFirst.sort(Comparator.comparingInt(container -> -container.size()));
    try {
      if (!document.at(path).equals(entry)) {
        document = document.with(path, entry, swap.undo());
      }
      for (KeyPath container : deepestFirst) {
        if (holdsOnly(Set.of(), document, container)) {
          document = document.with(container, Value.ABSENT);
        }
      }
      return config.holding(document);
    } catch (Problem problem) {
      throw problem.in(config.file());
    }
  }

  private static boolean isBare(Value container) {
    return container instanceof Value.Table && container.members().isEmpty();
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

package dev.mcpswap.config.plan;

import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One write to one config, decided and not yet made.
 *
 * @param refusals the entries that were to change too, and cannot
 * @param result the file as it is to be; null if it stays as it is
 * @param during the ledger to store first, which accepts both the old and the new values (rule 4)
 * @param settled the ledger to store once the file is written; without swaps, it is dropped
 */
public record Plan(
    List<EntryChange> changes,
    List<Refusal> refusals,
    @Nullable ConfigSnapshot result,
    Ledger during,
    Ledger settled) {
  /** An entry that stays as it is, with its record. */
  public record Refusal(Slot slot, Problem why) {}
}

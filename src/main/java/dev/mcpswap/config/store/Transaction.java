package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.Plan;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** A series of changes to configs. Each stands alone: one that fails leaves the others as made. */
public abstract sealed class Transaction implements AutoCloseable
    permits DryRunTransaction, DurableTransaction {
  State state;

  Transaction(State state) {
    this.state = state;
  }

  /** The state, with the changes made so far. */
  public State state() {
    return state;
  }

  /**
   * Reads the config, asks {@code planner} what to do, and does that. The planner is asked again if
   * the file changes meanwhile.
   *
   * @param agents the paths by which agents reach the file; their lock is held meanwhile
   * @throws ReadOnlyConfig if the plan needs a write that the file does not allow
   */
  public abstract Plan apply(
      Path config,
      Format format,
      List<AgentPath> agents,
      BiFunction<ConfigSnapshot, Ledger, Plan> planner);

  /** Stores a ledger without touching its config or its backup. */
  public void record(Ledger ledger) {
    state = state.with(ledger);
  }

  /** Drops every record of an entry, and leaves its config and its backup as they are. */
  public void forget(Ledger ledger, KeyPath path) {
    state = state.forgetting(ledger, path);
  }

  /**
   * Writes the settled state. Without that the records are still right, only wider than need be.
   */
  public abstract void settle();

  /** Releases the lock. */
  @Override
  public abstract void close();
}

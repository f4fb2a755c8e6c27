package dev.mcpswap.store;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.plan.ClientPath;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Plan;
import dev.mcpswap.plan.State;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** A series of changes to configs. Each stands alone: one that fails leaves the others as made. */
public interface Transaction extends AutoCloseable {
  /** The state, with the changes made so far. */
  State state();

  /**
   * Reads the config, asks {@code planner} what to do, and does that. The planner is asked again if
   * the file changes meanwhile.
   *
   * @param clients the paths by which CLIs reach the file; their lock is held meanwhile
   * @throws ReadOnlyConfig if the plan needs a write that the file does not allow
   */
  Plan apply(
      Path config,
      Format format,
      List<ClientPath> clients,
      BiFunction<ConfigSnapshot, Ledger, Plan> planner);

  /** Stores a ledger without touching its config or its backup. */
  void record(Ledger ledger);

  /** Drops every record of an entry, and leaves its config and its backup as they are. */
  void forget(Ledger ledger, KeyPath path);

  /**
   * Writes the settled state. Without that the records are still right, only wider than need be.
   */
  void settle();

  /** Releases the lock. */
  @Override
  void close();
}

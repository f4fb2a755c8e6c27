package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.Plan;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** A dry run: each plan sees the results of those before it, but only in memory. */
final class DryRunTransaction extends Transaction {
  private final ConfigCache configs;

  DryRunTransaction(ConfigCache configs, State state) {
    super(state);
    this.configs = configs;
  }

  @Override
  public Plan apply(
      Path config,
      Format format,
      List<AgentPath> agents,
      BiFunction<ConfigSnapshot, Ledger, Plan> planner) {
    ConfigSnapshot current = configs.read(config, format);
    Plan plan;
    try {
      plan = planner.apply(current, state.ledgerOf(current.file(), format));
    } catch (OutOfMemoryError e) {
      throw Problem.tooLarge(config, e);
    }
    if (plan.result() != null) {
      try {
        ConfigWriter.checkWritable(current);
      } catch (IOException e) {
        throw Problem.of("cannot examine " + current.file(), e);
      }
      configs.remember(plan.result());
    }
    record(plan.settled());
    return plan;
  }

  @Override
  public void settle() {}

  @Override
  public void close() {}
}

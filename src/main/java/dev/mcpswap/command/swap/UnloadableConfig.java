package dev.mcpswap.command.swap;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.config.layers.ConfigRejection;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds what a revert cannot mend: a fault that the file had before, or one in a project's file.
 *
 * @param result the config as the revert has left it
 */
record UnloadableConfig(Services services, Ledger ledger, ConfigSnapshot result) {
  /** A warning for each agent that cannot load its config after {@code changes}. */
  List<Finding> findIn(List<EntryChange> changes) {
    Map<String, List<EntryChange>> byCli = new LinkedHashMap<>();
    for (EntryChange change : changes) {
      if (change.isWritten() && !change.slot().isInProjectFile()) {
        byCli.computeIfAbsent(change.slot().cli(), cli -> new ArrayList<>()).add(change);
      }
    }
    List<Finding> warnings = new ArrayList<>();
    for (Map.Entry<String, List<EntryChange>> own : byCli.entrySet()) {
      Optional<CLIInfo> cli = services.registry().named(own.getKey());
      for (String why : cli.isEmpty() ? List.<String>of() : faults(cli.get(), own.getValue())) {
        warnings.add(Finding.warn(EffectiveEntry.Kind.UNLOADED.checkId, own.getKey(), why, null));
      }
    }
    return warnings;
  }

  private List<String> faults(CLIInfo cli, List<EntryChange> changes) {
    InstalledAgent agent = new InstalledAgent(cli, null, result.file(), true);
    try {
      Optional<String> rejection = ConfigRejection.of(agent, result, services.host());
      if (rejection.isPresent() || cli.layering().merge() != Layering.Merge.DEEP) {
        return rejection.stream().toList();
      }
      List<String> clashes = new ArrayList<>();
      for (EntryChange change : changes) {
        if (change.after().isPresent()) {
          KeyPath path = change.slot().path();
          Path folder = ledger.swapAt(path).orElseThrow().latest().origin().agentFolder();
          Optional.ofNullable(
                  EffectiveEntry.of(services.layers(agent, folder), path, change.after()).fatal())
              .ifPresent(clashes::add);
        }
      }
      return clashes;
    } catch (Problem unreadable) {
      return List.of(unreadable.getMessage());
    }
  }
}

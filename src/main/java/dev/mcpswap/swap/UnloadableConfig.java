package dev.mcpswap.swap;

import dev.mcpswap.client.ConfigRejection;
import dev.mcpswap.client.EffectiveEntry;
import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.Services;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Problem;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.plan.EntryChange;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Layering;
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
  /** A warning for each CLI that cannot load its config after {@code changes}. */
  List<SwapReport.Warning> findIn(List<EntryChange> changes) {
    Map<String, List<EntryChange>> byCli = new LinkedHashMap<>();
    for (EntryChange change : changes) {
      if (change.isWritten() && !change.slot().isInProjectFile()) {
        byCli.computeIfAbsent(change.slot().cli(), cli -> new ArrayList<>()).add(change);
      }
    }
    List<SwapReport.Warning> warnings = new ArrayList<>();
    byCli.forEach(
        (name, own) ->
            services
                .registry()
                .named(name)
                .ifPresent(
                    cli ->
                        faults(cli, own)
                            .forEach(why -> warnings.add(new SwapReport.Warning(name, why)))));
    return warnings;
  }

  private List<String> faults(CLIInfo cli, List<EntryChange> changes) {
    InstalledClient client = new InstalledClient(cli, null, result.file(), true);
    try {
      Optional<String> rejection = ConfigRejection.of(client, result, services.host());
      if (rejection.isPresent() || cli.layering().merge() != Layering.Merge.DEEP) {
        return rejection.stream().toList();
      }
      List<String> clashes = new ArrayList<>();
      for (EntryChange change : changes) {
        if (change.after().isPresent()) {
          KeyPath path = change.slot().path();
          Path folder = ledger.swapAt(path).orElseThrow().latest().origin().agentFolder();
          Optional.ofNullable(
                  EffectiveEntry.of(services.layers(client, folder), path, change.after()).fatal())
              .ifPresent(clashes::add);
        }
      }
      return clashes;
    } catch (Problem unreadable) {
      return List.of(unreadable.getMessage());
    }
  }
}

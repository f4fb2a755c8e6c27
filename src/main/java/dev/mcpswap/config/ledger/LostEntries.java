package dev.mcpswap.config.ledger;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.core.KeyPath;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the server entries that a backup holds and its config no longer does. */
public final class LostEntries {
  private LostEntries() {}

  /** Looks in the maps that hold the ledger's swaps, and in every project's map of that name. */
  public static List<KeyPath> between(ConfigSnapshot backup, ConfigSnapshot config, Ledger ledger) {
    Set<KeyPath> containers = new LinkedHashSet<>();
    ledger.swaps().forEach(swap -> containers.add(swap.slot().path().parent()));
    for (String name : containers.stream().map(KeyPath::last).distinct().toList()) {
      containers.add(KeyPath.of(name));
      for (String project : backup.keysOrNone(ConfigFile.PROJECTS)) {
        containers.add(ConfigFile.PROJECTS.child(project).child(name));
      }
    }
    List<KeyPath> lost = new ArrayList<>();
    for (KeyPath container : containers) {
      Set<String> servers = new LinkedHashSet<>(backup.keysOrNone(container));
      servers.removeAll(servers.isEmpty() ? Set.of() : config.keysOrNone(container));
      servers.forEach(server -> lost.add(container.child(server)));
    }
    return lost;
  }
}

package dev.mcpswap.config.select;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mcpswap.agent.Registry;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.splice.Document;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What every workflow works with. One run has one of each. */
public record Services(
    Host host, Registry registry, Store store, KnownSecrets secrets, Progress progress) {
  public ConfigLayers layers(InstalledAgent agent, Path folder) {
    return new ConfigLayers(
        forEachKeyOf(agent, folder).get(0), folder, host, store.configs(), null);
  }

  /** See {@link InstalledAgent#forEachKeyOf}. */
  public List<InstalledAgent> forEachKeyOf(InstalledAgent agent, Path folder) {
    return agent.forEachKeyOf(folder, host, store.configs());
  }

  /** The layers in which the file at {@code path}, which is a project's, is the edited one. */
  public ConfigLayers editing(ConfigLayers layers, Path path) {
    return layers.editing(
        ProjectFile.at(path, registry)
            .orElseThrow(() -> new Problem("no CLI reads " + path + " as a project's config")));
  }

  /** Starts on the configs of {@code agents}, which the run is about to need. */
  public void readAhead(List<InstalledAgent> agents) {
    List<ConfigSnapshot> configs = new ArrayList<>();
    for (InstalledAgent agent : agents) {
      try {
        configs.add(agent.read(store.configs()));
      } catch (Problem unreadable) {
        // That is reported with the agent's own result.
      }
    }
    ConfigCache.parseAhead(configs);
  }

  /**
   * Whether an agent may run something from {@code folder}. An entry may have been copied by hand,
   * or written under another state folder.
   */
  public boolean isNamedInAConfig(Path folder) {
    return InstalledAgent.configuredAmong(registry.all(), host).stream()
        .anyMatch(agent -> mayName(agent.config(), folder));
  }

  /** Goes by the folder's own name, since each format spells a path in its own way. */
  public static boolean mayName(Path config, Path folder) {
    try {
      return FileContents.read(config, Document.maxBytes(Format.JSON))
          .filter(bytes -> new String(bytes, ISO_8859_1).contains(folder.getFileName().toString()))
          .isPresent();
    } catch (Problem unreadable) {
      return true;
    }
  }
}

package dev.mcpswap.client;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.model.Problem;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.probe.Prober;
import dev.mcpswap.registry.Registry;
import dev.mcpswap.secrets.KnownSecrets;
import dev.mcpswap.store.ConfigCache;
import dev.mcpswap.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every workflow works with. One run has one of each. */
public record Services(
    Host host, Registry registry, Store store, KnownSecrets secrets, Progress progress) {
  public ConfigLayers layers(InstalledClient client, Path folder) {
    return new ConfigLayers(
        forEachKeyOf(client, folder).get(0), folder, host, store.configs(), null);
  }

  /** See {@link InstalledClient#forEachKeyOf}. */
  public List<InstalledClient> forEachKeyOf(InstalledClient client, Path folder) {
    return client.forEachKeyOf(folder, host, store.configs());
  }

  /** The layers in which the file at {@code path}, which is a project's, is the edited one. */
  public ConfigLayers editing(ConfigLayers layers, Path path) {
    return layers.editing(
        ProjectFile.at(path, registry)
            .orElseThrow(() -> new Problem("no CLI reads " + path + " as a project's config")));
  }

  /** Starts on the configs of {@code clients}, which the run is about to need. */
  public void readAhead(List<InstalledClient> clients) {
    List<ConfigSnapshot> configs = new ArrayList<>();
    for (InstalledClient client : clients) {
      try {
        configs.add(client.read(store.configs()));
      } catch (Problem unreadable) {
        // That is reported with the client's own result.
      }
    }
    ConfigCache.parseAhead(configs);
  }

  public Prober prober(@Nullable Duration timeout) {
    return new Prober(requireNonNullElse(timeout, Prober.DEFAULT_TIMEOUT), secrets);
  }
}

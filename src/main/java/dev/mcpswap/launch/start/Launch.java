package dev.mcpswap.launch.start;

import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of one agent, as it stands or as it would stand. Every command starts a server from
 * this, so each gets what the agent's other layers add.
 *
 * @param entry as it is written in its own file
 * @param origin where a swap takes its code from; null for an entry of the user's own
 */
public record Launch(
    ConfigLayers layers,
    Slot slot,
    Value entry,
    @Nullable Origin origin,
    EffectiveEntry effective) {
  /** With {@code entry} at {@code slot} in the edited file. */
  public static Launch of(ConfigLayers layers, Slot slot, Value entry, @Nullable Origin origin) {
    return new Launch(layers, slot, entry, origin, EffectiveEntry.of(layers, slot.path(), entry));
  }

  public InstalledAgent agent() {
    return layers.agent();
  }

  /** Whether its server is one that neither the agent nor a relay starts. */
  public boolean isRemote() {
    return agent().cli().dialect().serverUrl(entry).isPresent();
  }

  /** Whether mcpswap's relay speaks HTTP in the agent's place. */
  public boolean isBridged() {
    return agent().cli().dialect().bridge(entry).isPresent();
  }

  public boolean expectsHttp() {
    return agent().cli().dialect().url(effective.entry()).isPresent() || isBridged();
  }

  /** The project's folder in the cached checkout that it runs, if it runs one. */
  public Optional<Path> checkout() {
    return Optional.ofNullable(origin)
        .flatMap(
            own -> own.cachedCheckout().map(root -> root.resolve(GitLayout.subfolder(own.repo()))));
  }

  /** How the agent starts it. */
  public LaunchResolver asAgent() {
    return new LaunchResolver(layers, effective.entry());
  }

  /** How mcpswap starts it in the agent's place. */
  public LaunchResolver asTrial() {
    return origin == null || origin.revision() == null
        ? asAgent()
        : asAgent().forFetchedCode(Set.of());
  }
}

package dev.mcpswap.config.layers;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry in one of an agent's layers.
 *
 * @param closedGate what keeps it from counting, if anything
 */
public record LayerEntry(
    LayerSource source,
    Scope scope,
    KeyPath path,
    Value entry,
    Layering.@Nullable Gate closedGate,
    Layering.Merge merge) {
  /** Whether this is merged into {@code higher}, rather than replaced by it. */
  public boolean staysUnder(LayerEntry higher) {
    return merge == Layering.Merge.UNDERLIES
        || (merge.keepsLower(higher.entry) && higher.merge.keepsLower(higher.entry));
  }

  /** Whether this runs as a server of its own, whatever other entries its name has. */
  public boolean standsBeside() {
    return merge == Layering.Merge.BESIDE;
  }

  public boolean isInProjectFile() {
    return scope == Scope.PROJECT && !path.startsWith(ConfigFile.PROJECTS);
  }

  /** The swap that is recorded for this entry, if any. */
  public Optional<Swap> swapIn(State state) {
    for (Ledger ledger : state.ledgers()) {
      if (source instanceof LayerSource.InFile file
          && FileContents.realPath(file.path()).equals(ledger.file())) {
        return ledger.swapAt(path);
      }
    }
    return Optional.empty();
  }

  LayerEntry behind(Layering.@Nullable Gate gate) {
    return new LayerEntry(source, scope, path, entry, gate, merge);
  }

  public boolean isSameAs(LayerEntry other) {
    return path.equals(other.path) && source.toString().equals(other.source.toString());
  }

  @Override
  public String toString() {
    return source instanceof LayerSource.InPlugin in
        ? path.last() + " of the plugin " + in.plugin()
        : path + " in " + source;
  }
}

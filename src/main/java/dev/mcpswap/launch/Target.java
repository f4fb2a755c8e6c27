package dev.mcpswap.launch;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.rewrite.LaunchRewrite;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Handover;
import dev.mcpswap.launch.start.LaunchResolver;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The entry that is to be swapped in one agent.
 *
 * @param start what it takes over if it is a new one
 */
public record Target(ConfigLayers layers, Slot slot, EntryTemplate start, LaunchRewrite rewrite) {
  static Target of(ConfigLayers layers, Slot slot, LaunchRewrite rewrite) {
    return new Target(
        layers,
        slot,
        EntryTemplate.among(upTo(layers, slot), rewrite.carriedWords(), layers, slot),
        rewrite);
  }

  /** What a new entry starts as; absent for nothing. */
  public Value template() {
    return start.template();
  }

  /** A clause on what may limit the server now and would not limit the new code, if anything. */
  public Optional<String> lostRestrictions(SourceSpec spec) {
    List<String> lost =
        new ArrayList<>(rewrite.lostRestrictions(layers.config().tableAt(slot.path())));
    lost.addAll(start.lostRestrictions());
    lost.removeAll(spec.env().keySet());
    return Optional.of(String.join(", ", lost))
        .filter(all -> !all.isEmpty())
        .map(
            all -> "the new code would run without what may restrict the server now (" + all + ")");
  }

  /** A clause on the secrets that a swap would copy into the entry's file, if there are any. */
  public Optional<String> copiedSecrets() {
    return Optional.of(String.join(", ", start.copiedSecrets()))
        .filter(all -> !all.isEmpty())
        .map(all -> "the swap would copy " + all + " to " + file());
  }

  public InstalledAgent agent() {
    return layers.agent();
  }

  /** Whether this is a new entry that hides another. A plugin's copy is not hidden by it. */
  boolean overridesOwnEntry() {
    List<LayerEntry> stack = upTo(layers, slot);
    return template().isPresent()
        && stack.subList(0, stack.size() - 1).stream().anyMatch(found -> !found.standsBeside());
  }

  /** The path at which the agent opens the entry's file. */
  public Path file() {
    return layers.edited().path();
  }

  /** What the user should know about replacing the entry. */
  public List<String> remarks() {
    return Stream.concat(rewrite.remarks().stream(), start.remarks().stream()).toList();
  }

  /** What the agent ran under this name before any swap; absent if nothing. */
  Value unswapped(State state) {
    LayerEntry lower = null;
    Value merged = Value.ABSENT;
    for (LayerEntry found : upTo(layers, slot)) {
      Value entry =
          found
              .swapIn(state)
              .filter(swap -> swap.statusOf(found.entry()) != SwapStatus.NOT_APPLIED)
              .map(swap -> swap.reverted(found.entry()))
              .orElse(found.entry());
      if (!entry.members().isEmpty() && found.closedGate() == null) {
        merged = lower != null && lower.staysUnder(found) ? merged.mergedWith(entry) : entry;
        lower = found;
      }
    }
    return merged;
  }

  /** The entries of the slot's name, from the lowest layer up to the slot's own. */
  static List<LayerEntry> upTo(ConfigLayers layers, Slot slot) {
    Value own = layers.config().tableAt(slot.path()).or(Value.table());
    List<LayerEntry> all = layers.entries(slot.server(), slot.path(), own);
    return all.subList(
        0, (int) all.stream().takeWhile(found -> !layers.isAt(found, slot.path())).count() + 1);
  }

  /** All that the server would be handed after a swap to {@code launch}. */
  Handover handover(BuiltServer launch, Origin origin, UnaryOperator<LaunchResolver> start) {
    Value entry = request(launch, origin).entryFrom(layers.config().tableAt(slot.path()));
    Value merged = EffectiveEntry.of(layers, slot.path(), entry).entry();
    LaunchResolver resolver = start.apply(new LaunchResolver(layers, merged));
    Set<String> keys = new TreeSet<>(agent().cli().dialect().env(merged).keySet());
    keys.addAll(resolver.loaded());
    Map<String, String> inherited = new HashMap<>(layers.host().env());
    inherited.keySet().removeAll(resolver.withheld());
    inherited.keySet().removeAll(keys);
    return new Handover(agent().cli().dialect().commandLine(merged), keys, inherited);
  }

  /** What the entry has to become to run {@code launch}, spelled for this agent. */
  public SwapRequest request(BuiltServer launch, Origin origin) {
    return request(rewritten(launch, List.of()), origin);
  }

  LaunchRewrite.Rewritten rewritten(BuiltServer launch, List<String> relay) {
    return rewrite.rewrite(launch, layers.config().tableAt(slot.path()).or(template()), relay);
  }

  public SwapRequest request(LaunchRewrite.Rewritten next, Origin origin) {
    return new SwapRequest(
        layers.writtenFor(),
        slot,
        next.launch(),
        template(),
        next.lasting(),
        origin.usedIn(layers.folder()),
        Instant.now());
  }
}

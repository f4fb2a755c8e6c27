package dev.mcpswap.swap;

import dev.mcpswap.client.ConfigLayers;
import dev.mcpswap.client.EffectiveEntry;
import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.LayerEntry;
import dev.mcpswap.client.launch.LaunchResolver;
import dev.mcpswap.model.Origin;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.State;
import dev.mcpswap.plan.SwapRequest;
import dev.mcpswap.plan.SwapStatus;
import dev.mcpswap.project.ServerLaunch;
import dev.mcpswap.swap.rewrite.LaunchRewrite;
import dev.mcpswap.swap.source.Handover;
import dev.mcpswap.swap.source.SourceSpec;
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
 * The entry that is to be swapped in one client.
 *
 * @param start what it takes over if it is a new one
 */
record SwapTarget(ConfigLayers layers, Slot slot, StartingEntry start, LaunchRewrite rewrite) {
  static SwapTarget of(ConfigLayers layers, Slot slot, LaunchRewrite rewrite) {
    return new SwapTarget(
        layers,
        slot,
        StartingEntry.among(upTo(layers, slot), rewrite.carriedWords(), layers, slot),
        rewrite);
  }

  /** What a new entry starts as; absent for nothing. */
  Value template() {
    return start.template();
  }

  /** A clause on what may limit the server now and would not limit the new code, if anything. */
  Optional<String> lostRestrictions(SourceSpec spec) {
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
  Optional<String> copiedSecrets() {
    return Optional.of(String.join(", ", start.copiedSecrets()))
        .filter(all -> !all.isEmpty())
        .map(all -> "the swap would copy " + all + " to " + file());
  }

  InstalledClient client() {
    return layers.client();
  }

  /** Whether this is a new entry that hides another. A plugin's copy is not hidden by it. */
  boolean overridesOwnEntry() {
    List<LayerEntry> stack = upTo(layers, slot);
    return template().isPresent()
        && stack.subList(0, stack.size() - 1).stream().anyMatch(found -> !found.standsBeside());
  }

  /** The path at which the client opens the entry's file. */
  Path file() {
    return layers.edited().path();
  }

  /** What the user should know about replacing the entry. */
  List<String> remarks() {
    return Stream.concat(rewrite.remarks().stream(), start.remarks().stream()).toList();
  }

  /** What the CLI ran under this name before any swap; absent if nothing. */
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
  Handover handover(ServerLaunch launch, Origin origin, UnaryOperator<LaunchResolver> start) {
    Value entry = request(launch, origin).entryFrom(layers.config().tableAt(slot.path()));
    Value merged = EffectiveEntry.of(layers, slot.path(), entry).entry();
    LaunchResolver resolver = start.apply(new LaunchResolver(layers, merged));
    Set<String> keys = new TreeSet<>(client().cli().dialect().env(merged).keySet());
    keys.addAll(resolver.loaded());
    Map<String, String> inherited = new HashMap<>(layers.host().env());
    inherited.keySet().removeAll(resolver.withheld());
    inherited.keySet().removeAll(keys);
    return new Handover(client().cli().dialect().commandLine(merged), keys, inherited);
  }

  /** What the entry has to become to run {@code launch}, spelled for this client. */
  SwapRequest request(ServerLaunch launch, Origin origin) {
    return request(rewritten(launch, List.of()), origin);
  }

  LaunchRewrite.Rewritten rewritten(ServerLaunch launch, List<String> relay) {
    return rewrite.rewrite(launch, layers.config().tableAt(slot.path()).or(template()), relay);
  }

  SwapRequest request(LaunchRewrite.Rewritten next, Origin origin) {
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

package dev.mcpswap.launch;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.launch.rewrite.LaunchRewrite;
import dev.mcpswap.launch.source.Source;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry that is to be swapped in one agent.
 *
 * @param start what it takes over if it is a new one
 * @param source the code that it is to run, with the choices that hold for this entry
 */
public record Target(
    ConfigLayers layers, Slot slot, EntryTemplate start, LaunchRewrite rewrite, Source source) {
  static Target of(ConfigLayers layers, Slot slot, LaunchRewrite rewrite, Source source) {
    EntryTemplate start =
        EntryTemplate.among(upTo(layers, slot), rewrite.carriedWords(), layers, slot);
    return new Target(layers, slot, start, rewrite, source);
  }

  /** The entry as it stands; absent if there is none. */
  public Value current() {
    return layers.config().tableAt(slot.path());
  }

  /** What a new entry starts as; absent for nothing. */
  public Value template() {
    return start.template();
  }

  /** A clause on what may limit the server now and would not limit the new code, if anything. */
  public Optional<String> lostRestrictions() {
    List<String> lost = new ArrayList<>(rewrite.lostRestrictions(current()));
    lost.addAll(start.lostRestrictions());
    lost.removeAll(source.spec().env().keySet());
    String clause = "the new code would run without what may restrict the server now";
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of(clause + " (" + String.join(", ", lost) + ")");
  }

  /**
   * A clause on each thing that a swap asks about: what it would drop, and the secrets that it
   * would copy.
   */
  public List<String> risks() {
    List<String> risks = new ArrayList<>(lostRestrictions().stream().toList());
    if (!start.copiedSecrets().isEmpty()) {
      risks.add(
          "the swap would copy " + String.join(", ", start.copiedSecrets()) + " to " + file());
    }
    return risks;
  }

  /** The names of the headers that the new code is sent, if it speaks HTTP. */
  public Set<String> headersOverHttp() {
    return rewrite.headersSentTo(Transport.overHttp(source, this).url(), current().or(template()));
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

  /** The entries of the slot's name, from the lowest layer up to the slot's own. */
  static List<LayerEntry> upTo(ConfigLayers layers, Slot slot) {
    Value own = layers.config().tableAt(slot.path()).or(Value.table());
    List<LayerEntry> all = layers.entries(slot.server(), slot.path(), own);
    return all.subList(
        0, (int) all.stream().takeWhile(found -> !layers.isAt(found, slot.path())).count() + 1);
  }

  /**
   * The entry's words for {@code built}, spelled for this agent.
   *
   * @param relay the words to put before the launch; mostly none
   * @param bridge mostly null
   */
  LaunchRewrite.Rewritten rewritten(
      BuiltServer built, List<String> relay, @Nullable Bridge bridge) {
    return rewrite.rewrite(built, current().or(template()), relay, bridge);
  }

  /** What the user should know about making the entry {@code next}. */
  List<String> remarks(LaunchRewrite.Rewritten next) {
    return Stream.concat(next.remarks().stream(), start.remarks().stream()).distinct().toList();
  }

  Origin origin(BuiltServer built) {
    return source.origin(rewrite.choice(), built);
  }

  SwapRequest request(LaunchRewrite.Rewritten next, Origin origin) {
    Origin used = origin.usedIn(layers.folder());
    return new SwapRequest(
        layers.writtenFor(), slot, next.launch(), template(), next.lasting(), used, Instant.now());
  }
}

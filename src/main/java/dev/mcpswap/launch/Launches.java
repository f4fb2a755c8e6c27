package dev.mcpswap.launch;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.rewrite.LaunchFromOtherAgents;
import dev.mcpswap.launch.rewrite.LaunchRewrite;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Probe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is started for an entry: what a swap would make of it, and what it was before any.
 */
public record Launches(Services services, State state) {
  /**
   * The entry as a swap to {@code built} would write it. Throws if the agent could not load that.
   */
  public PendingSwap swapped(Target target, BuiltServer built) {
    return swapped(target, built, Transport.expected(target.source(), built, target).orElse(null));
  }

  /**
   * {@code swap} made anew, if its server has answered over another transport than was expected.
   */
  public Optional<PendingSwap> corrected(PendingSwap swap, Probe probe) {
    Source source = swap.target().source();
    if (!(probe instanceof Probe.Answered answer)
        || answer.overHttp() == swap.launch().expectsHttp()) {
      return Optional.empty();
    }
    if (!answer.overHttp() && !source.spec().headers().isEmpty()) {
      throw new Problem("the server speaks stdio, where no header can be sent; leave out --header");
    }
    return Optional.of(
        swapped(
            swap.target(),
            swap.built(),
            answer.overHttp() ? Transport.overHttp(source, swap.target()) : null));
  }

  private PendingSwap swapped(Target target, BuiltServer built, @Nullable Bridge bridge) {
    LaunchRewrite.Rewritten next = target.rewritten(built, List.of(), bridge);
    SwapRequest request = target.request(next, target.origin(built));
    RelayedSwap relayed = new RelayedSwap(services, target, built, bridge);
    if (target.source().spec().watches()) {
      request = relayed.watched(next, request, unswapped(target));
    } else if (bridge != null) {
      request = relayed.unwatched(next, request);
    }
    return PendingSwap.of(target, built, request, target.remarks(next));
  }

  /**
   * The same launch for mcpswap itself to start: with no relay, and over all that the original had.
   */
  public Launch unwritten(Target target, BuiltServer built) {
    LaunchRewrite.Rewritten next = target.rewritten(built, List.of(), null);
    target.remarks(next).forEach(services.progress()::warn);
    SwapRequest request = target.request(next, target.origin(built));
    // Variables that an active swap set are the checkout's to have, and not the original's.
    return belowHigherLayers(
        target,
        request.entryFrom(unswapped(target).mergedWith(target.current())),
        request.origin());
  }

  /** What the agent ran under this name before any swap, if anything. */
  public Optional<Launch> original(Target target) {
    return Optional.of(unswapped(target))
        .filter(target.agent().cli().dialect()::hasLaunch)
        .map(entry -> belowHigherLayers(target, entry, null));
  }

  /** The launch of a server that no agent has an entry for, started in {@code folder}. */
  public Endpoint.Command alone(Source source, BuiltServer built, Path folder) {
    Overrides overrides = source.overrides();
    Project identity = source.selector().identity();
    Host host = source.spec().surroundings(services.host()).in(folder);
    List<String> arguments =
        overrides.kind() == Overrides.Kind.NONE
            ? LaunchFromOtherAgents.publishedArguments(identity, overrides, host)
            : overrides.arguments();
    services.secrets().rememberWords(arguments);
    services.secrets().rememberValues(overrides.env());
    List<String> words = Stream.concat(built.words().stream(), arguments.stream()).toList();
    return new Endpoint.Command(words, host.withMore(built.env()).withMore(overrides.env()));
  }

  /**
   * The launch that the entry is likely to get, found without running anything. Empty if the swap
   * of this entry is going to be refused, so that nothing is handed over.
   */
  public Optional<Launch> expected(Target target) {
    try {
      Dialect dialect = target.layers().writtenFor().dialect();
      BuiltServer built = expected(target.source(), target.rewrite().choice());
      Value entry =
          target
              .rewritten(built, List.of(), null)
              .launch()
              .applyTo(target.current().or(target.template()), dialect);
      return Optional.of(Launch.of(target.layers(), target.slot(), entry, null));
    } catch (Problem refused) {
      return Optional.empty();
    }
  }

  /** The build reports what is wrong with a launch, for the entries that it concerns. */
  public static BuiltServer expected(Source source, BuildChoice choice) {
    try {
      return source.expected(choice);
    } catch (Problem unknown) {
      return BuiltServer.given(List.of("server"), BuiltServer.Edits.UNKNOWN);
    }
  }

  /** {@code entry} holds what the lower layers give it already, and those may be swapped by now. */
  private static Launch belowHigherLayers(Target target, Value entry, @Nullable Origin origin) {
    ConfigLayers layers = target.layers();
    KeyPath path = target.slot().path();
    List<LayerEntry> upwards =
        layers.entries(path.last(), path, entry).stream()
            .dropWhile(found -> !layers.isAt(found, path))
            .toList();
    EffectiveEntry effective =
        upwards.isEmpty()
            ? EffectiveEntry.of(layers, path, entry)
            : EffectiveEntry.of(layers, upwards, upwards.get(0));
    return new Launch(layers, target.slot(), entry, origin, effective);
  }

  private Value unswapped(Target target) {
    LayerEntry lower = null;
    Value merged = Value.ABSENT;
    for (LayerEntry found : Target.upTo(target.layers(), target.slot())) {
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
}

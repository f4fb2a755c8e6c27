package dev.mcpswap.launch.health;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.FileContents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a status. */
public final class EntryReader {
  private final Services services;
  private final State state;
  private final Map<Path, List<String>> changes = new HashMap<>();

  public EntryReader(Services services, State state) {
    this.services = services;
    this.state = state;
  }

  /** The entry at {@code slot} in {@code config}, with its swap and what the agent makes of it. */
  public EntryStatus status(
      ConfigLayers layers, Slot slot, ConfigSnapshot config, Project project) {
    InstalledAgent agent = layers.agent();
    Value entry = config.tableAt(slot.path());
    Swap swap = state.ledgerOf(config.file(), config.format()).swapAt(slot.path()).orElse(null);
    SwapStatus swapStatus = swap == null ? SwapStatus.NONE : swap.statusOf(entry);
    Origin origin =
        swap != null && swapStatus == SwapStatus.ACTIVE ? swap.writtenAs(entry).origin() : null;
    boolean moved = !FileContents.realPath(layers.edited().path()).equals(config.file());
    EffectiveEntry effective;
    if (!entry.isPresent()) {
      effective = new EffectiveEntry(entry, List.of(), List.of(), null);
    } else if (moved) {
      String message = agent.name() + " now reads " + layers.edited().path() + " instead";
      EffectiveEntry.Obstacle obstacle =
          new EffectiveEntry.Obstacle(EffectiveEntry.Kind.SHADOWED, message, null);
      effective = new EffectiveEntry(entry, List.of(obstacle), List.of(), null);
    } else {
      effective = EffectiveEntry.of(layers, slot.path(), entry).inConfigOf(layers);
    }
    effective =
        entry.isPresent()
            ? withSurroundings(effective, layers, slot, entry, origin, project)
            : effective;
    if (swap != null && origin != null && needsNewApproval(layers, swap, config.file())) {
      String message =
          "the swap has changed "
              + config.file()
              + ", so the agent does not run it until it is approved again";
      effective =
          effective.blockedBy(
              new EffectiveEntry.Obstacle(
                  EffectiveEntry.Kind.UNTRUSTED,
                  message,
                  Fix.advice("start the agent there, and agree")));
    }
    Provenance provenance = Provenance.of(agent.cli().dialect(), entry, origin, project);
    Path checkout = origin == null ? null : origin.cachedCheckout().orElse(null);
    if (checkout != null && !changesIn(checkout).isEmpty()) {
      provenance = provenance.modified();
      String changed = CheckoutChanges.inShort(changesIn(checkout));
      effective =
          effective.noting(Finding.note("its checkout " + checkout + " is modified: " + changed));
    }

    Path source = moved ? config.file() : layers.edited().path();
    LayerSource file = new LayerSource.InFile(source);
    return new EntryStatus(
        layers, slot, file, entry, provenance, swap, swapStatus, config.file(), effective);
  }

  private static boolean needsNewApproval(ConfigLayers layers, Swap swap, Path file) {
    return swap.slot().isInProjectFile()
        && layers.agent().cli().config().has(ConfigFile.Trait.APPROVES_EACH_LAUNCH)
        && layers.lastApproval(file) > 0
        && layers.lastApproval(file) < swap.since().toEpochMilli();
  }

  /** Adds what somebody who stands in {@code project} would not expect of the entry. */
  private static EffectiveEntry withSurroundings(
      EffectiveEntry effective,
      ConfigLayers layers,
      Slot slot,
      Value entry,
      @Nullable Origin origin,
      Project project) {
    EffectiveEntry noted =
        layers.beyondWorktree(slot).map(Finding::note).map(effective::noting).orElse(effective);
    if (!effective.runsOnceTrusted()
        || !project.isRecognised()
        || (origin != null && origin.revision() != null)) {
      return noted;
    }
    Dialect dialect = layers.agent().cli().dialect();
    List<Path> places =
        origin == null || !origin.choices().command().isEmpty()
            ? ServerCommand.parse(dialect.commandLine(entry)).paths().stream()
                .map(layers.host()::resolve)
                .toList()
            : List.of(origin.repo());
    for (Path place : dialect.serverUrl(entry).isPresent() ? List.<Path>of() : places) {
      Path other =
          place.equals(project.folder())
              ? null
              : project.matcher().checkoutAround(place).orElse(null);
      if (other != null && !FileContents.realPath(other).equals(project.folder())) {
        String message = "it runs another checkout, " + other + ", and not this one";
        return noted.noting(
            Finding.warn(
                "other-checkout", null, message, Fix.advice("run `mcpswap use-local` here")));
      }
    }
    return noted;
  }

  /** Several agents often run one checkout, and git is asked once. */
  private List<String> changesIn(Path checkout) {
    try {
      return changes.computeIfAbsent(
          checkout,
          any -> new CheckoutChanges(checkout, services.host(), services.secrets()).list());
    } catch (Problem unknown) {
      services.progress().warn(unknown.getMessage());
      changes.put(checkout, List.of());
      return List.of();
    }
  }

  /** The entries and swaps that the agent has under one name. */
  public List<EntryStatus> rows(
      ConfigLayers layers, String server, List<Scope> scopes, Project project) {
    List<EntryStatus> own = new ArrayList<>();
    for (Scope scope : scopes) {
      own.add(status(layers, layers.slot(scope, server), layers.config(), project));
    }
    List<EntryStatus> rows = new ArrayList<>(own);
    rows.removeIf(row -> !row.entry().isPresent() && row.swap() == null);
    rows.addAll(fromOtherLayers(layers, server, own, project));
    return rows;
  }

  /**
   * What the agent runs from other files than its own: swapped there, beside the entries in {@code
   * own}, or for want of them.
   */
  private List<EntryStatus> fromOtherLayers(
      ConfigLayers layers, String server, List<EntryStatus> own, Project project) {
    Dialect dialect = layers.agent().cli().dialect();
    List<LayerEntry> all = layers.entries(server);
    boolean hasOwn = false;
    for (EntryStatus row : own) {
      hasOwn |= dialect.hasLaunch(row.entry());
    }
    List<LayerEntry> shown = new ArrayList<>();
    if (!hasOwn) {
      List<LayerEntry> launches = new ArrayList<>(all);
      launches.removeIf(found -> found.standsBeside() || !dialect.hasLaunch(found.entry()));
      // One that still waits for approval, or has no launch, is the answer to why the agent has no
      // such server.
      EffectiveEntry.highest(launches)
          .or(
              () ->
                  (launches.isEmpty() ? all : launches)
                      .stream()
                          .filter(found -> !found.standsBeside())
                          .reduce((lower, higher) -> higher))
          .filter(found -> own.stream().noneMatch(row -> layers.isAt(found, row.slot().path())))
          .ifPresent(shown::add);
    }
    for (LayerEntry found : all) {
      if (found.standsBeside() && found.closedGate() == null) {
        shown.add(found);
      }
    }
    List<EntryStatus> rows = new ArrayList<>();
    for (LayerEntry found : all) {
      if (found.isInProjectFile()
          && found.swapIn(state).isPresent()
          && found.source() instanceof LayerSource.InFile file) {
        ConfigLayers there = services.editing(layers, file.path());
        Slot slot = new Slot(layers.agent().name(), found.scope(), found.path());
        rows.add(status(there, slot, there.config(), project));
        shown.removeIf(found::isSameAs);
      }
    }
    for (LayerEntry found : shown) {
      Slot slot = new Slot(layers.agent().name(), found.scope(), found.path());
      EffectiveEntry effective =
          EffectiveEntry.of(layers, all, found)
              .noting(Finding.note("comes from " + found))
              .inConfigOf(layers);
      rows.add(
          new EntryStatus(
              layers,
              slot,
              found.source(),
              found.entry(),
              Provenance.of(dialect, found.entry(), null, project),
              null,
              SwapStatus.NONE,
              layers.config().file(),
              withSurroundings(effective, layers, slot, found.entry(), null, project)));
    }
    return rows;
  }
}

package dev.mcpswap.launch;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.plan.NewLaunch;
import dev.mcpswap.config.plan.Outcome;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.start.Launch;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An entry as a swap would leave it, and what its agent would make of that.
 *
 * @param found the entry as it was when the proposal was made
 * @param remarks what the user should know about replacing it
 */
public record PendingSwap(
    Target target,
    BuiltServer built,
    SwapRequest request,
    Value found,
    Launch launch,
    List<String> remarks) {
  /** Throws if the swap would stop the agent from loading its config. */
  static PendingSwap of(
      Target target, BuiltServer built, SwapRequest request, List<String> remarks) {
    Value found = target.current();
    Value entry = request.entryFrom(found);
    Launch launch = Launch.of(target.layers(), target.slot(), entry, request.origin());
    refuseFatal(launch.effective());
    Dialect dialect = request.cli().dialect();
    if (dialect.has(Dialect.Trait.STRICT)
        && dialect.url(found).isPresent() != dialect.url(entry).isPresent()) {
      // The file of any project that it trusts may hold the other kind of launch.
      for (ConfigLayers there : target.layers().inKnownProjects()) {
        refuseFatal(EffectiveEntry.of(there, request.slot().path(), entry));
      }
    }
    if (request.launch() instanceof NewLaunch.Remote) {
      refuseMergedCredentials(target, entry, launch.effective().entry());
    }
    return new PendingSwap(target, built, request, found, launch, remarks);
  }

  public Value entry() {
    return launch.entry();
  }

  private static void refuseFatal(EffectiveEntry effective) {
    if (effective.fatal() != null) {
      throw new Problem(
          "refused: " + effective.fatal() + "; rename or remove the other entry first");
    }
  }

  private static void refuseMergedCredentials(Target target, Value own, Value merged) {
    for (String key : target.agent().cli().dialect().credentialKeys(merged)) {
      for (LayerEntry other : target.layers().entries(target.slot().server())) {
        if (!merged.get(key).equals(own.get(key))
            && other.entry().get(key).isPresent()
            && !target.layers().isAt(other, target.slot().path())) {
          String merge = target.agent().name() + " would merge `" + key + "` from " + other;
          String risk = merge + " into the entry, and send that to the new URL";
          throw new Problem("refused: " + risk + "; first " + other.source().edit());
        }
      }
    }
  }

  /** Whether the agent has this very launch already, so that it runs whatever was just built. */
  public boolean isInPlace() {
    return entry().equals(found);
  }

  public boolean isSameEntry(PendingSwap other) {
    return cli().equals(other.cli()) && target.slot().path().equals(other.target.slot().path());
  }

  /** Whether {@code swap} in {@code ledger} is the record of this entry. */
  public boolean isAt(Ledger ledger, Swap swap) {
    return target.layers().config().file().equals(ledger.file())
        && target.slot().path().equals(swap.slot().path());
  }

  public boolean isWatched() {
    return request.origin().isWatched();
  }

  public String cli() {
    return target.agent().name();
  }

  /** The build and the preflight run outside the lock, and somebody may have been quicker. */
  public void checkStillHolds(ConfigSnapshot config, boolean probed) {
    Dialect dialect = request.cli().dialect();
    Value now = config.tableAt(request.slot().path());
    Value next = request.entryFrom(now);
    boolean otherArguments =
        request.serverArguments().isPresent()
            && !dialect.words(now).equals(dialect.words(found))
            && !dialect.words(now).equals(dialect.words(entry()));
    boolean otherSurroundings =
        probed
            && !(dialect.env(next).equals(dialect.env(entry()))
                && dialect.cwd(next).equals(dialect.cwd(entry())));
    boolean checkoutGone = request.origin().cachedCheckout().filter(Files::notExists).isPresent();
    if (otherArguments || otherSurroundings || checkoutGone) {
      String place = config.file() + ": " + request.slot().path();
      throw new Problem(place + " or its checkout changed in the meantime; run the command again");
    }
  }

  public Optional<String> message(EntryChange change) {
    Slot slot = request.slot();
    if (change.outcome() == Outcome.UNCHANGED) {
      return Optional.of(
          isInPlace()
              ? "already runs this, so nothing was written"
              : "shares this entry with another CLI, for which this run has swapped it");
    }
    Optional<String> beyond = target.layers().beyondWorktree(slot);
    if (beyond.isPresent()) {
      return beyond;
    }
    String does =
        target.overridesOwnEntry()
            ? "this overrides the entry that you have, which stays as it is, and applies"
            : "this applies";
    String only = does + " only when " + slot.cli() + " runs in ";
    return slot.project().map(project -> only + project + "; --scope user applies everywhere");
  }

  /**
   * What the agent misses when a watched server's tools change, unless the user has heard that
   * before.
   */
  public Optional<Finding> refreshLimit() {
    String brief = "changed tools may need a reconnect";
    return target
        .agent()
        .cli()
        .launchRules()
        .tools()
        .whenChanged()
        .filter(any -> isWatched() && !isInPlace())
        .map(limit -> Finding.warn(Finding.NOTE, cli(), brief, null).withDetails(List.of(limit)));
  }

  /** What the user should hear once {@code change} has been made. */
  public List<String> warnings(EntryChange change) {
    List<String> warnings = new ArrayList<>(change.isWritten() ? remarks : List.of());

    ConfigLayers layers = target.layers();
    EffectiveEntry written =
        EffectiveEntry.of(layers, request.slot().path(), change.after()).inConfigOf(layers);
    for (EffectiveEntry.Obstacle obstacle : written.obstacles()) {
      boolean inProjectFile = obstacle.kind() == EffectiveEntry.Kind.PROJECT_FILE;
      boolean waits = obstacle.kind() == EffectiveEntry.Kind.UNTRUSTED;
      warnings.add(
          (waits ? "" : "this will not take effect: ")
              + obstacle.message()
              + (inProjectFile ? "; --project-files swaps that entry instead" : ""));
    }
    if (change.outcome() != Outcome.UNCHANGED || !isInPlace()) {
      layers
          .projectFile()
          .ifPresent(file -> warnings.addAll(file.consequences(target.agent(), layers.host())));
    }
    if (!isInPlace()) {
      written.notes().stream()
          .filter(note -> note.level() == Finding.Level.OK)
          .map(Finding::message)
          .forEach(warnings::add);
    }
    for (String error : layers.unreadable()) {
      warnings.add("another of its files cannot be read, and may override this: " + error);
    }
    return warnings;
  }
}

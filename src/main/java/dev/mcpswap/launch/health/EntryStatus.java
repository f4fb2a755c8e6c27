package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.start.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry, and what becomes of it.
 *
 * @param source the file, or the variable, that holds the entry
 * @param entry as written there; absent if there is none
 * @param swap its record, if it has one
 * @param file the real file that holds that record's entry
 */
public record EntryStatus(
    ConfigLayers layers,
    Slot slot,
    LayerSource source,
    Value entry,
    Provenance provenance,
    @Nullable Swap swap,
    SwapStatus swapStatus,
    Path file,
    EffectiveEntry effective) {

  public InstalledAgent agent() {
    return layers.agent();
  }

  public boolean runs() {
    return entry.isPresent() && effective.runs();
  }

  /** Its command line as written; empty for a remote server. */
  public List<String> words() {
    Dialect dialect = agent().cli().dialect();
    return url().isPresent() ? List.of() : dialect.commandLine(entry);
  }

  public Launch launch() {
    return new Launch(layers, slot, entry, origin().orElse(null), effective);
  }

  /** What it starts or contacts, safe to show. */
  public String description() {
    return agent().cli().dialect().describe(entry);
  }

  public Optional<String> url() {
    return agent().cli().dialect().serverUrl(entry);
  }

  public boolean isSameEntry(EntryStatus other) {
    return slot.equals(other.slot) && source.equals(other.source);
  }

  public EntryStatus noting(List<String> notes) {
    EffectiveEntry noted = effective;
    for (String note : notes) {
      noted = noted.noting(Finding.note(note));
    }
    return new EntryStatus(layers, slot, source, entry, provenance, swap, swapStatus, file, noted);
  }

  /**
   * Whether mcpswap may start it. A repository's own entry that nobody has trusted is a stranger's
   * code.
   */
  public boolean mayBeTried() {
    return runs()
        || (entry.isPresent()
            && effective.runsOnceTrusted()
            && (!slot.isInProjectFile() || origin().isPresent()));
  }

  /** Whether an active swap's launch failed the preflight when it was last tried. */
  public boolean isBroken() {
    return swap != null && swapStatus == SwapStatus.ACTIVE && swap.writtenAs(entry).broken();
  }

  /** Whether its swap was reverted, and an agent has saved it back. */
  public boolean hasComeBack(State state) {
    return origin().isPresent() && state.hasComeBack(file, slot.path(), entry);
  }

  /** Where the code of an active swap came from. */
  public Optional<Origin> origin() {
    return Optional.ofNullable(swap)
        .filter(any -> swapStatus == SwapStatus.ACTIVE)
        .map(active -> active.writtenAs(entry).origin());
  }

  /** Whether a relay keeps the agents on the present code. */
  public boolean isWatched() {
    return origin().filter(Origin::isWatched).isPresent();
  }

  /** A command that is about this entry, from any folder. */
  public Fix.Command command(String name) {
    return slot.command(name).with("--in", layers.folder().toString());
  }

  public Fix swapAgain() {
    return swapAgain(slot.scope());
  }

  /** What makes an active swap again in {@code scope}, from the same source. */
  public Fix swapAgain(Scope scope) {
    Fix.Command command = new Slot(slot.cli(), scope, slot.path()).command("use-local");
    Swap.Written written = requireNonNull(swap).writtenAs(entry);
    // A given command holds for its own entry. It cannot be printed, since it may hold a secret.
    boolean isKnown =
        written.origin().choices().command().isEmpty()
            ? written.serverArguments().isPresent()
            : scope == slot.scope();
    return isKnown && url().isEmpty()
        ? command.with(written.origin().options())
        : Fix.advice("repeat your swap with --cli " + slot.cli() + " --scope " + scope);
  }
}

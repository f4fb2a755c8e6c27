package dev.mcpswap.inspect;

import dev.mcpswap.model.Origin;
import dev.mcpswap.model.Secrets;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.plan.SwapStatus;
import dev.mcpswap.registry.Dialect;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry, and what becomes of it.
 *
 * @param source the file, or the variable, that holds the entry
 * @param entry as written there; absent if there is none
 * @param swap its record, if it has one
 */
public record EntryStatus(
    Viewpoint view,
    Slot slot,
    String source,
    Value entry,
    Provenance provenance,
    @Nullable Swap swap,
    SwapStatus swapStatus,
    Effective effective) {

  public Agent agent() {
    return view.agent();
  }

  public boolean runs() {
    return entry.isPresent() && effective.runs();
  }

  /** Its command line as written; empty for a remote server. */
  public List<String> words() {
    Dialect dialect = agent().cli().dialect();
    return url().isPresent() ? List.of() : dialect.commandLine(entry);
  }

  public String launch(Secrets secrets) {
    return agent().cli().dialect().describe(entry, secrets);
  }

  public Optional<String> url() {
    return agent().cli().dialect().url(entry).map(Value.Text::text);
  }

  /** Where the code of an active swap came from. */
  public Optional<Origin> origin() {
    return Optional.ofNullable(swap)
        .filter(any -> swapStatus == SwapStatus.ACTIVE)
        .map(active -> active.writtenAs(entry).origin());
  }
}

package dev.mcpswap.config.plan;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.config.ledger.OwnedFields;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What one entry is to become.
 *
 * @param template what a new entry starts as; absent for nothing
 * @param serverArguments the server's own arguments, for later swaps; absent if not known
 */
public record SwapRequest(
    CLIInfo cli,
    Slot slot,
    NewLaunch launch,
    Value template,
    Value serverArguments,
    Origin origin,
    Instant now) {

  /** What {@code current}, which may be absent, becomes. */
  public Value entryFrom(Value current) {
    Value entry = launch.applyTo(current.or(template), cli.dialect());
    return cli.dialect().shape().completed(entry, slot.server());
  }

  OwnedFields owned(Value current) {
    List<KeyPath> paths = new ArrayList<>();
    Shape shape = cli.dialect().shape();
    cli.dialect().launchKeys().forEach(key -> paths.add(shape.launchPath(current).child(key)));
    if (current.isPresent()) {
      shape.missingFrom(current).forEach(key -> paths.add(KeyPath.of(key)));
    }
    paths.addAll(launch.otherFields(current, cli.dialect()));
    return new OwnedFields(paths);
  }
}

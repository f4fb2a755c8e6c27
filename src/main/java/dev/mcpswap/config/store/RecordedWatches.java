package dev.mcpswap.config.store;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.List;

/** Reads the one part of the state file that a running relay needs, without the lock. */
public final class RecordedWatches {
  private RecordedWatches() {}

  /**
   * The watch of each recorded launch. While a swap is under way, its entry has two: the new one,
   * and then the one from before.
   */
  public static List<Value> in(Path stateFile) {
    Value state =
        FileContents.read(stateFile, Document.maxBytes(Format.JSON))
            .map(Json::parse)
            .orElse(Value.ABSENT);
    return state.get("ledgers").items().stream()
        .flatMap(ledger -> ledger.get("swaps").items().stream())
        .flatMap(swap -> swap.get("ours").items().stream())
        .map(written -> written.get("watch"))
        .filter(Value::isPresent)
        .toList();
  }
}

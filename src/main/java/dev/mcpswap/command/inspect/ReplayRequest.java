package dev.mcpswap.command.inspect;

import dev.mcpswap.server.probe.ToolCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The calls that are to be sent to both versions.
 *
 * @param calls given the folder of the user's checkout, whose log they may come from
 * @param allowed the tools that may be called though they are not marked read-only
 */
public record ReplayRequest(Function<Path, Calls> calls, Set<String> allowed) {
  /**
   * Distinct calls.
   *
   * @param incomplete the tool of each further one that the log holds only in part
   */
  public record Calls(List<ToolCall> whole, List<String> incomplete, boolean fromLog) {}
}

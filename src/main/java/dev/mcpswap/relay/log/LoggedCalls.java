package dev.mcpswap.relay.log;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.server.probe.ToolCall;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The distinct tool calls in a log, the oldest first.
 *
 * @param incomplete the tool of each further one that was masked or was too long to be logged
 */
public record LoggedCalls(List<ToolCall> whole, List<String> incomplete) {
  /** Throws if the records are of several checkouts, whose calls must not go to one server. */
  public static LoggedCalls in(List<Value> records) {
    Set<ToolCall> calls = new LinkedHashSet<>();
    List<String> incomplete = new ArrayList<>();
    Map<String, String> servers = new TreeMap<>();
    for (Value record : records) {
      Value request = record.get("request");
      if (request.get("omittedBytes").isPresent()) {
        incomplete.add("(unknown tool)");
      } else if (request.get("method").equals(Value.of("tools/call"))
          && request.get("params").get("name") instanceof Value.Text name) {
        calls.add(
            new ToolCall(
                name.text(), request.get("params").get("arguments").or(Value.table()), Set.of()));
        WatchPlan.Subject whose = WatchPlan.Subject.of(record);
        servers.put(whose.repo(), whose.server());
      }
    }
    if (servers.size() > 1) {
      throw new Problem(
          "the log has calls of several checkouts; choose one with --repo or --server",
          servers.entrySet().stream()
              .map(each -> each.getValue() + " in " + each.getKey())
              .toList());
    }
    List<ToolCall> whole = new ArrayList<>();
    for (ToolCall call : calls) {
      if (Json.compact(call.inputs()).contains(Redactor.MASK)) {
        incomplete.add(call.tool());
      } else {
        whole.add(call);
      }
    }
    return new LoggedCalls(whole, incomplete);
  }
}

package dev.mcpswap.relay.log;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.server.probe.ToolCall;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The distinct tool calls in a log, the oldest first.
 *
 * @param incomplete the tool of each further one that was masked or was too long to be logged
 */
public record LoggedCalls(List<ToolCall> whole, List<String> incomplete) {
  /** Throws if the records are of several servers, whose calls must not all go to one. */
  public static LoggedCalls in(List<Value> records) {
    Set<ToolCall> calls = new LinkedHashSet<>();
    List<String> incomplete = new ArrayList<>();
    Set<String> servers = new TreeSet<>();
    // Agents may have different names for one server, but each has only one.
    Set<List<String>> names = new HashSet<>();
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
        servers.add(whose.server() + " in " + whose.repo());
        names.add(List.of(whose.repo(), whose.cli(), whose.server()));
      }
    }
    if (names.stream().map(name -> name.get(0)).distinct().count() > 1
        || names.stream().map(name -> name.get(1)).distinct().count() < names.size()) {
      throw new Problem(
          "the log has calls of several servers; choose one with --server or --repo",
          List.copyOf(servers));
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

package dev.mcpswap.command.observe;

import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.command.observe.Change.Kind;
import dev.mcpswap.command.observe.ToolPairing.Pair;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.model.Turn;
import dev.mcpswap.server.tap.ServerTap;
import dev.mcpswap.server.tap.Traffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The server's tools, as they stood when an agent first asked its model.
 *
 * @param pairs the tools that the server has, for this agent
 * @param unlisted those that it has listed to mcpswap, and not to this agent
 * @param unread those that the agent has not read from the server
 * @param whyUnread lines that are safe to show
 */
record Arrival(
    String prefix,
    List<Pair> pairs,
    List<String> unlisted,
    Set<String> unread,
    List<String> whyUnread) {
  /** {@code probed} are the tools that the server has listed to mcpswap. */
  static Arrival of(
      List<Value> probed, ServerTap tap, Turn turn, LaunchRules rules, String server) {
    Traffic traffic = tap.traffic();
    String prefix = rules.tools().prefixFor(server);
    Traffic.Listing listing = traffic.listing().orElse(new Traffic.Listing(List.of(), false));
    Set<String> listed = Set.copyOf(namesOf(listing.tools()));
    List<Value> others = probed.stream().filter(tool -> !listed.contains(nameOf(tool))).toList();
    List<Value> unread = listing.complete() ? List.of() : others;
    List<Value> declared = Stream.concat(listing.tools().stream(), unread.stream()).toList();
    List<Pair> pairs = ToolPairing.of(declared, turn.tools(), prefix);
    return new Arrival(
        ToolPairing.prefixIn(arrivedOf(pairs), prefix),
        pairs,
        listing.complete() ? namesOf(others) : List.of(),
        Set.copyOf(namesOf(unread)),
        traffic.listing().isPresent()
            ? List.of("the agent did not ask for the next page of tools/list")
            : whyNoList(tap, rules, server));
  }

  private static List<String> whyNoList(ServerTap tap, LaunchRules rules, String server) {
    String name = rules.loads(server) ? "" : ", and is known to refuse a name such as " + server;
    return Stream.concat(Stream.of(tap.traffic().lastEvent() + name), tap.log().stream()).toList();
  }

  /** The tool of this name, as the model can call it. */
  Optional<ModelTool> callable(String name) {
    return pairs.stream()
        .filter(pair -> pair.declared().name().equals(name))
        .flatMap(pair -> Stream.ofNullable(pair.arrived()))
        .findFirst();
  }

  /** What has become of the tools whose names are {@code wanted}. */
  Observation.Tools describe(Predicate<String> wanted, DropCauses causes) {
    List<Pair> shown = pairs.stream().filter(pair -> wanted.test(pair.declared().name())).toList();
    boolean none = pairs.stream().allMatch(pair -> pair.arrived() == null);
    List<String> ofAll =
        none ? causes.ofAll(pairs.stream().map(Pair::definition).toList()) : List.of();
    List<Change> changes = new ArrayList<>();
    for (Pair pair : shown) {
      String name = pair.declared().name();
      ModelTool arrived = pair.arrived();
      if (arrived != null) {
        changes.addAll(ToolChanges.between(pair.declared(), arrived, prefix));
      } else {
        List<String> why = new ArrayList<>(unread.contains(name) ? whyUnread : List.of());
        why.addAll(none ? ofAll : causes.ofOne(pair, pairs));
        changes.add(
            new Change(
                Kind.DROPPED,
                name,
                why.isEmpty() ? "dropped, with no reason given" : "dropped",
                why));
      }
    }
    unlisted.stream()
        .filter(wanted)
        .forEach(
            name ->
                changes.add(
                    Change.of(Kind.UNLISTED, name, "not offered by the server to this agent")));
    changes.sort(Comparator.comparing(Change::kind));
    return new Observation.Tools(
        shown.stream().map(Pair::declared).toList(), arrivedOf(shown), prefix, changes);
  }

  private static List<ModelTool> arrivedOf(List<Pair> pairs) {
    return pairs.stream().flatMap(pair -> Stream.ofNullable(pair.arrived())).toList();
  }

  private static List<String> namesOf(List<Value> tools) {
    return tools.stream().map(Arrival::nameOf).toList();
  }

  private static String nameOf(Value tool) {
    return tool.get("name").string().orElse("");
  }
}

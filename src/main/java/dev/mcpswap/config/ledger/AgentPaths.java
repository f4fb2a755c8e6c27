package dev.mcpswap.config.ledger;

import java.util.List;
import java.util.stream.Stream;

/**
 * The paths by which agents have reached one config.
 *
 * @param current those that it was swapped through
 * @param former those that lead to a copy by now, which got a record of its own
 */
public record AgentPaths(List<AgentPath> current, List<AgentPath> former) {
  public static final AgentPaths NONE = new AgentPaths(List.of(), List.of());

  public List<AgentPath> all() {
    return Stream.concat(current.stream(), former.stream()).toList();
  }

  AgentPaths with(List<AgentPath> paths) {
    return new AgentPaths(
        Stream.concat(current.stream(), paths.stream()).distinct().toList(),
        former.stream().filter(path -> !paths.contains(path)).toList());
  }

  AgentPaths leftBy(AgentPath path) {
    return new AgentPaths(
        current.stream().filter(each -> !each.equals(path)).toList(),
        Stream.concat(former.stream(), Stream.of(path)).toList());
  }
}

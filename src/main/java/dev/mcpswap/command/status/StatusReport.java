package dev.mcpswap.command.status;

import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Nearest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.health.EntryStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the agents run for one server, or for every recorded swap.
 *
 * @param withoutEntry the names of further installed agents, which count only once they have an
 *     entry
 * @param selector null outside any server's repository
 * @param otherSwaps how many recorded swaps are of other servers
 * @param passedOver the unreadable configs of agents that may have nothing to do with the server
 * @param state empty if {@code stateProblem} kept it from being read
 */
public record StatusReport(
    List<InstalledAgent> agents,
    List<String> withoutEntry,
    @Nullable ServerSelector selector,
    List<EntryStatus> entries,
    int otherSwaps,
    List<Unreadable> unreadable,
    List<Unreadable> passedOver,
    State state,
    @Nullable Problem stateProblem) {

  /** A config that could not be read; the others are reported all the same. */
  public record Unreadable(String cli, Path config, Problem problem) {}

  /** If no entry has the name that was asked for, a sentence on that with the nearest ones. */
  public Optional<String> unknownName(Services services) {
    if (selector == null
        || selector.named() == null
        || entries.stream().anyMatch(entry -> entry.entry().isPresent() || entry.swap() != null)) {
      return Optional.empty();
    }
    List<String> names = new ArrayList<>();
    for (InstalledAgent agent :
        InstalledAgent.configuredAmong(services.registry().all(), services.host())) {
      names.addAll(services.layers(agent, selector.folder()).serverNames());
    }
    String missing = "none of these agents has a server named " + selector.named();
    names.removeIf(selector.named()::equals);
    return Optional.of(missing + Nearest.few(selector.named(), names));
  }

  /** A sentence on the swaps that are left out, if there are any. */
  public Optional<String> otherSwapsNote() {
    String count =
        otherSwaps == 1
            ? "1 swap of another server is"
            : otherSwaps + " swaps of other servers are";
    return Optional.of(count + " not shown here; see `mcpswap status --all`")
        .filter(any -> otherSwaps > 0);
  }

  public boolean isComplete() {
    return unreadable.isEmpty() && stateProblem == null;
  }
}

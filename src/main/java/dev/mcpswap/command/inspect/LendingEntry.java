package dev.mcpswap.command.inspect;

import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.Launches;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.TargetFinder;
import dev.mcpswap.launch.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the one entry whose arguments and env a server gets when mcpswap starts it for itself.
 */
record LendingEntry(Services services, Selection selection, Source source, State state) {
  /**
   * The first entry that the user made, else the first that a swap added. Throws if there is only
   * one that cannot be used: a server must not run without its restrictions by accident.
   */
  Optional<Target> find() {
    TargetFinder finder = new TargetFinder(selection, source, state);
    Launches launches = new Launches(services, state);

    Target added = null;
    List<String> refusals = new ArrayList<>();
    for (InstalledAgent agent : agents()) {
      try {
        TargetFinder.Location location = finder.locate(agent, true);
        // A swap's choices hold even if it only added an entry, and another lends the rest.
        Target target =
            finder.find(
                location,
                added == null || isSwapped(agent) ? finder.sourceFor(location) : added.source());
        if (launches.original(target).isPresent()) {
          return Optional.of(target);
        } else if (added == null && agent.cli().dialect().hasLaunch(target.current())) {
          added = target;
        }
      } catch (Problem problem) {
        String reason = agent.name() + ": " + problem.getMessage();
        if (isReadable(agent)) {
          refusals.add(reason);
        } else {
          services.progress().warn(reason);
        }
      }
    }
    if (added == null && !refusals.isEmpty()) {
      throw new Problem(
          "cannot tell which arguments and env the server is to get; choose an entry with --server"
              + " and --cli",
          refusals);
    }
    return Optional.ofNullable(added);
  }

  /**
   * Those with a swap come first. No agent is started, so one that is not on PATH serves too, after
   * those that are.
   */
  private List<InstalledAgent> agents() {
    List<InstalledAgent> agents = new ArrayList<>(selection.agents(services));
    agents.sort(Comparator.comparing(agent -> selection.clis().isEmpty() && !agent.isInstalled()));
    agents.sort(Comparator.comparing(agent -> !isSwapped(agent)));
    return agents;
  }

  private boolean isSwapped(InstalledAgent agent) {
    return state.ledgers().stream()
        .flatMap(ledger -> ledger.swaps().stream())
        .anyMatch(
            swap -> swap.slot().cli().equals(agent.name()) && source.selector().matches(swap));
  }

  private boolean isReadable(InstalledAgent agent) {
    try {
      agent.read(services.store().configs()).keysAt(agent.cli().config().containers().get(0));
      return true;
    } catch (Problem unreadable) {
      return false;
    }
  }
}

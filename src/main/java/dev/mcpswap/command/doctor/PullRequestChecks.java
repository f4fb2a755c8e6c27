package dev.mcpswap.command.doctor;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.fetch.Commit;
import dev.mcpswap.checkout.fetch.Repository;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.server.probe.Prober;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The check of {@code doctor --connect} that asks remotes whether a swapped pull request or ref has
 * moved.
 */
record PullRequestChecks(Services services, Prober prober) {

  List<Finding> of(List<EntryStatus> entries) {
    List<Finding> checks = new ArrayList<>();
    Map<Origin, List<EntryStatus>> byOrigin = new LinkedHashMap<>();
    for (EntryStatus entry : entries) {
      entry
          .origin()
          .filter(origin -> origin.revision() != null)
          .ifPresent(
              origin -> byOrigin.computeIfAbsent(origin, any -> new ArrayList<>()).add(entry));
    }
    byOrigin.forEach((origin, swaps) -> checks.addAll(pullRequest(origin, swaps)));
    return checks;
  }

  private List<Finding> pullRequest(Origin origin, List<EntryStatus> swaps) {
    Origin.Revision swapped = requireNonNull(origin.revision());
    String name = swapped.name();
    Commit now;
    try {
      now = findAgain(swapped, origin);
    } catch (Problem problem) {
      return List.of(
          Finding.unknown(
              "pull-request",
              null,
              "cannot tell whether " + name + " has moved: " + problem.getMessage()));
    }
    if (now.id().equals(swapped.commit())) {
      return List.of(
          Finding.ok("pull-request", null, name + " is still at " + swapped.shortCommit()));
    }
    String moved =
        name
            + " has moved from "
            + swapped.shortCommit()
            + " to "
            + now.id().substring(0, swapped.shortCommit().length());
    return swaps.stream()
        .map(
            each ->
                Finding.warn(
                    "pull-request",
                    each.agent().name(),
                    moved,
                    each.swapAgain(each.slot().scope())))
        .toList();
  }

  private Commit findAgain(Origin.Revision swapped, Origin origin) {
    Repository repository =
        new Repository(origin.repo(), services.host(), prober.timeout(), prober.secrets());
    if (swapped instanceof Origin.PullRequest pr) {
      return repository.pullRequest(pr.number(), repository.remote(pr.remote(), null));
    }
    Origin.Ref ref = (Origin.Ref) swapped;
    return repository.ref(ref.ref(), ref.remote());
  }
}

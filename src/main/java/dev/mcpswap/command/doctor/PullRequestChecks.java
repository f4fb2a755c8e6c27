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
    Map<Origin, List<EntryStatus>> byOrigin = new LinkedHashMap<>();
    for (EntryStatus entry : entries) {
      Origin origin = entry.origin().orElse(null);
      if (origin != null && origin.revision() != null) {
        byOrigin.computeIfAbsent(origin, any -> new ArrayList<>()).add(entry);
      }
    }
    List<Finding> checks = new ArrayList<>();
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
      String message = "cannot tell whether " + name + " has moved: " + problem.getMessage();
      return List.of(Finding.unknown("pull-request", null, message));
    }
    if (now.id().equals(swapped.commit())) {
      return List.of(
          Finding.ok("pull-request", null, name + " is still at " + swapped.shortCommit()));
    }
    String head = now.id().substring(0, swapped.shortCommit().length());
    String moved = name + " has moved from " + swapped.shortCommit() + " to " + head;
    return swaps.stream()
        .map(each -> Finding.warn("pull-request", each.agent().name(), moved, each.swapAgain()))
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

package dev.mcpswap.command.doctor;

import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.command.status.StatusCollector;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.launch.health.ConnectChecks;
import dev.mcpswap.launch.health.EntryChecks;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.server.probe.Prober;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs every check, on what {@code status} would show. */
public final class Doctor {
  /**
   * What to check.
   *
   * @param connect whether to start or contact the servers too
   */
  public record Request(Selection selection, boolean connect, @Nullable Duration timeout) {}

  private Doctor() {}

  public static List<Finding> run(Services services, Request request) {
    StatusReport status = StatusCollector.collect(services, request.selection(), false);
    Set<Finding> checks =
        new LinkedHashSet<>(
            new StoreChecks(services.store(), new CheckoutCache(services.host())).all());
    if (request.selection().agents(services).isEmpty()) {
      checks.add(
          Finding.warn("clis", null, "no agent CLI was found", Fix.advice("mcpswap detect")));
    }
    AgentChecks agentChecks = new AgentChecks(services.host(), services.store().configs());
    status.agents().forEach(agent -> checks.addAll(agentChecks.of(agent)));
    status.unreadable().forEach(config -> checks.add(AgentChecks.unreadable(config)));
    checks.addAll(ofEntries(services, status));
    status
        .otherSwapsNote()
        .ifPresent(note -> checks.add(Finding.ok(Finding.OTHER_SWAPS, null, note)));
    if (request.connect()) {
      Prober prober = services.prober(request.timeout());
      checks.addAll(new ConnectChecks(services, prober).of(status.entries()));
      checks.addAll(new PullRequestChecks(services, prober).of(status.entries()));
    }
    return List.copyOf(checks);
  }

  private static List<Finding> ofEntries(Services services, StatusReport status) {
    EntryChecks entryChecks = new EntryChecks(status.state(), Instant.now());
    ServerSelector selector = status.selector();
    List<Finding> checks = new ArrayList<>();
    Map<String, List<EntryStatus>> byServer = new TreeMap<>();
    for (EntryStatus entry : status.entries()) {
      checks.addAll(entryChecks.of(entry, status.entries()));
      // In a project, the entries for one folder are one server whatever their names.
      byServer
          .computeIfAbsent(
              selector == null ? entry.slot().server() : entry.layers().folder().toString(),
              any -> new ArrayList<>())
          .add(entry);
    }
    for (InstalledAgent agent : status.agents()) {
      if (selector != null
          && status.unreadable().stream().noneMatch(bad -> bad.cli().equals(agent.name()))) {
        entryChecks
            .otherNames(services.layers(agent, selector.folder()), selector)
            .ifPresent(checks::add);
      }
    }
    byServer.values().forEach(entries -> entryChecks.agreement(entries).ifPresent(checks::add));
    return checks;
  }
}

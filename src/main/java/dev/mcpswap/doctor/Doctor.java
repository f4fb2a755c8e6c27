package dev.mcpswap.doctor;

import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.Selection;
import dev.mcpswap.client.ServerSelector;
import dev.mcpswap.client.Services;
import dev.mcpswap.model.Fix;
import dev.mcpswap.probe.Prober;
import dev.mcpswap.pullrequest.CheckoutCache;
import dev.mcpswap.status.EntryStatus;
import dev.mcpswap.status.StatusCollector;
import dev.mcpswap.status.StatusReport;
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

  public static List<Check> run(Services services, Request request) {
    StatusReport status = StatusCollector.collect(services, request.selection(), false);
    Set<Check> checks =
        new LinkedHashSet<>(
            new StoreChecks(services.store(), new CheckoutCache(services.host())).all());
    if (request.selection().clients(services).isEmpty()) {
      checks.add(Check.warn("clis", null, "no agent CLI was found", Fix.advice("mcpswap detect")));
    }
    ClientChecks clientChecks = new ClientChecks(services.host(), services.store().configs());
    status.clients().forEach(client -> checks.addAll(clientChecks.of(client)));
    status.unreadable().forEach(config -> checks.add(ClientChecks.unreadable(config)));
    checks.addAll(ofEntries(services, status));
    status.otherSwapsNote().ifPresent(note -> checks.add(Check.ok(Check.OTHER_SWAPS, null, note)));
    if (request.connect()) {
      Prober prober = services.prober(request.timeout());
      checks.addAll(new ConnectChecks(services, prober).of(status.entries()));
      checks.addAll(new PullRequestChecks(services, prober).of(status.entries()));
    }
    return List.copyOf(checks);
  }

  private static List<Check> ofEntries(Services services, StatusReport status) {
    EntryChecks entryChecks = new EntryChecks(status.state(), Instant.now());
    ServerSelector selector = status.selector();
    List<Check> checks = new ArrayList<>();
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
    for (InstalledClient client : status.clients()) {
      if (selector != null
          && status.unreadable().stream().noneMatch(bad -> bad.cli().equals(client.name()))) {
        entryChecks
            .otherNames(services.layers(client, selector.folder()), selector)
            .ifPresent(checks::add);
      }
    }
    byServer.values().forEach(entries -> entryChecks.agreement(entries).ifPresent(checks::add));
    return checks;
  }
}

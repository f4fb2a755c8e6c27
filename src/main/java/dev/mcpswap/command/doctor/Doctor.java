package dev.mcpswap.command.doctor;

import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.command.status.StatusCollector;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.launch.health.Findings;
import dev.mcpswap.launch.health.Health;
import dev.mcpswap.launch.health.Verdict;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.probe.Prober;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    for (InstalledAgent agent : status.agents()) {
      Findings findings = new Findings(agent.name());
      new AgentChecks(agent, services, findings).run();
      checks.addAll(findings.all());
    }
    for (StatusReport.Unreadable config : status.unreadable()) {
      Fix edit = new Fix.Edit(config.config());
      checks.add(Finding.fail("config", config.cli(), config.problem().getMessage(), edit));
    }
    Health health = new Health(services, request.timeout());
    checks.addAll(ofEntries(services, health, status));
    Optional<String> others = status.otherSwapsNote();
    others.ifPresent(note -> checks.add(Finding.ok(Finding.OTHER_SWAPS, null, note)));
    if (request.connect()) {
      Prober prober = Prober.of(request.timeout(), services.secrets());
      checks.addAll(connecting(health, status.entries()));
      checks.addAll(new PullRequestChecks(services, prober).of(status.entries()));
    }
    return List.copyOf(checks);
  }

  private static List<Finding> ofEntries(Services services, Health health, StatusReport status) {
    SwapChecks swapChecks = new SwapChecks(status.state(), Instant.now());
    ServerSelector selector = status.selector();
    List<Finding> checks = new ArrayList<>();
    Map<String, List<EntryStatus>> byServer = new TreeMap<>();
    for (EntryStatus entry : status.entries()) {
      checks.addAll(ofEntry(entry, health, swapChecks, status));
      // In a project, the entries for one folder are one server whatever their names.
      String server = selector == null ? entry.slot().server() : entry.layers().folder().toString();
      byServer.computeIfAbsent(server, any -> new ArrayList<>()).add(entry);
    }
    for (InstalledAgent agent : status.agents()) {
      if (selector != null
          && status.unreadable().stream().noneMatch(bad -> bad.cli().equals(agent.name()))) {
        swapChecks
            .otherNames(services.layers(agent, selector.folder()), selector)
            .ifPresent(checks::add);
      }
    }
    byServer.values().forEach(entries -> swapChecks.agreement(entries).ifPresent(checks::add));
    return checks;
  }

  private static List<Finding> ofEntry(
      EntryStatus entry, Health health, SwapChecks swapChecks, StatusReport status) {
    List<Finding> checks = new ArrayList<>(swapChecks.age(entry).stream().toList());
    List<Finding> pointers = new ArrayList<>();
    for (Finding finding : Health.read(entry, status.entries(), status.state())) {
      if (!entry.entry().isPresent() && finding.id().equals(Finding.NOTE)) {
        pointers.add(Finding.ok("other-project", finding.cli(), finding.message()));
      } else if (finding.level() != Finding.Level.OK
          && !finding.id().equals(EffectiveEntry.Kind.UNLOADED.checkId)) {
        // A config that its agent rejects is reported once, with the agent.
        checks.add(finding);
      }
    }
    health.freshness(entry).ifPresent(checks::add);
    if (checks.isEmpty() && entry.runs()) {
      String message = "the server is in effect (" + entry.provenance().label() + ")";
      checks.add(Finding.ok("entry", entry.agent().name(), message));
    }
    checks.replaceAll(check -> check.about(entry.slot().server()));
    checks.addAll(pointers);
    return checks;
  }

  private static List<Finding> connecting(Health health, List<EntryStatus> entries) {
    List<Finding> checks = new ArrayList<>();
    List<EntryStatus> running = new ArrayList<>();
    for (EntryStatus entry : entries.stream().filter(EntryStatus::runs).toList()) {
      if (entry.url().isPresent()
          && entry.effective().entry().get("type").equals(Value.of("sse"))) {
        String message = "the server uses the old SSE transport, which mcpswap does not speak";
        checks.add(
            Finding.unknown("connect", entry.agent().name(), message).about(entry.slot().server()));
      } else {
        running.add(entry);
      }
    }
    List<Launch> launches = running.stream().map(EntryStatus::launch).toList();
    List<Verdict> verdicts = health.probe(launches, launch -> launch.layers().folder(), true);
    for (int i = 0; i < running.size(); i++) {
      EntryStatus entry = running.get(i);
      for (Finding finding : verdicts.get(i).findings()) {
        checks.add(
            withLastWords(finding, verdicts.get(i).log(), entry).about(entry.slot().server()));
      }
    }
    return checks;
  }

  /**
   * A check is one line and a fix. Advice on use-local's options is only for an entry that it has
   * swapped.
   */
  private static Finding withLastWords(Finding finding, List<String> log, EntryStatus entry) {
    if (finding.level() != Finding.Level.FAIL || !finding.id().equals("connect")) {
      return finding;
    }
    String lastWords =
        log.isEmpty()
            ? ""
            : ": " + String.join(" | ", log.subList(Math.max(0, log.size() - 5), log.size()));
    boolean isAdvised = finding.fix() != null && entry.origin().isPresent();
    Fix fix = isAdvised ? finding.fix() : entry.command("status");
    return Finding.fail(finding.id(), finding.cli(), finding.message() + lastWords, fix);
  }
}

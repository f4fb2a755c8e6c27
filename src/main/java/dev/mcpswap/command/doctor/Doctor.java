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
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.health.EntryStatus;
import dev.mcpswap.launch.health.Health;
import dev.mcpswap.launch.health.Verdict;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs every check, on what {@code status} would show. */
public final class Doctor {
  /**
   * What to check.
   *
   * @param connect whether to start or contact the servers too
   */
  public record Request(Selection selection, boolean connect, @Nullable Duration timeout) {}

  private final Services services;
  private final Request request;
  private final StatusReport status;
  private final Health health;
  private final List<Finding> checks = new ArrayList<>();
  private final List<EntryStatus> toStart = new ArrayList<>();

  public Doctor(Services services, Request request) {
    this.services = services;
    this.request = request;
    this.status =
        StatusCollector.collect(
            services, request.selection(), StatusCollector.Extent.SERVER_OR_ALL);
    this.health = new Health(services, request.timeout());
  }

  public Diagnosis run() {
    checks.addAll(new StoreChecks(services.store(), new CheckoutCache(services.host())).all());
    checks.addAll(new ConfigChecks(services, request.selection(), status).all());
    checkEntries();
    status.otherSwapsNote().ifPresent(note -> checks.add(Finding.ok("other-swaps", null, note)));
    if (request.connect()) {
      connect();
      checks.addAll(
          new PullRequestChecks(
                  services, Prober.of(Client.PLAIN, request.timeout(), services.secrets()))
              .of(status.entries()));
    }
    return new Diagnosis(checks.stream().distinct().toList(), checked(), unchecked());
  }

  private void checkEntries() {
    SwapChecks swapChecks = new SwapChecks(status.state(), Instant.now());
    ServerSelector selector = status.selector();
    Map<String, List<EntryStatus>> byServer = new TreeMap<>();
    for (EntryStatus entry : status.entries()) {
      check(entry, swapChecks);
      // In a project, the entries for one folder are one server whatever their names.
      String server =
          selector == null ? serverOf(entry).toString() : entry.layers().folder().toString();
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
    for (List<EntryStatus> entries : byServer.values()) {
      // That people write one published server differently for each agent is no fault.
      if (selector != null || entries.stream().anyMatch(entry -> entry.origin().isPresent())) {
        swapChecks
            .agreement(entries)
            .map(finding -> finding.about(serverOf(entries.get(0))))
            .ifPresent(checks::add);
      }
    }
  }

  private void check(EntryStatus entry, SwapChecks swapChecks) {
    if (status.selector() == null && entry.swap() == null && entry.effective().isSwitchedOff()) {
      // Among all of somebody's servers, some are off on purpose.
      checks.add(
          Finding.ok("entry", entry.agent().name(), "the server is switched off")
              .about(serverOf(entry)));
      return;
    }
    List<Finding> own = new ArrayList<>(swapChecks.age(entry).stream().toList());
    for (Finding finding : health.read(entry, status.entries(), status.state())) {
      if (!entry.entry().isPresent() && finding.id().equals(Finding.NOTE)) {
        checks.add(Finding.ok("other-project", finding.cli(), finding.message()));
      } else if (finding.id().equals(EffectiveEntry.Kind.UNTRUSTED.checkId)) {
        // It is true of the agent, and so stands once for all its servers.
        checks.add(finding);
      } else if (finding.level() != Finding.Level.OK && !ConfigChecks.covers(finding)) {
        own.add(finding);
      }
    }
    health.freshness(entry).ifPresent(own::add);
    if (own.isEmpty() && entry.mayBeTried()) {
      own.add(
          Finding.ok(
              "entry",
              entry.agent().name(),
              "the entry looks right (" + entry.provenance().label() + ")"));
    }
    if (entry.mayBeTried()) {
      toStart.add(entry);
    }
    own.forEach(finding -> checks.add(finding.about(serverOf(entry))));
  }

  private void connect() {
    List<EntryStatus> started = new ArrayList<>();
    for (EntryStatus entry : toStart) {
      if (entry.url().isPresent()
          && entry.effective().entry().get("type").equals(Value.of("sse"))) {
        String message = "the server uses the old SSE transport, which mcpswap does not speak";
        checks.add(
            Finding.unknown("connect", entry.agent().name(), message).about(serverOf(entry)));
      } else {
        started.add(entry);
      }
    }
    List<Verdict> verdicts =
        health.probe(
            started.stream().map(EntryStatus::launch).toList(),
            launch -> launch.layers().folder(),
            true);
    for (int i = 0; i < started.size(); i++) {
      EntryStatus entry = started.get(i);
      Predicate<Finding> isForetold =
          check ->
              check.level() == Finding.Level.FAIL
                  && Set.of("command", "checkout").contains(check.id())
                  && entry.agent().name().equals(check.cli())
                  && serverOf(entry).equals(check.server());
      // The start is the judge. If it fails too, what was read from the entry names the cause
      // better.
      if (verdicts.get(i).probe() instanceof Probe.Answered && entry.origin().isEmpty()) {
        checks.removeIf(isForetold);
      } else if (checks.stream().anyMatch(isForetold)) {
        continue;
      }
      for (Finding finding : verdicts.get(i).findings()) {
        checks.add(withLastWords(finding, verdicts.get(i).log(), entry).about(serverOf(entry)));
      }
    }
  }

  private static Finding withLastWords(Finding finding, List<String> log, EntryStatus entry) {
    if (finding.level() != Finding.Level.FAIL || !finding.id().equals("connect")) {
      return finding;
    }
    String advice = Objects.toString(finding.fix(), "see to what the server reports");
    Fix fix = entry.origin().isPresent() ? Fix.advice(advice) : entry.source().change(advice);
    return Finding.fail(
            finding.id(), finding.cli(), new Problem(finding.message(), log).headline(), fix)
        .withDetails(log);
  }

  private Finding.Server serverOf(EntryStatus entry) {
    boolean isOfOne = status.selector() == null && entry.slot().scope() == Scope.PROJECT;
    return new Finding.Server(
        entry.slot().server(),
        isOfOne ? entry.slot().project().orElse(entry.layers().folder().toString()) : null);
  }

  private String checked() {
    long entries = status.entries().stream().filter(entry -> entry.entry().isPresent()).count();
    String read =
        count(entries, "entry", "entries")
            + " in the configs of "
            + count(status.agents().size(), "agent", "agents");
    return request.connect() ? read + ", of which " + answered() + " answered" : read;
  }

  private List<String> unchecked() {
    List<String> unchecked = new ArrayList<>();
    if (status.otherSwaps() > 0) {
      unchecked.add(
          count(status.otherSwaps(), "swap of another server", "swaps of other servers")
              + " (see `mcpswap status --all`)");
    }
    if (checks.stream().anyMatch(check -> check.level() == Finding.Level.UNKNOWN)) {
      unchecked.add("what is marked as unknown");
    }
    if (!request.connect() && !toStart.isEmpty()) {
      unchecked.add("whether any server starts and answers; add --connect for that");
    } else if (answered() == 0) {
      unchecked.add(
          "what any server offers, since none "
              + (request.connect() ? "answered" : "was started; --connect does that"));
    }
    return unchecked;
  }

  private long answered() {
    return checks.stream()
        .filter(check -> check.id().equals("connect") && check.level() == Finding.Level.OK)
        .count();
  }

  private static String count(long number, String one, String several) {
    return number + " " + (number == 1 ? one : several);
  }
}

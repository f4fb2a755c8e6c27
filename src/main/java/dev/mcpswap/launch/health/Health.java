package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.build.Freshness;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides whether launches work, for the preflight, {@code status} and {@code doctor} alike. */
public record Health(Services services, @Nullable Duration timeout) {
  /** How long agents that open with {@code server/discover} wait before they fall back. */
  private static final Duration DISCOVER_PATIENCE = Duration.ofSeconds(3);

  /** What can be told of {@code entry}, which is one of {@code all}, without starting anything. */
  public List<Finding> read(EntryStatus entry, List<EntryStatus> all, State state) {
    Findings findings = new Findings(entry.agent().name());
    new EntryChecks(entry, state, services.store().stateFile(), findings).run(all);
    return findings.all();
  }

  /**
   * Starts each distinct launch once. The verdicts are in the order of the launches.
   *
   * @param agentFolder where the agent of each is started
   * @param bothProtocols whether to spend a second start on how the server takes the newer opening
   */
  public List<Verdict> probe(
      List<Launch> launches, Function<Launch, Path> agentFolder, boolean bothProtocols) {
    List<Verdict> verdicts = new ArrayList<>();
    try (ScratchFolder elsewhere = ScratchFolder.create(services.host())) {
      Trials starts =
          new Trials(Prober.of(Client.PLAIN, timeout, services.secrets()), services.progress());
      List<Trials.Trial> trials = starts.run(launches, elsewhere.path(), agentFolder);

      Map<Endpoint, Probe> discoveries = new HashMap<>();
      for (Trials.Trial trial : trials) {
        List<Finding> findings;
        if (trial.probe() instanceof Probe.Answered answer) {
          boolean mayMatter =
              AnswerChecks.dependsOnDiscovery(trial.launch()) && !answer.lacksDiscovery();
          Probe discovery =
              (bothProtocols || mayMatter) && !answer.handshake().modern()
                  ? discoveries.computeIfAbsent(
                      requireNonNull(trial.endpoint()), endpoint -> discover(endpoint, answer))
                  : answer;
          findings =
              new AnswerChecks(trial.launch(), answer, discovery, services)
                  .all(trial.neededFolder());
        } else {
          FailureCheck check = new FailureCheck(trial.launch(), (Probe.Failed) trial.probe());
          findings = List.of(check.finding(agentMayBeToBlame(trial.launch(), trials)));
        }
        verdicts.add(new Verdict(trial.launch(), trial.probe(), findings));
      }
    }
    return verdicts;
  }

  /** Whether the build that an active swap runs is of the present sources. Builds nothing. */
  public Optional<Finding> freshness(EntryStatus entry) {
    Origin origin = entry.origin().orElse(null);
    if (origin == null
        || origin.isWatched()
        || !entry.mayBeTried()
        || (origin.build() == null && origin.artifact() == null)
        || !Files.isDirectory(origin.repo())) {
      return Optional.empty();
    }
    String cli = entry.agent().name();
    Freshness freshness;
    try {
      freshness =
          new Builder(
                  origin.repo(), services.host(), timeout, services.secrets(), services.progress())
              .freshness(requireNonNullElse(origin.build(), ""));
    } catch (Problem unlistable) {
      freshness = new Freshness(Freshness.Kind.UNKNOWN, unlistable.getMessage());
    }
    String doubt = "cannot tell whether its build is of the present sources: ";
    return switch (freshness.kind()) {
      case FRESH -> Optional.empty();
      case STALE ->
          Optional.of(Finding.warn("stale-build", cli, freshness.reason(), entry.swapAgain()));
      case UNKNOWN -> Optional.of(Finding.unknown("stale-build", cli, doubt + freshness.reason()));
    };
  }

  /** Whether the same server has started for another agent, or no other was tried. */
  private static boolean agentMayBeToBlame(Launch failed, List<Trials.Trial> trials) {
    List<Trials.Trial> others =
        trials.stream()
            .filter(trial -> trial.launch().slot().server().equals(failed.slot().server()))
            .filter(trial -> !trial.launch().agent().name().equals(failed.agent().name()))
            .toList();
    return others.isEmpty()
        || others.stream().anyMatch(trial -> trial.probe() instanceof Probe.Answered);
  }

  /** A server sticks to the generation that it was opened in, so this takes a second start. */
  private Probe discover(Endpoint endpoint, Probe.Answered first) {
    Prober brief =
        new Prober(
            Client.PLAIN,
            first.startup().multipliedBy(2).plus(DISCOVER_PATIENCE),
            services.secrets());
    return services
        .progress()
        .during("asking for the newer protocol", () -> brief.discover(endpoint));
  }
}

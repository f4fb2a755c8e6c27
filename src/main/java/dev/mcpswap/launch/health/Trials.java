package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Progress;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Starts servers as their agents would, once for each distinct launch. */
record Trials(Prober prober, Progress progress) {
  /**
   * One launch, and how it went.
   *
   * @param endpoint null if the entry cannot even be expanded
   * @param neededFolder the agent's folder, if the launch failed in an empty one
   */
  record Trial(
      Launch launch, @Nullable Endpoint endpoint, Probe probe, @Nullable Path neededFolder) {}

  /**
   * Starts each in the folder {@code elsewhere}, since an agent is seldom started in the checkout,
   * and what fails there again in its agent's. The trials are in the order of the launches.
   */
  List<Trial> run(List<Launch> launches, Path elsewhere, Function<Launch, Path> agentFolder) {
    IdentityHashMap<Launch, Trial> trials = runIn(launches, any -> elsewhere);
    List<Launch> again = inNeedOfAFolder(launches, trials);
    // Such a launch would run whichever code its agent's folder has, and mostly the working tree's.
    List<Launch> pinned = again.stream().filter(launch -> launch.checkout().isPresent()).toList();
    for (Trial trial : runIn(pinned, launch -> launch.checkout().orElseThrow()).values()) {
      if (trial.probe() instanceof Probe.Answered) {
        String why =
            "the server starts only in its own checkout, and so elsewhere would not run that"
                + " commit; name its files by their full paths, as {repo} does in .mcpswap.toml";
        trials.put(trial.launch(), failed(trial.launch(), why));
      }
    }
    for (Trial trial : runIn(inNeedOfAFolder(again, trials), agentFolder).values()) {
      Launch launch = trial.launch();
      trials.put(
          launch, new Trial(launch, trial.endpoint(), trial.probe(), agentFolder.apply(launch)));
    }
    return launches.stream().map(launch -> requireNonNull(trials.get(launch))).toList();
  }

  private static Trial failed(Launch launch, String why) {
    return new Trial(launch, null, new Probe.Failed(NoAnswer.Cause.OTHER, why, List.of()), null);
  }

  private static List<Launch> inNeedOfAFolder(List<Launch> launches, Map<Launch, Trial> trials) {
    return launches.stream()
        .filter(each -> mayNeedItsFolder(requireNonNull(trials.get(each))))
        .toList();
  }

  private static boolean mayNeedItsFolder(Trial trial) {
    return trial.endpoint() instanceof Endpoint.Command
        && trial.probe() instanceof Probe.Failed failed
        && (failed.cause() == NoAnswer.Cause.EXITED || failed.cause() == NoAnswer.Cause.REFUSED)
        && trial.launch().asTrial().workingFolder().isEmpty();
  }

  private IdentityHashMap<Launch, Trial> runIn(
      List<Launch> launches, Function<Launch, Path> folder) {
    IdentityHashMap<Launch, Trial> trials = new IdentityHashMap<>();
    Map<Endpoint, List<Launch>> groups = new LinkedHashMap<>();
    for (Launch launch : launches) {
      try {
        Endpoint endpoint = launch.asTrial().endpoint(folder.apply(launch), prober.secrets());
        groups.computeIfAbsent(endpoint, any -> new ArrayList<>()).add(launch);
      } catch (Problem problem) {
        trials.put(launch, failed(launch, problem.getMessage()));
      }
    }
    // Those with the most variables go first; see failedAlready.
    List<Map.Entry<Endpoint, List<Launch>>> ordered = new ArrayList<>(groups.entrySet());
    ordered.sort(Comparator.comparingInt(group -> -variables(group.getKey()).size()));
    for (Map.Entry<Endpoint, List<Launch>> group : ordered) {
      List<Launch> sharing = group.getValue();
      // What one agent adds of its own is not reason enough for a launch apart from the others.
      Endpoint endpoint =
          sharing.size() == 1
              ? sharing.get(0).asTrial().withSupplied(group.getKey())
              : group.getKey();
      boolean bothOpenings = sharing.stream().anyMatch(AnswerChecks::dependsOnDiscovery);
      Supplier<Probe> start = () -> prober.probe(endpoint, bothOpenings);
      Probe probe =
          failedAlready(group.getKey(), trials.values())
              .orElseGet(
                  () -> progress.during("waiting for " + sharing.get(0).slot().server(), start));
      sharing.forEach(launch -> trials.put(launch, new Trial(launch, endpoint, probe, null)));
    }
    return trials;
  }

  /** A command that failed is not waited for again with only some of the same variables. */
  private static Optional<Probe> failedAlready(Endpoint endpoint, Collection<Trial> trials) {
    return trials.stream()
        .filter(
            trial ->
                trial.probe() instanceof Probe.Failed
                    && trial.endpoint() != null
                    && hasAllOf(trial.endpoint(), endpoint))
        .map(Trial::probe)
        .findFirst();
  }

  private static boolean hasAllOf(Endpoint earlier, Endpoint next) {
    UnaryOperator<Endpoint.Command> bare =
        command -> new Endpoint.Command(command.words(), command.host().withEnv(Map.of()));
    return earlier.withProcess(bare).equals(next.withProcess(bare))
        && variables(earlier).entrySet().containsAll(variables(next).entrySet());
  }

  private static Map<String, String> variables(Endpoint endpoint) {
    return endpoint.process().map(command -> command.host().env()).orElse(Map.of());
  }
}

package dev.mcpswap.launch.health;

import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts a server as each agent would, once for each distinct launch. */
public final class Preflight implements AutoCloseable {
  private final Prober prober;
  private final Progress progress;
  private final ScratchFolder elsewhere;

  /**
   * One launch, and how it went.
   *
   * @param keys those of the caller's that share the launch
   */
  public record Trial<K>(List<K> keys, @Nullable Endpoint endpoint, Probe probe) {}

  public Preflight(Services services, @Nullable Duration timeout) {
    this.prober = services.prober(timeout);
    this.progress = services.progress();
    this.elsewhere = ScratchFolder.create(services.host());
  }

  /** Probes from a folder that is not the checkout: an agent's seldom is. */
  public <K> List<Trial<K>> run(
      List<K> keys, Function<K, LaunchResolver> launches, Offering... wanted) {
    return runIn(elsewhere.path(), keys, launches, wanted);
  }

  /** Whether a launch that went like this may work in another folder. */
  public static boolean mayNeedItsFolder(LaunchResolver launch, @Nullable Probe probe) {
    return probe instanceof Probe.Failed failed
        && (failed.cause() == NoAnswer.Cause.EXITED || failed.cause() == NoAnswer.Cause.REFUSED)
        && launch.workingFolder().isEmpty();
  }

  /** Probes as agents would that were started in {@code folder}. */
  public <K> List<Trial<K>> runIn(
      Path folder, List<K> keys, Function<K, LaunchResolver> launches, Offering... wanted) {
    List<Trial<K>> trials = new ArrayList<>();
    Map<Endpoint, List<K>> groups = new LinkedHashMap<>();
    for (K key : keys) {
      try {
        groups
            .computeIfAbsent(
                launches.apply(key).endpoint(folder, prober.secrets()), any -> new ArrayList<>())
            .add(key);
      } catch (Problem problem) {
        trials.add(
            new Trial<>(
                List.of(key),
                null,
                new Probe.Failed(NoAnswer.Cause.OTHER, problem.getMessage(), List.of())));
      }
    }
    // Those with the most variables go first; see failedAlready.
    List<Map.Entry<Endpoint, List<K>>> ordered = new ArrayList<>(groups.entrySet());
    ordered.sort(
        Comparator.comparingInt(
            group ->
                group.getKey() instanceof Endpoint.Command command
                    ? -command.host().env().size()
                    : 0));
    for (Map.Entry<Endpoint, List<K>> group : ordered) {
      List<K> sharing = group.getValue();
      // What one agent adds of its own is not reason enough for a launch apart from the others.
      Endpoint endpoint =
          sharing.size() == 1
              ? launches.apply(sharing.get(0)).withSupplied(group.getKey())
              : group.getKey();
      Probe probe =
          failedAlready(group.getKey(), trials)
              .orElseGet(
                  () ->
                      progress.during(
                          "waiting for the server", () -> prober.probe(endpoint, wanted)));
      trials.add(new Trial<>(sharing, endpoint, probe));
    }
    return trials;
  }

  @Override
  public void close() {
    elsewhere.close();
  }

  /** A command that failed is not waited for again with only some of the same variables. */
  private static <K> Optional<Probe> failedAlready(Endpoint endpoint, List<Trial<K>> trials) {
    return trials.stream()
        .filter(
            trial ->
                trial.probe() instanceof Probe.Failed
                    && trial.endpoint() instanceof Endpoint.Command earlier
                    && endpoint instanceof Endpoint.Command next
                    && earlier.words().equals(next.words())
                    && earlier.host().cwd().equals(next.host().cwd())
                    && earlier.host().env().entrySet().containsAll(next.host().env().entrySet()))
        .map(Trial::probe)
        .findFirst();
  }
}

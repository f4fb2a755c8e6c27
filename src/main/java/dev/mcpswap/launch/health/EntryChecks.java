package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.layers.Note;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Shell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Doctor's checks of the entries for one server. */
public record EntryChecks(State state, Instant now) {
  /** Checks {@code status}, which is one of {@code all}. */
  public List<Finding> of(EntryStatus status, List<EntryStatus> all) {
    List<Finding> checks = new ArrayList<>();
    Fix.Command revert = state.revertCommand(status.file(), status.slot());
    SwapChecks.of(status, state, revert, now).ifPresent(checks::add);
    if (!status.entry().isPresent()) {
      status
          .effective()
          .notes()
          .forEach(
              note -> checks.add(Finding.ok("other-project", status.agent().name(), note.text())));
      return checks;
    }
    if (status.isBroken()) {
      checks.add(
          Finding.fail(
              "preflight",
              status.agent().name(),
              status.slot().server()
                  + " failed the preflight of the last use-local; fix the server first",
              status.swapAgain(status.slot().scope())));
    }
    String cli = status.agent().name();
    String server = status.slot().server();
    for (EffectiveEntry.Obstacle obstacle : status.effective().obstacles()) {
      // That a user entry yields to the project's is the point of having both, unless it is the
      // only one swapped.
      boolean yields = obstacle.kind() == EffectiveEntry.Kind.OTHER_SCOPE;
      boolean intended =
          (yields && status.origin().isEmpty())
              || (obstacle.kind().checkId.equals("shadowed") && runsSwapInstead(status, all));
      if (!intended && obstacle.kind() != EffectiveEntry.Kind.UNLOADED) {
        boolean broken =
            status.swapStatus() == SwapStatus.ACTIVE
                || obstacle.kind() == EffectiveEntry.Kind.INVALID;
        checks.add(
            new Finding(
                obstacle.kind().checkId,
                broken ? Finding.Level.FAIL : Finding.Level.WARN,
                cli,
                server + ": " + obstacle.message(),
                yields
                    ? status.swapAgain(Scope.PROJECT)
                    : requireNonNullElse(obstacle.fix(), revert)));
      }
    }
    status.effective().notes().stream()
        .filter(note -> note.kind() == Note.Kind.UNKNOWN)
        .forEach(note -> checks.add(Finding.unknown("layers", cli, note.text())));
    new LaunchChecks(status, revert).firstFault().ifPresent(checks::add);
    if (checks.isEmpty() && status.runs()) {
      checks.add(
          Finding.ok("entry", cli, server + " is in effect (" + status.provenance().label() + ")"));
    }
    return checks;
  }

  private static boolean runsSwapInstead(EntryStatus status, List<EntryStatus> all) {
    return all.stream()
        .filter(other -> other.runs() && other.origin().isPresent())
        .anyMatch(
            other ->
                other.agent().name().equals(status.agent().name())
                    && other.layers().folder().equals(status.layers().folder())
                    && other.slot().server().equals(status.slot().server()));
  }

  /**
   * Whether the agents that run a server under one name, or this project under any, agree on it.
   */
  public Optional<Finding> agreement(List<EntryStatus> entries) {
    Map<String, List<String>> byLaunch = new LinkedHashMap<>();
    for (EntryStatus entry : entries) {
      if (entry.runs()) {
        String launch = entry.description();
        byLaunch.computeIfAbsent(launch, any -> new ArrayList<>()).add(entry.agent().name());
      }
    }
    List<String> camps = new ArrayList<>();
    byLaunch.forEach((launch, clis) -> camps.add(String.join(", ", clis) + ": " + launch));
    // A plugin's copy cannot be swapped, only switched off.
    Fix fix =
        entries.stream()
            .filter(
                entry ->
                    entry.runs()
                        && entry.source() instanceof LayerSource.InPlugin
                        && entries.stream()
                            .anyMatch(
                                other ->
                                    other.origin().isPresent()
                                        && other.agent().name().equals(entry.agent().name())))
            .findFirst()
            .map(entry -> entry.source().edit())
            .orElse(Fix.advice("swap or revert the ones that differ"));
    return Optional.of(
            Finding.warn(
                "disagreement",
                null,
                "the CLIs disagree on what the server runs. " + String.join("; ", camps),
                fix))
        .filter(any -> camps.size() > 1);
  }

  /** Entries that run this project under a name other than the one expected. */
  public Optional<Finding> otherNames(ConfigLayers layers, ServerSelector subject) {
    List<String> names = subject.registeredNames(layers, layers.agent().scopes(null), state);
    List<String> others =
        names.stream().filter(name -> !name.equals(subject.fallbackName())).toList();
    if (others.isEmpty()) {
      return Optional.empty();
    }
    String cli = layers.agent().name();
    String message = "this repository is registered as " + String.join(", ", names);
    // A lone entry is found under any name, so there is nothing to put right.
    return Optional.of(
        subject.named() == null && names.size() == 1
            ? Finding.ok("other-name", cli, message)
            : Finding.warn(
                "other-name",
                cli,
                message + (names.size() == 1 ? ", not as " + subject.fallbackName() : ""),
                Fix.advice("add --server " + Shell.quote(others.get(0)) + " to your commands")));
  }
}

package dev.mcpswap.command.doctor;

import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Shell;
import dev.mcpswap.launch.health.EntryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The checks of entries that only doctor makes: how old a swap is, and how the agents' entries
 * compare.
 */
record SwapChecks(State state, Instant now) {
  /** An active swap is worth a warning after a day. */
  Optional<Finding> age(EntryStatus status) {
    Swap swap = status.swap();
    if (swap == null
        || status.origin().isEmpty()
        || state.hasComeBack(status.file(), status.slot().path(), status.entry())) {
      return Optional.empty();
    }
    Duration age = Duration.between(swap.since(), now);
    return Optional.of(
        new Finding(
            "outstanding",
            age.toDays() < 1 ? Finding.Level.OK : Finding.Level.WARN,
            status.agent().name(),
            "the server was swapped "
                + ago(age)
                + ", and still is ("
                + status.provenance().label()
                + ")",
            state.revertCommand(status.file(), status.slot())));
  }

  private static String ago(Duration age) {
    long count =
        age.toDays() > 0 ? age.toDays() : age.toHours() > 0 ? age.toHours() : age.toMinutes();
    String unit = age.toDays() > 0 ? " day" : age.toHours() > 0 ? " hour" : " minute";
    return count < 1 ? "less than a minute ago" : count + unit + (count == 1 ? " ago" : "s ago");
  }

  /**
   * Whether the agents that run a server under one name, or this project under any, agree on it.
   */
  Optional<Finding> agreement(List<EntryStatus> entries) {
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
  Optional<Finding> otherNames(ConfigLayers layers, ServerSelector subject) {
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

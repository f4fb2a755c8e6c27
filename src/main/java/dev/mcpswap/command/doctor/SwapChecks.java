package dev.mcpswap.command.doctor;

import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.core.Deadline;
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
import java.util.StringJoiner;

/**
 * The checks of entries that only doctor makes: how old a swap is, and how the agents' entries
 * compare.
 */
record SwapChecks(State state, Instant now) {
  /** An active swap is worth a warning after a day. */
  Optional<Finding> age(EntryStatus status) {
    Swap swap = status.swap();
    if (swap == null || status.origin().isEmpty() || status.hasComeBack(state)) {
      return Optional.empty();
    }
    Duration age = Duration.between(swap.since(), now);
    Finding.Level level = age.toDays() < 1 ? Finding.Level.OK : Finding.Level.WARN;
    String message =
        "the server was swapped "
            + Deadline.ago(age)
            + ", and still is ("
            + status.provenance().label()
            + ")";
    Fix revert = state.revertCommand(status.file(), status.slot());
    return Optional.of(new Finding("outstanding", level, status.agent().name(), message, revert));
  }

  /**
   * Whether the agents that run a server under one name, or this project under any, agree on it.
   */
  Optional<Finding> agreement(List<EntryStatus> entries) {
    Map<String, List<String>> byLaunch = new LinkedHashMap<>();
    for (EntryStatus entry : entries) {
      if (entry.mayBeTried()) {
        String launch = entry.description();
        byLaunch.computeIfAbsent(launch, any -> new ArrayList<>()).add(entry.agent().name());
      }
    }
    if (byLaunch.size() < 2) {
      return Optional.empty();
    }
    StringJoiner message =
        new StringJoiner("; ", "the agents disagree on what the server runs. ", "");
    byLaunch.forEach((launch, clis) -> message.add(String.join(", ", clis) + ": " + launch));
    return Optional.of(Finding.warn("disagreement", null, message.toString(), toAgree(entries)));
  }

  /** A plugin's copy cannot be swapped, only switched off. */
  private static Fix toAgree(List<EntryStatus> entries) {
    List<String> swapped =
        entries.stream()
            .filter(entry -> entry.origin().isPresent())
            .map(entry -> entry.agent().name())
            .toList();
    for (EntryStatus entry : entries) {
      boolean ofPlugin = entry.source() instanceof LayerSource.InPlugin;
      if (entry.mayBeTried() && ofPlugin && swapped.contains(entry.agent().name())) {
        return entry.source().edit();
      }
    }
    return Fix.advice("swap or revert the ones that differ");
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
    if (subject.named() == null && names.size() == 1) {
      return Optional.of(Finding.ok("other-name", cli, message));
    }
    String expected = names.size() == 1 ? ", not as " + subject.fallbackName() : "";
    Fix fix = Fix.advice("add --server " + Shell.quote(others.get(0)) + " to your commands");
    return Optional.of(Finding.warn("other-name", cli, message + expected, fix));
  }
}

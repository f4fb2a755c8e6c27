package dev.mcpswap.inspect;

import dev.mcpswap.model.Secrets;
import dev.mcpswap.model.Shell;
import dev.mcpswap.plan.SwapStatus;
import dev.mcpswap.store.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Doctor's checks of the entries for one server. */
public record EntryChecks(Secrets secrets, Instant now) {
  public List<Check> of(EntryStatus status) {
    List<Check> checks = new ArrayList<>();
    SwapChecks.of(status, now).ifPresent(checks::add);
    if (!status.entry().isPresent()) {
      return checks;
    }
    String cli = status.agent().name();
    String server = status.slot().server();
    for (Effective.Obstacle obstacle : status.effective().obstacles()) {
      // That an unswapped user entry yields to the project's is the point of having both.
      boolean intended = status.swap() == null && obstacle.kind() == Effective.Kind.OTHER_SCOPE;
      if (!intended && obstacle.kind() != Effective.Kind.UNLOADED) {
        boolean broken =
            status.swapStatus() == SwapStatus.ACTIVE || obstacle.kind() == Effective.Kind.INVALID;
        checks.add(
            new Check(
                obstacle.kind().checkId,
                broken ? Check.Level.FAIL : Check.Level.WARN,
                cli,
                server + ": " + obstacle.message(),
                obstacle.fix()));
      }
    }
    status.effective().notes().stream()
        .filter(note -> note.startsWith(Effective.NOT_KNOWN))
        .forEach(note -> checks.add(Check.unknown("layers", cli, note)));
    new LaunchChecks(status, secrets).firstFault().ifPresent(checks::add);
    if (checks.isEmpty() && status.runs()) {
      checks.add(
          Check.ok("entry", cli, server + " is in effect (" + status.provenance().label() + ")"));
    }
    return checks;
  }

  /** Whether the CLIs that run a server under one name, or this project under any, agree on it. */
  public Optional<Check> agreement(List<EntryStatus> entries) {
    Map<String, List<String>> byLaunch = new LinkedHashMap<>();
    for (EntryStatus entry : entries) {
      if (entry.runs()) {
        String launch = entry.launch(secrets);
        byLaunch.computeIfAbsent(launch, any -> new ArrayList<>()).add(entry.agent().name());
      }
    }
    List<String> camps = new ArrayList<>();
    byLaunch.forEach((launch, clis) -> camps.add(String.join(", ", clis) + ": " + launch));
    return Optional.of(
            Check.warn(
                "disagreement",
                null,
                "the CLIs disagree on what the server runs. " + String.join("; ", camps),
                "mcpswap status"))
        .filter(any -> camps.size() > 1);
  }

  /** Entries that run this project under a name other than the one expected. */
  public Optional<Check> otherNames(Viewpoint view, Subject subject, State state) {
    List<String> names = subject.registeredNames(view, view.agent().scopes(null), state);
    List<String> others =
        names.stream().filter(name -> !name.equals(subject.fallbackName())).toList();
    if (others.isEmpty()) {
      return Optional.empty();
    }
    String cli = view.agent().name();
    String message = "this repository is registered as " + String.join(", ", names);
    // A lone entry is found under any name, so there is nothing to put right.
    return Optional.of(
        subject.named() == null && names.size() == 1
            ? Check.ok("other-name", cli, message)
            : Check.warn(
                "other-name",
                cli,
                message + (names.size() == 1 ? ", not as " + subject.fallbackName() : ""),
                "mcpswap status --cli " + cli + " --server " + Shell.quote(others.get(0))));
  }
}

package dev.mcpswap.inspect;

import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Secrets;
import dev.mcpswap.model.Shell;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.plan.SwapStatus;
import dev.mcpswap.source.Invocation;
import dev.mcpswap.source.SourceTree;
import dev.mcpswap.store.State;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Doctor's checks of the entries for one server. */
public record EntryChecks(Secrets secrets, Instant now) {
  public List<Check> of(EntryStatus status) {
    List<Check> checks = new ArrayList<>();
    swap(status).ifPresent(checks::add);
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
    try {
      checkout(status).or(() -> command(status)).or(() -> build(status)).ifPresent(checks::add);
    } catch (Problem unexpandable) {
      checks.add(
          Check.fail(
              "command",
              cli,
              server + ": " + unexpandable.getMessage(),
              "correct " + status.source()));
    }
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
        String launch =
            entry
                .url()
                .map(secrets::maskText)
                .orElseGet(() -> Shell.join(secrets.maskWords(entry.words())));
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

  private Optional<Check> swap(EntryStatus status) {
    Swap swap = status.swap();
    if (swap == null) {
      return Optional.empty();
    }
    String cli = status.agent().name();
    String server = status.slot().server();
    String revert = "mcpswap revert " + target(status);
    String age = ago(Duration.between(swap.since(), now));
    return Optional.of(
        switch (status.swapStatus()) {
          case CONFLICT ->
              Check.fail(
                  "conflict",
                  cli,
                  server
                      + " was changed after it was swapped "
                      + age
                      + "; --force puts the original back, --forget keeps the change",
                  revert + " --force");
          case NOT_APPLIED ->
              Check.warn(
                  "not-applied",
                  cli,
                  server
                      + " was swapped "
                      + age
                      + ", but the swap is not applied; an agent may have overwritten it",
                  revert);
          case ACTIVE, NONE ->
              Check.warn(
                  "outstanding",
                  cli,
                  server
                      + " was swapped "
                      + age
                      + ", and still is ("
                      + status.provenance().label()
                      + ")",
                  "mcpswap revert --server " + Shell.quote(server));
        });
  }

  private Optional<Check> checkout(EntryStatus status) {
    List<String> words = new AgentLaunch(status.view(), status.entry()).words();
    Invocation invocation = Invocation.parse(words);
    Stream<String> recorded =
        status.origin().stream()
            .flatMap(
                origin ->
                    origin.pullRequest() == null
                        ? Stream.of(origin.repo())
                        : origin.cachedCheckout().stream())
            .map(Path::toString)
            .filter(
                folder ->
                    status.origin().orElseThrow().artifact() != null
                        || words.stream().anyMatch(word -> word.contains(folder)));
    Stream<String> named =
        invocation.paths().stream()
            .filter(
                path -> invocation.kind() != Invocation.Kind.UNKNOWN && !path.equals(words.get(0)));
    return Stream.concat(recorded, named)
        // Java takes a wildcard on the class path, and node a script without its ending.
        .filter(
            path ->
                !path.endsWith("*")
                    && Stream.of("", ".js")
                        .noneMatch(ending -> new java.io.File(path + ending).exists()))
        .findFirst()
        .map(
            gone ->
                Check.fail(
                    "checkout",
                    status.agent().name(),
                    status.slot().server()
                        + " runs from "
                        + secrets.maskText(gone)
                        + ", which is gone",
                    repair(status)));
  }

  private Optional<Check> command(EntryStatus status) {
    return new AgentLaunch(status.view(), status.effective().entry())
        .missingProgram()
        .map(
            program ->
                new Check(
                    "command",
                    status.runs() ? Check.Level.FAIL : Check.Level.WARN,
                    status.agent().name(),
                    status.slot().server()
                        + ": the command "
                        + secrets.maskText(program)
                        + " was not found",
                    program.contains("/")
                        ? repair(status)
                        : "install " + program + ", or add its folder to PATH"));
  }

  private Optional<Check> build(EntryStatus status) {
    return status
        .origin()
        .flatMap(
            origin ->
                Optional.ofNullable(origin.artifact())
                    .flatMap(artifact -> SourceTree.newerThan(artifact, origin.repo()))
                    .map(
                        newer ->
                            Check.warn(
                                "stale-build",
                                status.agent().name(),
                                "the build of "
                                    + status.slot().server()
                                    + " is older than "
                                    + newer,
                                "mcpswap use-local --repo " + Shell.quote(origin.repo()))));
  }

  private static String ago(Duration age) {
    long count =
        age.toDays() > 0 ? age.toDays() : age.toHours() > 0 ? age.toHours() : age.toMinutes();
    String unit = age.toDays() > 0 ? " day" : age.toHours() > 0 ? " hour" : " minute";
    return count < 1 ? "less than a minute ago" : count + unit + (count == 1 ? " ago" : "s ago");
  }

  private static String repair(EntryStatus status) {
    return status.origin().isPresent()
        ? "mcpswap revert " + target(status)
        : "${EDITOR:-vi} " + Shell.quote(status.source());
  }

  private static String target(EntryStatus status) {
    return "--cli " + status.agent().name() + " --server " + Shell.quote(status.slot().server());
  }
}

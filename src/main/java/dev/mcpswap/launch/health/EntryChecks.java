package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNullElseGet;

import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.start.LaunchResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What can be told of an entry from its config, its record and the files that it names. */
record EntryChecks(EntryStatus status, State state) {
  /** Checks the entry, which is one of {@code all}. */
  List<Finding> among(List<EntryStatus> all) {
    List<Finding> findings = new ArrayList<>(swap().stream().toList());
    if (status.isBroken()) {
      findings.add(
          Finding.fail(
              "preflight",
              cli(),
              "it failed the preflight of the last use-local; fix the server and swap again, or"
                  + " revert",
              status.swapAgain(status.slot().scope())));
    }
    status.effective().obstacles().forEach(obstacle -> findings.add(judge(obstacle, all)));
    status.effective().notes().forEach(note -> findings.add(note.in(cli())));
    if (status.entry().isPresent()) {
      try {
        // Only the first, since a checkout that is gone explains a missing command too.
        checkout().or(this::command).ifPresent(findings::add);
      } catch (Problem unexpandable) {
        findings.add(Finding.fail("command", cli(), unexpandable.getMessage(), repair()));
      }
    }
    return findings;
  }

  private Optional<Finding> swap() {
    return switch (status.swapStatus()) {
      case CONFLICT ->
          Optional.of(
              Finding.fail(
                  "conflict",
                  cli(),
                  "changed since the swap; " + state.conflictAdvice(status.file(), status.slot()),
                  revert().with("--force")));
      case NOT_APPLIED ->
          Optional.of(
              Finding.warn(
                  "not-applied",
                  cli(),
                  "the swap is not applied: an agent may have saved an older copy; swap again, or"
                      + " revert to drop the record",
                  revert()));
      case ACTIVE ->
          state.hasComeBack(status.file(), status.slot().path(), status.entry())
              ? Optional.of(
                  Finding.warn(
                      "outstanding",
                      cli(),
                      "this swap was reverted, and has been saved back since, probably by an agent"
                          + " that was still running; close that, and run `"
                          + revert()
                          + "`",
                      revert()))
              : Optional.empty();
      case NONE -> Optional.empty();
    };
  }

  private Finding judge(EffectiveEntry.Obstacle obstacle, List<EntryStatus> all) {
    String id = obstacle.kind().checkId;
    // That a user entry yields to the project's is the point of having both, unless it is the only
    // one swapped.
    boolean yields = obstacle.kind() == EffectiveEntry.Kind.OTHER_SCOPE;
    if ((yields && status.origin().isEmpty())
        || (id.equals("shadowed") && all.stream().anyMatch(this::isSwapInItsPlace))) {
      return Finding.ok(id, cli(), obstacle.message());
    }
    boolean broken =
        status.swapStatus() == SwapStatus.ACTIVE || obstacle.kind() == EffectiveEntry.Kind.INVALID;
    return new Finding(
        id,
        broken ? Finding.Level.FAIL : Finding.Level.WARN,
        cli(),
        obstacle.message(),
        yields
            ? status.swapAgain(Scope.PROJECT)
            : requireNonNullElseGet(obstacle.fix(), this::revert));
  }

  private boolean isSwapInItsPlace(EntryStatus other) {
    return other.runs()
        && other.origin().isPresent()
        && other.agent().name().equals(cli())
        && other.layers().folder().equals(status.layers().folder())
        && other.slot().server().equals(status.slot().server());
  }

  private Optional<Finding> checkout() {
    List<String> words = new LaunchResolver(status.layers(), status.entry()).words();
    ServerCommand command = ServerCommand.parse(words);
    List<String> needed = new ArrayList<>();
    status.origin().flatMap(origin -> checkoutInUse(origin, words)).ifPresent(needed::add);
    if (command.kind() != ServerCommand.Kind.UNKNOWN) {
      command.paths().stream()
          .filter(path -> !path.equals(command.words().get(0)))
          .forEach(needed::add);
    }
    return needed.stream()
        .filter(this::isGone)
        .findFirst()
        .map(
            gone ->
                Finding.fail(
                    "checkout",
                    cli(),
                    "it runs from " + Redactor.maskText(gone) + ", which is gone",
                    repair()));
  }

  /** A swap made with {@code --command} need not have to do with the folder that it was made in. */
  private static Optional<String> checkoutInUse(Origin origin, List<String> words) {
    return (origin.revision() == null ? Optional.of(origin.repo()) : origin.cachedCheckout())
        .map(Path::toString)
        .filter(
            folder ->
                origin.artifact() != null
                    || words.stream().anyMatch(word -> word.contains(folder)));
  }

  /** Java takes a wildcard on the class path, and node a script without its ending. */
  private boolean isGone(String path) {
    Host host = status.layers().host();
    return !path.endsWith("*")
        && !Files.exists(host.resolve(path))
        && !Files.exists(host.resolve(path + ".js"));
  }

  private Optional<Finding> command() {
    return status
        .launch()
        .asAgent()
        .missingProgram()
        .map(Redactor::maskText)
        .map(
            program ->
                new Finding(
                    "command",
                    status.runs() ? Finding.Level.FAIL : Finding.Level.WARN,
                    cli(),
                    "the command " + program + " was not found",
                    PathText.of(program).contains("/")
                        ? repair()
                        : Fix.advice("install " + program + ", or put it on PATH")));
  }

  private Fix repair() {
    return status.origin().isPresent() ? revert() : status.source().edit();
  }

  private Fix.Command revert() {
    return state.revertCommand(status.file(), status.slot());
  }

  private String cli() {
    return status.agent().name();
  }
}

package dev.mcpswap.launch.health;

import static dev.mcpswap.core.Finding.Level.FAIL;
import static dev.mcpswap.core.Finding.Level.WARN;

import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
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
record EntryChecks(EntryStatus status, State state, Findings findings) {
  /** Checks the entry, which is one of {@code all}. */
  void run(List<EntryStatus> all) {
    swap();
    status.effective().obstacles().forEach(obstacle -> judge(obstacle, all));
    status
        .effective()
        .notes()
        .forEach(note -> findings.add(note.id(), note.level(), note.message(), null));
    try {
      if (status.entry().isPresent()) {
        launch();
      }
    } catch (Problem unexpandable) {
      findings.add("command", FAIL, unexpandable.getMessage(), repair());
    }
  }

  private void swap() {
    if (status.swapStatus() == SwapStatus.CONFLICT) {
      String advice = state.conflictAdvice(status.file(), status.slot());
      findings.add("conflict", FAIL, "changed since the swap; " + advice, revert().with("--force"));
    } else if (status.swapStatus() == SwapStatus.NOT_APPLIED) {
      String message = "the swap is not applied: an agent may have saved an older copy; ";
      findings.add(
          "not-applied", WARN, message + "swap again, or revert to drop the record", revert());
    } else if (status.hasComeBack(state)) {
      String message =
          "this swap was reverted, and has been saved back since, probably by an agent that was"
              + " still running; close that, and run `"
              + revert()
              + "`";
      findings.add("outstanding", WARN, message, revert());
    }
    if (status.isBroken()) {
      String message =
          "it failed the preflight of the last use-local; fix the server and swap again, or revert";
      findings.add("preflight", FAIL, message, status.swapAgain());
    }
  }

  private void judge(EffectiveEntry.Obstacle obstacle, List<EntryStatus> all) {
    String id = obstacle.kind().checkId;
    // That a user entry yields to the project's is the point of having both, unless it is the only
    // one swapped.
    boolean yields = obstacle.kind() == EffectiveEntry.Kind.OTHER_SCOPE;
    if ((yields && status.origin().isEmpty())
        || (id.equals("shadowed") && all.stream().anyMatch(this::isSwapInItsPlace))) {
      findings.ok(id, obstacle.message());
      return;
    }
    boolean broken = status.origin().isPresent() || obstacle.kind() == EffectiveEntry.Kind.INVALID;
    Fix fix = yields ? status.swapAgain(Scope.PROJECT) : obstacle.fix();
    findings.add(id, broken ? FAIL : WARN, obstacle.message(), fix == null ? revert() : fix);
  }

  private boolean isSwapInItsPlace(EntryStatus other) {
    return other.runs()
        && other.origin().isPresent()
        && other.agent().name().equals(status.agent().name())
        && other.layers().folder().equals(status.layers().folder())
        && other.slot().server().equals(status.slot().server());
  }

  /** Reports only the first fault, since a checkout that is gone explains a missing command too. */
  private void launch() {
    for (String path : neededPaths()) {
      if (isGone(path)) {
        String message = "it runs from " + Redactor.maskText(path) + ", which is gone";
        findings.add("checkout", FAIL, message, repair());
        return;
      }
    }
    String program =
        status.launch().asAgent().missingProgram().map(Redactor::maskText).orElse(null);
    if (program != null) {
      Fix install = Fix.advice("install " + program + ", or put it on PATH");
      Fix fix = PathText.of(program).contains("/") ? repair() : install;
      findings.add(
          "command", status.runs() ? FAIL : WARN, "the command " + program + " was not found", fix);
    }
  }

  private List<String> neededPaths() {
    List<String> words = new LaunchResolver(status.layers(), status.entry()).words();
    ServerCommand command = ServerCommand.parse(words);
    List<String> needed = new ArrayList<>();
    status.origin().flatMap(origin -> checkoutInUse(origin, words)).ifPresent(needed::add);
    if (command.kind() != ServerCommand.Kind.UNKNOWN) {
      command.paths().stream()
          .filter(path -> !path.equals(command.words().get(0)))
          .forEach(needed::add);
    }
    return needed;
  }

  /** A swap made with {@code --command} need not have to do with the folder that it was made in. */
  private static Optional<String> checkoutInUse(Origin origin, List<String> words) {
    return (origin.revision() == null ? Optional.of(origin.repo()) : origin.cachedCheckout())
        .map(Path::toString)
        .filter(folder -> origin.artifact() != null || String.join(" ", words).contains(folder));
  }

  /** Java takes a wildcard on the class path, and node a script without its ending. */
  private boolean isGone(String path) {
    Host host = status.layers().host();
    return !path.endsWith("*")
        && !Files.exists(host.resolve(path))
        && !Files.exists(host.resolve(path + ".js"));
  }

  private Fix repair() {
    return status.origin().isPresent() ? revert() : status.source().edit();
  }

  private Fix.Command revert() {
    return state.revertCommand(status.file(), status.slot());
  }
}

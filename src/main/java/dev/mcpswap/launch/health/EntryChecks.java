package dev.mcpswap.launch.health;

import static dev.mcpswap.core.Finding.Level.FAIL;
import static dev.mcpswap.core.Finding.Level.WARN;

import dev.mcpswap.checkout.watch.LastFailure;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Scope;
import java.nio.file.Path;
import java.util.List;

/** What can be told of an entry from its config, its record and the files that it names. */
record EntryChecks(EntryStatus status, State state, Path stateFile, Findings findings) {
  /** Checks the entry, which is one of {@code all}. */
  void run(List<EntryStatus> all) {
    swap();
    status.effective().obstacles().forEach(obstacle -> judge(obstacle, all));
    status
        .effective()
        .notes()
        .forEach(note -> findings.add(note.id(), note.level(), note.message(), note.fix()));
    if (status.entry().isPresent()) {
      new LaunchChecks(status, revert(), findings).run();
    }
    if (status.isWatched()) {
      LastFailure.of(WatchPlan.of(status.origin().orElseThrow().watch()), stateFile)
          .ifPresent(this::watched);
    }
  }

  private void watched(LastFailure failure) {
    Fix fix =
        Fix.advice(
            "once that is corrected, an agent's next call or `mcpswap use-local` starts the server"
                + " and ends this");
    findings.add(
        Finding.fail("watch", status.agent().name(), failure.why().headline(), fix)
            .withDetails(failure.why().details()));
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
    boolean waits = obstacle.kind() == EffectiveEntry.Kind.UNTRUSTED;
    boolean broken =
        (status.origin().isPresent() && !waits) || obstacle.kind() == EffectiveEntry.Kind.INVALID;
    Fix fix = yields ? status.swapAgain(Scope.PROJECT) : obstacle.fix();
    findings.add(id, broken ? FAIL : WARN, obstacle.message(), fix == null ? revert() : fix);
  }

  private boolean isSwapInItsPlace(EntryStatus other) {
    return other.effective().runsOnceTrusted()
        && other.origin().isPresent()
        && other.agent().name().equals(status.agent().name())
        && other.layers().folder().equals(status.layers().folder())
        && other.slot().server().equals(status.slot().server());
  }

  private Fix.Command revert() {
    return state.revertCommand(status.file(), status.slot());
  }
}

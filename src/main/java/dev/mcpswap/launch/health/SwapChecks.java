package dev.mcpswap.launch.health;

import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Doctor's check of what has become of a recorded swap. */
final class SwapChecks {
  private SwapChecks() {}

  static Optional<Finding> of(EntryStatus status, State state, Fix.Command revert, Instant now) {
    Swap swap = status.swap();
    if (swap == null) {
      return Optional.empty();
    }
    String cli = status.agent().name();
    String server = status.slot().server();

    if (status.origin().isPresent()
        && state.hasComeBack(status.file(), status.slot().path(), status.entry())) {
      return Optional.of(
          Finding.warn(
              "outstanding",
              cli,
              server + " was reverted, and its swap has been saved back since",
              revert));
    }
    boolean isFresh = Duration.between(swap.since(), now).toDays() < 1;
    String age = ago(Duration.between(swap.since(), now));
    return Optional.of(
        switch (status.swapStatus()) {
          case CONFLICT ->
              Finding.fail(
                  "conflict",
                  cli,
                  server
                      + " was changed after it was swapped "
                      + age
                      + "; --force puts the original back, --forget keeps the change",
                  revert.with("--force"));
          case NOT_APPLIED ->
              Finding.warn(
                  "not-applied",
                  cli,
                  server
                      + " was swapped "
                      + age
                      + ", but the swap is not applied; an agent may have overwritten it",
                  revert);
          case ACTIVE, NONE ->
              new Finding(
                  "outstanding",
                  isFresh ? Finding.Level.OK : Finding.Level.WARN,
                  cli,
                  server
                      + " was swapped "
                      + age
                      + ", and still is ("
                      + status.provenance().label()
                      + ")",
                  revert);
        });
  }

  private static String ago(Duration age) {
    long count =
        age.toDays() > 0 ? age.toDays() : age.toHours() > 0 ? age.toHours() : age.toMinutes();
    String unit = age.toDays() > 0 ? " day" : age.toHours() > 0 ? " hour" : " minute";
    return count < 1 ? "less than a minute ago" : count + unit + (count == 1 ? " ago" : "s ago");
  }
}

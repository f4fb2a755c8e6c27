package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.SourceScanner;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Deadline;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Looks at the sources while a relay's build runs, and cancels it once they have been edited. */
final class BuildWatch {
  private static final long LEAST_PATIENCE_MILLIS = 3000;
  private static final long PAUSE_MILLIS = 100;
  private static final long MAX_PAUSE_MILLIS = 2000;

  /**
   * A look at every file takes processor time from the build, so in a large checkout it is rarer.
   */
  private static final int FILES_PER_MILLI = 8;

  private final SourceScanner scanner;
  private final SourceSnapshot before;
  private final BuildOutputs products;
  private final Runnable also;

  /** Until then, a change that the build may be making itself does not count. */
  private final Deadline patience;

  private final Set<String> seen = new HashSet<>();
  private Deadline next;
  private SourceSnapshot lastEdits = SourceSnapshot.EMPTY;

  /**
   * Watches {@code run}, which follows so many {@code cancelled} ones. Each look runs {@code also}.
   */
  BuildWatch(BuildRun run, int cancelled, Runnable also) {
    this.scanner = run.scanner();
    this.before = run.before();
    this.products = run.last().products();
    this.also = also;
    long usual = Math.max(LEAST_PATIENCE_MILLIS, 3 * run.last().good().millis());
    this.patience = Deadline.after(Duration.ofMillis(usual << Math.min(cancelled / 2, 10)));
    this.next = afterPause(before.files().size());
  }

  /** The files that have differed at any look. */
  Set<String> seen() {
    return seen;
  }

  /** Throws {@link Superseded} if the build is to end. */
  void look() {
    also.run();
    if (!next.hasPassed()) {
      return;
    }

    SourceSnapshot now = scanner.scan();
    Set<String> edits = products.editsIn(before, now);
    seen.addAll(edits);
    // Nothing is ended while the files are being written, be it by git or by a formatter.
    boolean settled =
        !edits.isEmpty()
            && lastEdits.changedIn(now.only(edits)).isEmpty()
            && lastEdits.files().keySet().equals(edits);
    lastEdits = now.only(edits);
    next = afterPause(edits.isEmpty() || settled ? now.files().size() : 0);
    if (settled
        && (patience.hasPassed()
            || !edits.stream().allMatch(file -> products.isSuspect(file, before)))) {
      throw new Superseded(edits);
    }
  }

  private static Deadline afterPause(int files) {
    return Deadline.after(
        Duration.ofMillis(
            Math.max(PAUSE_MILLIS, Math.min(files / FILES_PER_MILLI, MAX_PAUSE_MILLIS))));
  }
}

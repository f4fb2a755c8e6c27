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
  private static final long PAUSE_MILLIS = 100;
  private static final long MAX_PAUSE_MILLIS = 1000;

  /** Looking takes at most this part of a core from the build. */
  private static final int PAUSE_PER_LOOK = 20;

  private final SourceScanner scanner;
  private final SourceSnapshot before;
  private final BuildOutputs products;
  private final Deadline patience;
  private final Set<String> seen = new HashSet<>();
  private Deadline next = Deadline.after(Duration.ofMillis(PAUSE_MILLIS));
  private SourceSnapshot lastEdits = SourceSnapshot.EMPTY;

  /**
   * For as long as {@code patience}, a change that the build may be making itself does not count.
   */
  BuildWatch(
      SourceScanner scanner, SourceSnapshot before, BuildOutputs products, Duration patience) {
    this.scanner = scanner;
    this.before = before;
    this.products = products;
    this.patience = Deadline.after(patience);
  }

  /** The files that have differed at any look. */
  Set<String> seen() {
    return seen;
  }

  /** Throws {@link Superseded} if the build is to end. */
  void look() {
    if (!next.hasPassed()) {
      return;
    }
    long began = System.nanoTime();
    SourceSnapshot now = scanner.scan();
    Set<String> edits = products.editsIn(before, now);
    seen.addAll(edits);
    // Nothing is ended while the files are being written, be it by git or by a formatter.
    boolean settled =
        !edits.isEmpty()
            && lastEdits.changedIn(now.only(edits)).isEmpty()
            && lastEdits.files().keySet().equals(edits);
    lastEdits = now.only(edits);
    long millis = PAUSE_PER_LOOK * (System.nanoTime() - began) / 1_000_000;
    next =
        Deadline.after(
            Duration.ofMillis(Math.max(PAUSE_MILLIS, Math.min(millis, MAX_PAUSE_MILLIS))));
    if (settled
        && (patience.hasPassed()
            || !edits.stream().allMatch(file -> products.isSuspect(file, before)))) {
      throw new Superseded(edits);
    }
  }
}

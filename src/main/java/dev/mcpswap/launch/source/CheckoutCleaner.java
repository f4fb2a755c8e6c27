package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.fetch.CheckoutNotes;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.process.FolderLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Holds the cached checkouts that a command uses, and trims the cache when it is closed. It deletes
 * none that anything runs, and none that holds what neither git nor the build made.
 */
public final class CheckoutCleaner implements AutoCloseable {
  private static final Duration MAX_AGE = Duration.ofDays(14);
  private static final long MAX_BYTES = 5_000_000_000L;

  private final Services services;
  private final FolderLocks locks;
  private final Set<Path> used = new HashSet<>();
  private Set<Path> swappedBefore = Set.of();
  private Consumer<CheckoutNotes> onRelease = CheckoutNotes::expireFromNow;
  private boolean trims;

  public CheckoutCleaner(Services services) {
    this.services = services;
    this.locks = new FolderLocks(services.host().cacheFolder().resolve("checkouts.lock"));
  }

  /** Notes the checkouts of swaps that this run may replace or revert. */
  public void mayRelease(State state) {
    swappedBefore = state.cachedCheckouts();
    trims = true;
  }

  /** The same for swaps that it may forget. Their entries have no record then, and still run. */
  public void mayForget(State state) {
    swappedBefore = state.cachedCheckouts();
    onRelease = CheckoutNotes::neverExpire;
  }

  /** Holds {@code checkout}, and runs {@code create} if it is not there yet. */
  void use(Path checkout, Runnable create) {
    if (used.add(checkout)) {
      locks.use(checkout);
    }
    trims = true;
    boolean isNew = !Files.isDirectory(checkout);
    if (isNew) {
      create.run();
    }
    CheckoutNotes notes = new CheckoutNotes(checkout);
    if (isNew || notes.expires()) {
      notes.expireFromNow();
    }
  }

  @Override
  public void close() {
    try (locks) {
      List<Path> cached = trims ? new CheckoutCache(services.host()).checkouts() : List.of();
      if (cached.isEmpty() && swappedBefore.isEmpty()) {
        return;
      }
      Predicate<Path> isSwapped = swappedNow();
      Predicate<Path> isFree =
          checkout -> CheckoutCache.isCheckout(checkout) && !isSwapped.test(checkout);
      swappedBefore.stream().filter(isFree).map(CheckoutNotes::new).forEach(onRelease);
      trim(cached.stream().filter(isFree).toList());
    }
  }

  /** What this command has used stays whatever its size, since the next may well want it too. */
  private void trim(List<Path> unswapped) {
    Map<CheckoutNotes, Instant> lastUses = new HashMap<>();
    for (Path checkout : unswapped) {
      CheckoutNotes notes = new CheckoutNotes(checkout);
      if (notes.expires()) {
        lastUses.put(notes, notes.lastUse());
      }
    }
    List<CheckoutNotes> newestFirst = new ArrayList<>(lastUses.keySet());
    newestFirst.sort(Comparator.comparing(notes -> lastUses.get(notes), Comparator.reverseOrder()));
    long bytes = 0;
    for (CheckoutNotes notes : newestFirst) {
      bytes += notes.bytes();
      boolean isDue = bytes > MAX_BYTES || notes.lastUse().isBefore(Instant.now().minus(MAX_AGE));
      if (isDue && !used.contains(notes.checkout())) {
        locks.ifUnused(notes.checkout(), () -> deleteUnlessNeeded(notes));
      }
    }
  }

  private void deleteUnlessNeeded(CheckoutNotes notes) {
    Path checkout = notes.checkout();
    // Another command may have swapped or deleted it since the look at it.
    if (!notes.expires() || swappedNow().test(checkout) || services.isNamedInAConfig(checkout)) {
      return;
    }
    String kept = "kept the cached checkout " + checkout;
    try {
      List<String> changes = changesIn(checkout).list();
      if (changes.isEmpty()) {
        delete(checkout);
        return;
      }
      services
          .progress()
          .warn(
              kept
                  + ", which has changes that its build did not make: "
                  + CheckoutChanges.inShort(changes));
    } catch (Problem unknown) {
      services.progress().warn(kept + ", which may have changes of yours: " + unknown.getMessage());
    }
    notes.neverExpire();
  }

  /** Moves it away first, so that a checkout which exists is complete. */
  private void delete(Path checkout) {
    try (ScratchFolder scratch = ScratchFolder.in(checkout.resolveSibling(""))) {
      Files.move(checkout, scratch.path().resolve("checkout"), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      services
          .progress()
          .warn(Problem.of("cannot delete the cached checkout " + checkout, e).getMessage());
    }
  }

  private CheckoutChanges changesIn(Path checkout) {
    return new CheckoutChanges(checkout, services.host(), services.secrets());
  }

  /** Reads the state once. Without it, any checkout may be a swap's. */
  private Predicate<Path> swappedNow() {
    try {
      return services.store().readState().cachedCheckouts()::contains;
    } catch (Problem unreadable) {
      return any -> true;
    }
  }
}

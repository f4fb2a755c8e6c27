package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gets a relay a build to start from, which no other relay's build changes while the server loads.
 */
public final class RelayBuilds {
  /** A launch whose files no build changes until {@code lock} is closed. */
  public record Held(BuiltServer launch, BuildLock lock) {}

  private final Builder builder;
  private int cancelledInARow;
  private volatile boolean busy;
  private volatile boolean abandoned;

  public RelayBuilds(Builder builder) {
    this.builder = builder;
  }

  /**
   * Builds, unless somebody has.
   *
   * @throws Superseded if an edit or {@link #abandon} has cancelled it
   */
  public Held present(BuildRecipe recipe) {
    try {
      if (recipe.steps().isEmpty()) {
        return new Held(build(recipe), BuildLock.none());
      }
      Optional<Held> held =
          builder.tryLock(BuildLock.Use.BUILD).flatMap(lock -> afterBuild(recipe, lock));
      while (held.isEmpty()) {
        // This waits for another's build, and not for the servers that start from it.
        held =
            holding(lock(BuildLock.Use.START), () -> builder.ifFresh(recipe))
                .or(() -> afterBuild(recipe, lock(BuildLock.Use.BUILD)));
      }
      return held.get();
    } finally {
      busy = false;
    }
  }

  /** The last build that went well, if it is whole and no other is running. */
  public Optional<Held> lastGood(BuildRecipe recipe) {
    return builder
        .tryLock(BuildLock.Use.START)
        .flatMap(lock -> holding(lock, () -> builder.lastGood(recipe)));
  }

  /** Whether {@link #present} runs a step or waits for another build, and does not merely look. */
  public boolean isBusy() {
    return busy;
  }

  /** Cancels the build that runs, and every later one. Any thread may call it. */
  public void abandon() {
    abandoned = true;
  }

  /** Empty if another build began in the moment between the two locks. */
  private Optional<Held> afterBuild(BuildRecipe recipe, BuildLock building) {
    BuiltServer launch;
    long version;
    try (building) {
      launch = build(recipe);
      version = builder.version(recipe);
    }
    return holding(
        lock(BuildLock.Use.START),
        () -> Optional.of(launch).filter(any -> builder.version(recipe) == version));
  }

  private BuiltServer build(BuildRecipe recipe) {
    int cancelled = cancelledInARow;
    cancelledInARow = 0;
    try {
      return builder.afterEdit(recipe, cancelled, this::whileBusy);
    } catch (Superseded again) {
      cancelledInARow = cancelled + 1;
      throw again;
    }
  }

  /** Lets go of {@code lock} unless there is a launch. */
  private static Optional<Held> holding(BuildLock lock, Supplier<Optional<BuiltServer>> launch) {
    Optional<Held> held = Optional.empty();
    try {
      held = launch.get().map(found -> new Held(found, lock));
      return held;
    } finally {
      if (held.isEmpty()) {
        lock.close();
      }
    }
  }

  private BuildLock lock(BuildLock.Use use) {
    return builder.lock(use, this::whileBusy);
  }

  private void whileBusy() {
    busy = true;
    if (abandoned) {
      throw new Superseded(Set.of());
    }
  }
}

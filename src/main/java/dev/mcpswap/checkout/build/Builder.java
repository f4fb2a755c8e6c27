package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.sources.Exclusions;
import dev.mcpswap.checkout.sources.LinkedFolders;
import dev.mcpswap.checkout.sources.SourceScanner;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a checkout has to be built, and builds it: one process at a time, and with a
 * record by which every command judges that build.
 */
public final class Builder {

  public static final String WAITING = "waiting for another build of ";

  /** What a build is wanted for. */
  public enum Occasion {
    /** It always runs, since the user may know of a change that no file shows. */
    SWAP,
    /** The first of a fetched commit. Nobody edits that yet, so all that changes is its product. */
    FIRST,
    /** {@code tools}, {@code call} or {@code diff}. It runs unless it is fresh. */
    QUESTION,
    /**
     * A relay's. It runs unless it is fresh, or has just failed for another relay. An edit cancels
     * it.
     */
    EDIT
  }

  private final Path project;
  private final Host host;
  private final Progress progress;
  private final Supplier<BuildSteps> newSteps;
  private @Nullable SourceScanner scanner;

  // One command may need several recipes. They share their steps, and so what those were given.
  private BuildSteps steps;
  private @Nullable SourceSnapshot given;
  private final Set<String> launched = new LinkedHashSet<>();

  private final Map<String, RecordFile> records = new HashMap<>();
  private SourceSnapshot built = SourceSnapshot.EMPTY;

  /**
   * Makes the one builder of a command, or of a relay.
   *
   * @param host has exactly the variables that the steps get
   * @param timeout null unless the user gave one
   */
  public Builder(
      Path project,
      Host host,
      @Nullable Duration timeout,
      KnownSecrets secrets,
      Progress progress) {
    this.project = project;
    this.host = host;
    this.progress = progress;
    this.newSteps = () -> new BuildSteps(host, timeout, secrets, progress);
    this.steps = newSteps.get();
  }

  /** The launch that {@link #build} would give, or the problem of a missing tool. Runs nothing. */
  public BuiltServer expected(BuildRecipe recipe) {
    recipe.steps().forEach(step -> BuildSteps.requireTool(step, host));
    return recipe.asItStands();
  }

  /** Builds for a command. */
  @SuppressWarnings("try") // The lock is only held.
  public BuiltServer build(BuildRecipe recipe, Occasion occasion) {
    if (occasion == Occasion.SWAP) {
      Exclusions.forgetServerFiles(project, host);
    }
    if (recipe.steps().isEmpty()) {
      return recipe.launch().apply(Optional.of(List.of()));
    }
    try (BuildLock unused = lock(BuildLock.Use.BUILD, () -> {})) {
      return buildIfDue(recipe, occasion, 0, () -> {});
    }
  }

  /**
   * Builds for a relay that holds the lock, unless somebody has.
   *
   * @param cancelled how many builds in a row were cancelled before this one
   * @param meanwhile runs again and again, and may throw {@link Superseded}
   */
  BuiltServer afterEdit(BuildRecipe recipe, int cancelled, Runnable meanwhile) {
    if (recipe.steps().isEmpty()) {
      scanner().include(LinkedFolders.of(project, root(), host));
      built = scan();
      return recipe.launch().apply(Optional.of(List.of()));
    }
    steps = newSteps.get();
    given = null;
    launched.clear();
    return buildIfDue(recipe, Occasion.EDIT, cancelled, meanwhile);
  }

  /** What {@link #afterEdit} would give without running anything. */
  Optional<BuiltServer> ifFresh(BuildRecipe recipe) {
    BuildRecord last = recordOf(recipe.id()).read();
    return reused(last, recipe, scanAs(last), Occasion.EDIT);
  }

  /** The last build that went well, if all that its launch runs still stands as it left it. */
  Optional<BuiltServer> lastGood(BuildRecipe recipe) {
    BuildRecord last = recordOf(recipe.id()).read();
    BuiltFiles made = last.good().made();
    return !recipe.compiles() || (made.areKnown() && made.standAsBuilt(root(), last.sources()))
        ? Optional.of(recipe.launch().apply(Optional.of(last.good().output())))
        : Optional.empty();
  }

  /** Changes whenever any process begins or ends a build. */
  long version(BuildRecipe recipe) {
    return recordOf(recipe.id()).version();
  }

  /** The sources now; the very same object as the last time if nothing has changed. */
  public SourceSnapshot scan() {
    return scanner().scan();
  }

  /** The sources that the last build was of, whether or not it went well. */
  public SourceSnapshot builtFrom() {
    return built;
  }

  /** The folder from which the snapshots name their files. */
  public Path root() {
    return scanner().root();
  }

  /** Judges the last build by the recipe of this {@link BuildRecipe#id}. Builds nothing. */
  public Freshness freshness(String recipe) {
    BuildRecord last = recordOf(recipe).read();
    return Freshness.of(last, scanAs(last), root());
  }

  Optional<BuildLock> tryLock(BuildLock.Use use) {
    return BuildLock.tryTake(project, host, use);
  }

  BuildLock lock(BuildLock.Use use, Runnable meanwhile) {
    AtomicBoolean told = new AtomicBoolean();
    return BuildLock.take(
        project,
        host,
        use,
        () -> {
          meanwhile.run();
          if (!told.getAndSet(true)) {
            progress.note(WAITING + project);
          }
        });
  }

  private BuiltServer buildIfDue(
      BuildRecipe recipe, Occasion occasion, int cancelled, Runnable meanwhile) {
    BuildRecord last = recordOf(recipe.id()).read();
    SourceSnapshot before;
    try {
      before = given == null ? scanAs(last) : given;
    } catch (Problem unlistable) {
      if (occasion == Occasion.EDIT || unlistable.isInterruption()) {
        throw unlistable;
      }
      // Too many files, or a repository that git refuses. That build is never taken as fresh.
      return proven(recipe, steps.run(recipe.steps(), () -> {}));
    }
    Optional<BuiltServer> fresh = reused(last, recipe, before, occasion);
    if (fresh.isPresent()) {
      return fresh.get();
    }
    BuildRun run = new BuildRun(project, host, scanner(), last, before, steps.began());
    return run(recipe, run, occasion, new BuildWatch(run, cancelled, meanwhile));
  }

  private BuiltServer run(BuildRecipe recipe, BuildRun run, Occasion occasion, BuildWatch watch) {
    boolean ofRelay = occasion == Occasion.EDIT;
    RecordFile file = recordOf(recipe.id());
    given = run.before();
    file.setAside();

    try {
      List<String> output =
          ofRelay
              ? steps.run(run.neededAfterEdit(recipe), watch::look)
              : steps.run(recipe.steps(), () -> {});
      // A relay's artifact was proven by its swap.
      BuiltServer launch =
          ofRelay ? recipe.launch().apply(Optional.of(output)) : proven(recipe, output);
      if (!ofRelay || !run.isAfterAGoodOne() || !run.gone().isEmpty()) {
        run.removeLeftovers(recipe)
            .forEach(
                removed ->
                    progress.note(
                        "Removed "
                            + removed
                            + ", whose source is gone. It is kept in "
                            + run.keptIn()
                            + "."));
      }
      launched.addAll(BuiltFiles.namedBy(launch, root()));
      Path artifact = launch.artifact();
      BuildRecord record = run.record(occasion, watch.seen(), true, artifact);
      BuiltFiles made = BuiltFiles.of(List.copyOf(launched), root(), record.sources());
      List<String> naming = artifact == null ? List.of() : BuildSteps.naming(artifact, output);
      finish(
          file,
          record.wentWell(
              new BuildRecord.Good(
                  made,
                  naming,
                  Freshness.toolchain(recipe, host),
                  System.currentTimeMillis() - run.began())));
      return launch;
    } catch (Superseded cancelled) {

      finish(file, run.record(occasion, watch.seen(), false, null));

      throw cancelled;
    } catch (Problem failure) {
      if (!failure.isInterruption()) {
        // A command's failure may come from its own options, and so never stands for a relay's
        // build.
        finish(
            file,
            run.record(occasion, watch.seen(), true, null)
                .failed(failure, ofRelay ? System.currentTimeMillis() : 0));
      }
      throw failure;
    }
  }

  private BuiltServer proven(BuildRecipe recipe, List<String> output) {
    BuiltServer launch = recipe.launch().apply(Optional.of(output));
    if (launch.artifact() != null) {
      steps.prove(launch.artifact(), recipe.steps(), output);
    }
    return launch;
  }

  private void finish(RecordFile file, BuildRecord record) {
    built = record.sources();

    file.write(record);
  }

  /** The launch of the last build, if that stands for the sources {@code now}; or its failure. */
  private Optional<BuiltServer> reused(
      BuildRecord last, BuildRecipe recipe, SourceSnapshot now, Occasion occasion) {
    if (occasion == Occasion.SWAP
        || !Freshness.isOfSources(last, now)
        || (last.failure() != null && occasion != Occasion.EDIT)) {
      return Optional.empty();
    }
    built = last.sources();
    if (last.failure() != null) {
      throw last.failure();
    }
    BuiltServer launch = recipe.launch().apply(Optional.of(last.good().output()));
    List<String> named = BuiltFiles.namedBy(launch, root());
    boolean stands =
        last.good().made().standAsBuilt(root(), last.sources())
            && named.stream().map(root()::resolve).allMatch(Files::exists);
    // A relay's tools are those of its swap. A command may be run with others.
    boolean fits =
        stands
            && (occasion == Occasion.EDIT
                || (last.good().made().paths().containsAll(named)
                    && Freshness.hasSameTools(last, recipe, host)));
    return fits ? Optional.of(launch) : Optional.empty();
  }

  /** The sources now, in the folders that {@code last} knew. */
  private SourceSnapshot scanAs(BuildRecord last) {
    scanner().startFrom(last.sources());
    scanner().include(last.linkedFolders(project));
    // A relay has just looked. An edit since then is found like one that is made during the build.
    return last.sources().equals(built) ? scanner().recent() : scan();
  }

  private RecordFile recordOf(String recipe) {
    return records.computeIfAbsent(
        recipe, id -> new RecordFile(BuildFolder.of(project, host).resolve(".built-" + id)));
  }

  private SourceScanner scanner() {
    if (scanner == null) {
      scanner = new SourceScanner(project, host);
    }
    return scanner;
  }
}

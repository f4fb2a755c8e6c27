package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.LinkedFolders;
import dev.mcpswap.checkout.sources.SourceScanner;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.ToolchainVariables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a checkout has to be built, and builds it: one process at a time, and with a
 * record by which every command judges that build.
 */
public final class Builder {
  /** What a build is wanted for. */
  public enum Occasion {
    /** It always runs, since the user may know of a change that no file shows. */
    SWAP,
    /** {@code tools}, {@code call} or {@code diff}. It runs unless it is fresh. */
    QUESTION,
    /** A relay's. It runs unless it is fresh, or has just failed for another relay. */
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

  public BuiltServer build(BuildRecipe recipe, Occasion occasion) {
    if (occasion == Occasion.EDIT) {
      steps = newSteps.get();
      given = null;
      launched.clear();
    }
    if (recipe.steps().isEmpty()) {
      built = occasion == Occasion.EDIT ? scan() : built;
      return recipe.launch().apply(Optional.of(List.of()));
    }
    return BuildLock.holding(project, host, progress, () -> buildIfDue(recipe, occasion));
  }

  /** The sources now; the very same object as the last time if nothing has changed. */
  public SourceSnapshot scan() {
    return scanner().scan();
  }

  /** The sources that the last {@link #build} was of, whether or not it went well. */
  public SourceSnapshot builtFrom() {
    return built;
  }

  /** The folder from which the snapshots name their files. */
  public Path root() {
    return scanner().root();
  }

  /** Judges the last build by the recipe of this {@link BuildRecipe#id}. Builds nothing. */
  public Freshness freshness(String recipe) {
    BuildRecord last = BuildRecord.read(recordOf(recipe));
    if (last.failure() != null) {
      return new Freshness(Freshness.Kind.STALE, "its last build failed");
    }
    scanner().startFrom(last.sources());
    SourceSnapshot now = scan();
    if (last.ended() == 0 || !last.made().standAsBuilt(root(), last.sources())) {
      return new Freshness(Freshness.Kind.UNKNOWN, "mcpswap did not make the build as it stands");
    }
    Set<String> changed = last.sources().changedIn(now);
    SourceSnapshot doubtful = last.products().doubtful();
    Set<String> since = doubtful.changedIn(now);
    for (String file : changed) {
      if (!doubtful.files().containsKey(file) || since.contains(file)) {
        String reason = "its build is older than the last edit of " + root().resolve(file);
        return new Freshness(Freshness.Kind.STALE, reason);
      }
    }
    return changed.isEmpty()
        ? new Freshness(Freshness.Kind.FRESH, "")
        : new Freshness(
            Freshness.Kind.UNKNOWN,
            root().resolve(changed.iterator().next()) + " changed while it was built");
  }

  private BuiltServer buildIfDue(BuildRecipe recipe, Occasion occasion) {
    BuildRecord last = BuildRecord.read(recordOf(recipe.id()));

    SourceSnapshot before;
    try {
      scanner().startFrom(last.sources());
      before = given == null ? scan() : given;
    } catch (Problem unlistable) {
      if (occasion == Occasion.EDIT || unlistable.isInterruption()) {
        throw unlistable;
      }
      // Too many files, or a repository that git refuses. That build is never taken as fresh.
      return run(recipe, recipe.steps(), occasion).launch();
    }
    if (isReusable(last, recipe, before, occasion)) {
      built = last.sources();
      if (last.failure() != null) {
        throw last.failure();
      }
      return recipe.launch().apply(Optional.of(last.output()));
    }
    given = before;
    // A build that is cut short must not leave the record of the one before.
    ScratchFolder.deleteTree(recordOf(recipe.id()));
    try {
      Result result = run(recipe, needed(recipe, last, before, occasion), occasion);
      launched.addAll(BuiltFiles.namedBy(result.launch(), root()));
      record(recipe, last, before, occasion, result.output(), null);
      return result.launch();
    } catch (Problem failure) {
      if (!failure.isInterruption()) {
        record(recipe, last, before, occasion, List.of(), failure);
      }
      throw failure;
    }
  }

  /** A launch, and those lines of the build's output that it was taken from. */
  private record Result(BuiltServer launch, List<String> output) {}

  private Result run(BuildRecipe recipe, List<BuildRecipe.Step> needed, Occasion occasion) {
    List<String> output = steps.run(needed);
    BuiltServer launch = recipe.launch().apply(Optional.of(output));
    Path artifact = launch.artifact();
    if (artifact == null) {
      return new Result(launch, List.of());
    }
    // A relay's artifact was proven by its swap.
    if (occasion != Occasion.EDIT) {
      steps.prove(artifact, needed, output);
    }
    return new Result(launch, BuildSteps.naming(artifact, output));
  }

  private boolean isReusable(
      BuildRecord last, BuildRecipe recipe, SourceSnapshot now, Occasion occasion) {
    // What changed and changed back may have been built by hand meanwhile. Only the products show
    // that.
    Set<String> differing =
        last.made().areKnown() ? last.sources().changedIn(now) : last.sources().touchedIn(now);
    if (occasion == Occasion.SWAP
        || !differing.isEmpty()
        || !last.holdsAt(System.currentTimeMillis())) {
      return false;
    }
    if (last.failure() != null) {
      return occasion == Occasion.EDIT;
    }
    if (!last.made().standAsBuilt(root(), last.sources())) {
      return false;
    }
    List<String> named =
        BuiltFiles.namedBy(recipe.launch().apply(Optional.of(last.output())), root());
    return named.stream().map(root()::resolve).allMatch(Files::exists)
        && (occasion == Occasion.EDIT
            || (last.made().paths().containsAll(named)
                && last.toolchain().equals(toolchain(recipe))
                && recipe.steps().stream().allMatch(this::needsNoInstall)
                && LinkedFolders.of(recipe, root(), now).isEmpty()));
  }

  private boolean needsNoInstall(BuildRecipe.Step step) {
    return step.install() == null || new InstallStamp(step, step.install(), host).isCurrent();
  }

  /**
   * Even asking whether an install is due takes a walk through the checkout, which an edit is
   * spared.
   */
  private static List<BuildRecipe.Step> needed(
      BuildRecipe recipe, BuildRecord last, SourceSnapshot now, Occasion occasion) {
    Set<String> touched = last.sources().touchedIn(now);
    if (occasion != Occasion.EDIT || last.failure() != null || touched.isEmpty()) {
      return recipe.steps();
    }
    List<String> names = touched.stream().flatMap(Regex.of("/")::splitAsStream).toList();
    return recipe.steps().stream()
        .filter(
            step -> step.install() == null || !Collections.disjoint(step.install().inputs(), names))
        .toList();
  }

  private void record(
      BuildRecipe recipe,
      BuildRecord last,
      SourceSnapshot before,
      Occasion occasion,
      List<String> output,
      @Nullable Problem failure) {
    SourceSnapshot after = scan();
    BuildOutputs products =
        last.products().after(last.sources(), before, after, occasion != Occasion.EDIT);
    built = products.sources(before, after);
    // A command's failure may come from its own options, and so never stands for a relay's build.
    long ended = failure == null || occasion == Occasion.EDIT ? System.currentTimeMillis() : 0;
    BuiltFiles made = BuiltFiles.of(List.copyOf(launched), root(), built);
    new BuildRecord(built, products, made, output, toolchain(recipe), ended, failure)
        .write(recordOf(recipe.id()));
  }

  /** A digest of the tools, and of the variables that they go by. */
  private String toolchain(BuildRecipe recipe) {
    List<String> facts = new ArrayList<>(ToolchainVariables.settingsAmong(host.env()));
    for (BuildRecipe.Step step : recipe.steps()) {
      Optional<Path> tool = host.in(step.folder()).which(step.words().get(0));
      tool.ifPresent(path -> facts.add(FileContents.realPath(path).toString()));
    }
    return RelayCall.digest(facts);
  }

  private Path recordOf(String recipe) {
    return BuildFolder.of(project, host).resolve(".built-" + recipe);
  }

  private SourceScanner scanner() {
    if (scanner == null) {
      scanner = new SourceScanner(project, host);
    }
    return scanner;
  }
}

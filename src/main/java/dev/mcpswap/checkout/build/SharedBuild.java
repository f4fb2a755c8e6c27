package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.SourceScanner;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.RelayCall;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a watched checkout: one process at a time, and the same sources only once. */
public final class SharedBuild {
  private final Path project;
  private final Host host;
  private final Progress progress;
  private final SourceScanner scanner;

  public SharedBuild(Path project, Host host, Progress progress) {
    this.project = project;
    this.host = host;
    this.progress = progress;
    this.scanner = new SourceScanner(project, host);
  }

  /** Runs a swap's own build, and records it, so that the relays need not repeat it. */
  public BuiltServer forSwap(BuildRecipe recipe, Build build) {
    return withLast(
        recipe,
        last -> {
          SourceSnapshot before = scanner.scan();
          forget(recipe);
          BuiltServer launch = build.run(recipe);
          record(recipe, last, before, true, null);
          return launch;
        });
  }

  public SourceSnapshot scan() {
    return scanner.scan();
  }

  public Path root() {
    return scanner.root();
  }

  /**
   * The build of the sources as they are now, which is only made if nobody has made it.
   *
   * @param isThere whether what a build makes has not been cleaned away
   */
  public BuildRecord upToDate(BuildRecipe recipe, Build build, BooleanSupplier isThere) {
    return withLast(
        recipe,
        last -> {
          SourceSnapshot before = scanner.scan();
          // Times count too: what changed and changed back may have been built by hand meanwhile.
          Set<String> touched = last.sources().touchedIn(before);
          if (touched.isEmpty()
              && last.holdsAt(System.currentTimeMillis())
              && (last.failure() != null || isThere.getAsBoolean())) {
            return last;
          }
          forget(recipe);
          try {
            build.repeat(
                recipe.steps().stream().filter(step -> mayBeNeeded(step, last, touched)).toList());
          } catch (Problem failure) {
            if (failure.isInterruption()) {
              throw failure;
            }
            return record(recipe, last, before, false, failure);
          }
          return record(recipe, last, before, false, null);
        });
  }

  /** Does {@code work} under the lock, with the record of the last build. */
  private <T> T withLast(BuildRecipe recipe, Function<BuildRecord, T> work) {
    return BuildLock.holding(
        project,
        host,
        progress,
        () -> {
          BuildRecord last = BuildRecord.read(fileOf(recipe));
          scanner.startFrom(last.sources());
          return work.apply(last);
        });
  }

  /** Even asking whether an install is due takes a walk through the checkout. */
  private static boolean mayBeNeeded(BuildRecipe.Step step, BuildRecord last, Set<String> touched) {
    BuildRecipe.Install install = step.install();
    return install == null
        || last.failure() != null
        || touched.isEmpty()
        || touched.stream()
            .flatMap(Regex.of("/")::splitAsStream)
            .anyMatch(install.inputs()::contains);
  }

  /** A build that is cut short must not leave the record of the one before. */
  private void forget(BuildRecipe recipe) {
    try {
      Files.deleteIfExists(fileOf(recipe));
    } catch (IOException e) {
      throw Problem.of("cannot delete " + fileOf(recipe), e);
    }
  }

  private BuildRecord record(
      BuildRecipe recipe,
      BuildRecord last,
      SourceSnapshot before,
      boolean bySwap,
      @Nullable Problem failure) {
    SourceSnapshot after = scanner.scan();
    BuildOutputs products = last.products().after(last.sources(), before, after, bySwap);
    BuildRecord record =
        new BuildRecord(
            products.sources(before, after), products, System.currentTimeMillis(), failure);
    Path file = fileOf(recipe);
    try {
      Files.createDirectories(file.resolveSibling(""));
      record.write(file);
    } catch (IOException e) {
      throw Problem.of("cannot write " + file, e);
    }
    return record;
  }

  private Path fileOf(BuildRecipe recipe) {
    String steps =
        recipe.steps().stream().map(step -> step.folder() + " " + step.words()).toList().toString();
    return BuildFolder.of(project, host).resolve(".built-" + RelayCall.digest(steps));
  }
}

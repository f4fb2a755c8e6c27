package dev.mcpswap.checkout.project;

import dev.mcpswap.core.cmdline.RelayCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands that build a server, and how it is launched afterwards.
 *
 * @param launch is given the last step's standard output, or nothing if the build was skipped
 */
public record BuildRecipe(List<Step> steps, Function<Optional<List<String>>, BuiltServer> launch) {
  /** For a launch that needs no build. */
  public static BuildRecipe of(BuiltServer launch) {
    return new BuildRecipe(List.of(), built -> launch);
  }

  /** The launch of whatever has been built so far. Runs nothing. */
  public BuiltServer asItStands() {
    return launch.apply(Optional.empty());
  }

  /** The same for recipes of the same steps. It names the record of their last build. */
  public String id() {
    return RelayCall.digest(
        steps.stream().map(step -> step.folder() + " " + step.words()).toList());
  }

  /** Whether it does more than install, so that an edit needs it again. */
  public boolean compiles() {
    return steps.stream().anyMatch(step -> step.install() == null);
  }

  /**
   * One command of a build.
   *
   * @param install null unless it only installs dependencies, and so need not run every time
   * @param madeByInstall where its products are, if the install before it runs the same script
   */
  public record Step(
      Path folder, List<String> words, @Nullable Install install, List<Path> madeByInstall) {
    public Step(Path folder, List<String> words) {
      this(folder, words, null);
    }

    public Step(Path folder, List<String> words, @Nullable Install install) {
      this(folder, words, install, List.of());
    }

    public static Step in(Path folder, Object... words) {
      return new Step(folder, Stream.of(words).map(Object::toString).toList());
    }

    public Step withWords(List<String> others) {
      return new Step(folder, others, install, madeByInstall);
    }

    public Step installing(Install what) {
      return new Step(folder, words, what);
    }

    public Step unlessInstallMakes(List<Path> products) {
      return new Step(folder, words, install, products);
    }
  }

  /**
   * What an install reads and writes, by name: in its step's folder, above it or below it.
   *
   * @param inputs manifests, lock files and the installer's settings
   * @param products where the dependencies go
   * @param copied the user's own packages that it copies, where another installer would link them
   * @param variables what it gets besides the build's own
   */
  public record Install(
      List<String> inputs,
      List<String> products,
      List<Path> copied,
      Map<String, String> variables) {
    public Install(List<String> inputs, List<String> products) {
      this(inputs, products, List.of(), Map.of());
    }

    public Install copying(List<Path> packages) {
      return new Install(inputs, products, packages, variables);
    }

    public Install with(Map<String, String> own) {
      return new Install(inputs, products, copied, own);
    }
  }
}

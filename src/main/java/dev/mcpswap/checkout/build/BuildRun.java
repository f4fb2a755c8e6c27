package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.Exclusions;
import dev.mcpswap.checkout.sources.LinkedFolders;
import dev.mcpswap.checkout.sources.SourceScanner;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitStanding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a recipe's steps, and the record that it leaves.
 *
 * @param before the sources as it begins
 */
record BuildRun(
    Path project,
    Host host,
    SourceScanner scanner,
    BuildRecord last,
    SourceSnapshot before,
    long began) {
  private static final String MANIFEST =
      "(?s)(.*/)?(package\\.json|.*\\.(toml|lock|gradle|kts)|go\\.(mod|work)|pom\\.xml|.*-workspace\\.yaml)";

  /**
   * Even asking whether an install is due takes a walk through the checkout, which an edit is
   * spared.
   */
  List<BuildRecipe.Step> neededAfterEdit(BuildRecipe recipe) {
    Set<String> touched = last.sources().touchedIn(before);
    if (!isAfterAGoodOne() || touched.isEmpty()) {
      return recipe.steps();
    }
    List<String> names = touched.stream().flatMap(Regex.of("/")::splitAsStream).toList();
    return recipe.steps().stream()
        .filter(
            step ->
                step.install() == null
                    || !step.install().copied().isEmpty()
                    || !Collections.disjoint(step.install().inputs(), names))
        .toList();
  }

  /**
   * Whether the last build ended well, so that this one has only to deal with what has changed
   * since.
   */
  boolean isAfterAGoodOne() {
    return last.ended() > 0 && last.failure() == null;
  }

  /** The sources that were deleted since the last build that went well. */
  Set<String> gone() {
    Set<String> gone = last.sources().changedIn(before);
    gone.removeIf(file -> !last.sources().has(file) || last.products().known().contains(file));
    gone.addAll(last.gone());
    gone.removeIf(file -> before.has(file) || Files.exists(scanner.root().resolve(file)));
    return gone;
  }

  Path keptIn() {
    return BuildFolder.of(project, host).resolve("removed");
  }

  /** Removes what was built from sources that are gone, and returns it. */
  List<Path> removeLeftovers(BuildRecipe recipe) {
    Path root = scanner.root();
    Set<Path> sources = new HashSet<>();
    for (String file : before.files().keySet()) {
      if (before.has(file) && !last.products().known().contains(file)) {
        sources.add(root.resolve(file));
      }
    }
    Set<Path> gone = gone().stream().map(root::resolve).collect(Collectors.toSet());
    List<Path> packages =
        recipe.steps().stream()
            .filter(step -> step.install() == null)
            .map(BuildRecipe.Step::folder)
            .distinct()
            .toList();

    return new DeletedSources(sources, gone, began, keptIn())
        .removeFrom(
            packages,
            () ->
                new Exclusions(project, host)
                    .or(
                        file ->
                            sources.contains(file)
                                && GitStanding.of(file, host) == GitStanding.TRACKED));
  }

  /**
   * How the sources stand afterwards.
   *
   * @param artifact what the launch runs, if the build got so far
   */
  BuildRecord record(
      Builder.Occasion occasion, Set<String> meanwhile, boolean finished, @Nullable Path artifact) {
    boolean ofCommand = occasion != Builder.Occasion.EDIT;
    Set<Path> linked = linked(ofCommand);
    SourceSnapshot after = scanner.scan();
    SourceSnapshot start = before;
    if (!linked.equals(last.linkedFolders(project))) {
      scanner.include(linked);
      SourceSnapshot wider = scanner.scan();
      // Of a package that was not known, the build has seen what was saved before it began.
      Set<String> added = after.changedIn(wider);
      added.removeIf(
          file ->
              !PathText.isAbsolute(file) || FileContents.modified(project.resolve(file)) >= began);
      start = before.with(wider.only(added));
      after = wider;
    }
    Path root = scanner.root();
    Path top =
        artifact == null || Files.isDirectory(artifact) ? artifact : artifact.resolveSibling("");
    Predicate<String> inOutputFolder =
        file ->
            occasion == Builder.Occasion.FIRST
                || SourceTree.isAmongProducts(root, root.resolve(file))
                || (top != null && root.resolve(file).startsWith(top) && !Project.isAt(top));
    UnaryOperator<String> text = file -> FileContents.readOrEmpty(root.resolve(file));
    BuildOutputs products =
        last.products()
            .after(
                last.sources(),
                new BuildOutputs.Build(
                    start, after, meanwhile, ofCommand, finished, inOutputFolder, text));
    Set<String> folders = linked.stream().map(Path::toString).collect(Collectors.toSet());
    return new BuildRecord(
        products.sources(start, after), folders, gone(), products, last.good(), 0, null);
  }

  private Set<Path> linked(boolean ofCommand) {
    boolean mayDiffer =
        ofCommand
            || !isAfterAGoodOne()
            || last.sources().changedIn(before).stream()
                .anyMatch(file -> Regex.matches(file, MANIFEST));
    return mayDiffer
        ? LinkedFolders.of(project, scanner.root(), host)
        : last.linkedFolders(project);
  }
}

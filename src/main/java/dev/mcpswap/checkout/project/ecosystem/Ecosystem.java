package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.ecosystem.node.Node;
import dev.mcpswap.checkout.project.ecosystem.python.Python;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way of building and launching servers, known by its manifest. */
public interface Ecosystem {
  /** Where manifests meet, the first with an entry point wins; package.json is often tooling. */
  static List<Ecosystem> all() {
    return List.of(new Python(), new Cargo(), new Go(), new Maven(), new Gradle(), new Node());
  }

  /** The files of which any marks a project. */
  List<String> manifests();

  /** The package's name, then the other names by which an entry could refer to it. */
  List<String> names(Path folder);

  /** What {@code --entry} can choose among. Runs none of the project's code. */
  List<String> entryPoints(Path folder);

  /** Whether the entry points go by the files that are there, since the manifest declares none. */
  default boolean guesses(Path folder) {
    return false;
  }

  /** Whether {@code entry} is one of its entry points, or names a source file of its kind. */
  default boolean has(Path folder, String entry) {
    return entryPoints(folder).contains(entry);
  }

  /**
   * The arguments that the project's own scripts give the server, for an entry that has none to
   * keep.
   */
  default List<String> defaultArguments(Path folder) {
    return List.of();
  }

  /** Whether {@code runner}, such as {@code python3} or {@code npm}, runs projects of this kind. */
  default boolean isRunBy(String runner) {
    return false;
  }

  /**
   * How to build and launch an entry point. Runs none of the project's code.
   *
   * @param entry the user's choice, if there is one
   */
  BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host);

  /**
   * How to make the checkout ready for a command that an entry brings along. The launch's words are
   * those that put such a command into the checkout's environment, if it takes any.
   */
  default BuildRecipe preparation(Path folder, BuildChoice choice, Host host) {
    List<BuildRecipe.Step> steps =
        entryPoints(folder).size() == 1 ? recipe(folder, null, choice, host).steps() : List.of();
    return new BuildRecipe(steps, built -> BuiltServer.given(List.of(), BuiltServer.Edits.UNKNOWN));
  }

  /**
   * The command line that fetches and runs whatever {@code ref} points at, at every start.
   *
   * @param subfolder the project's place in the repository; empty at its root
   */
  default List<String> following(
      Path folder, @Nullable String entry, String url, String ref, String subfolder, Host host) {
    throw new Problem("--follow works for Python and Node only; leave it out to pin the commit");
  }

  /**
   * The folders of the local packages that it takes code from. Unless the package manager's own
   * files say more, they are the paths in its manifests and in those above it.
   */
  default List<Path> linked(Path folder) {
    List<Path> found = new ArrayList<>();
    for (Path above : GitLayout.upToRoot(folder)) {
      manifests().forEach(name -> found.addAll(Manifest.pathsIn(above.resolve(name))));
    }
    return found;
  }

  /**
   * A command with which the package manager prints the folders of all such packages; empty for
   * none.
   */
  default List<String> linkQuery() {
    return List.of();
  }

  default boolean recognises(Path folder) {
    return manifests().stream().anyMatch(name -> Files.isRegularFile(folder.resolve(name)));
  }
}

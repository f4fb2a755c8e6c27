package dev.mcpswap.relay;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.checkout.watch.BuildVariables;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.ServerSecrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One relay's view of its checkout: what has changed since it was built, and how to start it. */
public final class WatchedCode {
  private final WatchPlan.Code code;
  private final Path repo;
  private final List<String> command;
  private final Host host;
  private final KnownSecrets secrets;
  private final Builder builder;
  private SourceSnapshot built = SourceSnapshot.EMPTY;

  // The last answer of changes(), which is asked far more often than anything changes.
  private @Nullable SourceSnapshot compared;
  private Set<String> changed = Set.of();

  /**
   * Prepares to watch.
   *
   * @param command the server's launch, with its arguments
   * @param agent the surroundings that the agent gave the relay
   */
  public WatchedCode(
      WatchPlan plan, List<String> command, Host agent, KnownSecrets secrets, Progress progress) {
    this.code = plan.code();
    this.repo = Path.of(plan.subject().repo());
    this.command = command;
    this.secrets = secrets;

    this.host = agent.withEnv(BuildVariables.forBuild(plan, agent)).in(code.project());
    this.builder = new Builder(code.project(), host, code.timeout(), secrets, progress);
  }

  /** The launch as the swap wrote it. */
  public List<String> command() {
    return command;
  }

  public boolean exists() {
    return Files.isDirectory(code.project());
  }

  /** The files that differ from those of the last {@link #build}, whether or not that went well. */
  public Set<String> changes() {
    SourceSnapshot now = builder().scan();
    @SuppressWarnings(
        "ReferenceEquality") // The scanner returns one object until something changes.
    boolean known = now == compared;
    if (!known) {
      changed = built.changedIn(now);
      compared = now;
    }
    return changed;
  }

  /**
   * Builds the sources as they are, unless somebody has, and returns the command that runs them.
   */
  public List<String> build() {
    // For the build's output, and for a server whose launch names no path in the project.
    ServerSecrets.remember(List.of(), host, secrets);
    SourceSnapshot earlier = built;
    compared = null;
    try {
      return buildNow();
    } finally {
      if (!earlier.files().isEmpty()) {
        earlier.changedIn(built).forEach(file -> forgetBytecode(builder.root().resolve(file)));
      }
    }
  }

  /** Python goes by a file's size and its time in whole seconds, and so can miss a quick edit. */
  private static void forgetBytecode(Path source) {
    String name = source.getFileName().toString();
    if (name.endsWith(".py")) {
      String stem = name.substring(0, name.length() - 2);
      FileContents.list(source.resolveSibling("__pycache__")).stream()
          .filter(file -> file.getFileName().toString().startsWith(stem))
          .forEach(ScratchFolder::deleteTree);
    }
  }

  private List<String> buildNow() {
    BuildRecipe recipe;
    try {
      recipe = recipe();
    } catch (Problem brokenManifest) {
      built = builder().scan();
      throw brokenManifest;
    }
    try {
      return relaunched(builder().build(recipe, Builder.Occasion.EDIT).words());
    } finally {
      built = builder.builtFrom();
    }
  }

  private BuildRecipe recipe() {
    return code.choice() == null
        ? BuildRecipe.of(BuiltServer.given(code.launch(), BuiltServer.Edits.UNKNOWN))
        : project().recipe(code.entryPoint(), code.choice(), host);
  }

  /** Read anew for each build, since manifests and settings are edited too. */
  private Project project() {
    return Files.isDirectory(repo)
        ? Project.at(repo).checkedOutIn(code.project())
        : Project.at(code.project());
  }

  /** A build can change the launch, as a new dependency does to a class path. */
  private List<String> relaunched(List<String> launch) {
    List<String> old = code.launch();
    List<String> words = new ArrayList<>(command);
    int at = Collections.indexOfSubList(words, old);
    if (at >= 0 && !old.isEmpty()) {
      words.subList(at, at + old.size()).clear();
      words.addAll(at, launch);
    } else if (launch.size() == old.size()) {
      // Options of the entry's own stand among these words.
      words.replaceAll(word -> old.contains(word) ? launch.get(old.indexOf(word)) : word);
    }
    return words;
  }

  private Builder builder() {
    if (!exists()) {
      throw new Problem(
          code.project() + " is gone; swap again or revert, and reconnect the server");
    }
    return builder;
  }
}

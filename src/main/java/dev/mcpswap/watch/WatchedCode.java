package dev.mcpswap.watch;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.LastingPath;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.Undecodable;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Regex;
import dev.mcpswap.project.Build;
import dev.mcpswap.project.BuildRecipe;
import dev.mcpswap.project.Project;
import dev.mcpswap.project.ServerLaunch;
import dev.mcpswap.secrets.KnownSecrets;
import dev.mcpswap.secrets.Redactor;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One relay's view of its checkout: what has changed since it was built, and how to start it. */
public final class WatchedCode {
  private final WatchPlan.Code code;
  private final List<String> command;
  private final Host host;
  private final KnownSecrets secrets;
  private final Progress progress;
  private @Nullable SharedBuild shared;
  private Snapshot built = Snapshot.EMPTY;

  // The last answer of changes(), which is asked far more often than anything changes.
  private @Nullable Snapshot compared;
  private Set<String> changed = Set.of();

  /**
   * Prepares to watch.
   *
   * @param command the server's launch, with its arguments
   * @param agent the surroundings that the agent gave the relay
   */
  public WatchedCode(
      WatchPlan.Code code,
      List<String> command,
      Host agent,
      KnownSecrets secrets,
      Progress progress) {
    this.code = code;
    this.command = command;
    this.secrets = secrets;
    this.progress = progress;
    // A build needs the tools of the swap's shell. Its secrets, which are not stored, come from
    // here.
    Map<String, String> env = new HashMap<>(agent.env());
    env.entrySet()
        .removeIf(each -> !code.trusted() || !Redactor.isSecret(each.getKey(), each.getValue()));
    env.putAll(code.env());
    this.host = agent.withEnv(env).in(code.project());
  }

  /** The variables of {@code shell} that a plan keeps for later builds. */
  public static Map<String, String> lastingEnv(Host shell) {
    Map<String, String> env = new HashMap<>(shell.env());
    env.entrySet()
        .removeIf(
            each ->
                each.getKey().equals("TMPDIR")
                    || Undecodable.isIn(each.getValue())
                    || Redactor.isSecret(each.getKey(), each.getValue()));
    env.put(
        "PATH",
        Regex.of(":")
            .splitAsStream(shell.env().getOrDefault("PATH", ""))
            .filter(folder -> folder.startsWith("/") && !Undecodable.isIn(folder))
            .map(
                folder ->
                    LastingPath.of(shell.resolve(folder).resolve("."), shell.env())
                        .normalize()
                        .toString())
            .collect(Collectors.joining(":")));
    return env;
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
    Snapshot now = shared().scan();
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
   *
   * @param awaited whether an agent is waiting for it
   */
  public List<String> build(boolean awaited) {
    compared = null;
    BuildRecipe recipe;
    try {
      recipe = recipe();
    } catch (Problem brokenManifest) {
      built = shared().scan();
      throw brokenManifest;
    }
    if (recipe.steps().isEmpty()) {
      built = shared().scan();
    } else {
      SharedBuild.Reason reason = awaited ? SharedBuild.Reason.CALL : SharedBuild.Reason.EDIT;
      Build build = new Build(host, code.trusted(), code.timeout(), secrets, progress);
      BuildRecord record = shared().upToDate(recipe, build, reason, () -> isThere(recipe));
      built = record.sources();
      if (record.failure() != null) {
        throw record.failure();
      }
    }
    return relaunched(recipe.launch().apply(Optional.empty()).words());
  }

  /** Whether the files exist that the launch names. Cleaning a build changes no source. */
  private boolean isThere(BuildRecipe recipe) {
    List<String> launch = recipe.launch().apply(Optional.empty()).words();
    return relaunched(launch).stream()
        .filter(launch::contains)
        .map(word -> Regex.replaceFirst(word, "(?s):.*", ""))
        .filter(word -> word.startsWith("/") && !word.contains("*"))
        .allMatch(word -> Files.exists(host.resolve(word)));
  }

  private BuildRecipe recipe() {
    return code.choice() == null
        ? new BuildRecipe(
            List.of(), any -> ServerLaunch.given(code.launch(), ServerLaunch.Edits.UNKNOWN))
        : Project.at(code.project()).recipe(code.entryPoint(), code.choice(), host);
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

  private SharedBuild shared() {
    if (!exists()) {
      throw new Problem(
          code.project() + " is gone; swap again or revert, and reconnect the server");
    }
    if (shared == null) {
      shared = new SharedBuild(code.project(), host, progress);
    }
    return shared;
  }
}

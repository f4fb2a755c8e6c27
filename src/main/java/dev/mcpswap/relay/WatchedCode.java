package dev.mcpswap.relay;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.build.RelayBuilds;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.checkout.sources.Exclusions;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.checkout.watch.BuildVariables;
import dev.mcpswap.checkout.watch.SettingsInEntry;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.ServerSecrets;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One relay's view of its checkout: what has changed since it was built, and how to start it. */
final class WatchedCode implements Code {

  private final WatchPlan plan;
  private final WatchPlan.Code code;
  private final List<String> command;
  private final Optional<Bridge> bridge;
  private final @Nullable SettingsInEntry inEntry;
  private final Host agent;
  private final Host host;
  private final KnownSecrets secrets;
  private final Builder builder;
  private final RelayBuilds builds;
  private SourceSnapshot built = SourceSnapshot.EMPTY;

  WatchedCode(
      WatchPlan plan, SwapFollower swaps, Host agent, KnownSecrets secrets, Progress progress) {
    this.plan = plan;
    this.code = plan.code();
    List<String> launch = swaps.command(plan);
    this.bridge = Bridge.at(launch);
    this.command = launch.subList(Bridge.lengthIn(launch), launch.size());
    this.inEntry = swaps.wasEdited() ? null : plan.settings();
    this.agent = agent;
    this.secrets = secrets;
    this.host = agent.withEnv(BuildVariables.forBuild(plan, agent)).in(code.project());
    this.builder = new Builder(code.project(), host, code.timeout(), secrets, progress);
    this.builds = new RelayBuilds(builder);
  }

  @Override
  public WatchPlan plan() {
    return plan;
  }

  @Override
  public boolean exists() {
    return Files.isDirectory(code.project());
  }

  @Override
  public Path answersFile() {
    return BuildFolder.of(code.project(), host).resolve(".answers-" + RelayCall.digest(command));
  }

  @Override
  public Set<String> changes() {
    return built.changedIn(builder().scan());
  }

  @Override
  public List<String> dropServerFiles(Set<String> changed, ServerFiles files) {
    List<String> proven =
        files.provenBy(changed.stream().map(builder.root()::resolve).toList(), host);
    proven.forEach(path -> Exclusions.addServerFile(path, code.project(), host));
    return proven;
  }

  @Override
  public Ready build() {
    // For the build's output, and for a server whose launch names no path in the project.
    ServerSecrets.remember(List.of(), host, secrets);
    SourceSnapshot earlier = built;

    try {
      Project project;
      String settings;
      BuildRecipe recipe;
      try {
        project = project();
        settings = FileContents.readOrEmpty(project.settingsFile());
        recipe = recipe(project);
      } catch (Problem brokenManifest) {
        built = builder().scan();
        throw brokenManifest;
      }
      try {
        RelayBuilds.Held held = builds.present(recipe);
        // The wait for another build can be long, and the settings were read before it.
        if (FileContents.readOrEmpty(project.settingsFile()).equals(settings)) {
          return ready(held, project);
        }
        held.lock().close();
      } finally {
        built = builder.builtFrom();
      }
      return build();
    } finally {
      if (!earlier.files().isEmpty()) {
        earlier.changedIn(built).forEach(file -> forgetBytecode(builder.root().resolve(file)));
      }
    }
  }

  @Override
  public Optional<Ready> lastGood() {
    Project project = project();
    return builds.lastGood(recipe(project)).map(held -> ready(held, project));
  }

  @Override
  public boolean buildsOnlyAlone() {
    return host.os() == Os.WINDOWS;
  }

  @Override
  public boolean isBusy() {
    return builds.isBusy();
  }

  @Override
  public void abandon() {
    builds.abandon();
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

  private BuildRecipe recipe(Project project) {
    BuildChoice choice = code.choice();
    if (choice == null) {
      return BuildRecipe.of(BuiltServer.given(code.launch(), BuiltServer.Edits.UNKNOWN));
    }
    return project.recipe(
        code.entryPoint(), replacesOwnCommand(project) ? BuildChoice.DEFAULT : choice, host);
  }

  /**
   * Whether the settings have come to say what is run, where the entry had kept its own command.
   */
  private boolean replacesOwnCommand(Project project) {
    ProjectSettings settings = project.settings();
    return inEntry != null
        && code.choice() != null
        && code.choice().ownCommand()
        && (settings.entry() != null || !settings.command().isEmpty());
  }

  /** Read anew for each build, since manifests and settings are edited too. */
  private Project project() {
    Path repo = Path.of(plan.subject().repo());
    return Files.isDirectory(repo)
        ? Project.at(repo).checkedOutIn(code.project())
        : Project.at(code.project());
  }

  private Ready ready(RelayBuilds.Held held, Project project) {
    try {
      int end =
          inEntry == null ? command.size() : Math.max(0, command.size() - inEntry.arguments());
      List<String> launch = held.launch().words();
      List<String> words =
          new ArrayList<>(
              replacesOwnCommand(project) ? launch : relaunched(command.subList(0, end), launch));
      if (inEntry == null) {
        return new Ready(endpoint(words, agent, project), held.lock());
      }
      words.addAll(inEntry.arguments(command.subList(end, command.size()), project.settings()));
      secrets.rememberValues(project.settings().env());
      return new Ready(
          endpoint(words, agent.withEnv(inEntry.env(agent.env(), project.settings())), project),
          held.lock());
    } catch (Problem problem) {
      held.lock().close();
      throw problem;
    }
  }

  /** An edit of the settings can name another URL, or the first. */
  private Endpoint endpoint(List<String> words, Host surroundings, Project project) {
    Endpoint.Command process = new Endpoint.Command(OwnWatcher.removedFrom(words), surroundings);
    return Optional.ofNullable(inEntry == null ? null : project.settings().url())
        .map(url -> new Bridge(url, code.project().toString()))
        .or(() -> bridge)
        .map(known -> Endpoint.over(known, process))
        .orElse(process);
  }

  /** A build can change the launch, as a new dependency does to a class path. */
  private List<String> relaunched(List<String> written, List<String> launch) {
    List<String> old = code.launch();
    List<String> words = new ArrayList<>(written);
    int at = Collections.indexOfSubList(words, old);
    if (at >= 0 && !old.isEmpty()) {
      words.subList(at, at + old.size()).clear();
      words.addAll(at, launch);
    } else if (launch.size() == old.size()) {
      // Options of the entry's own stand among these words.
      words.replaceAll(word -> old.contains(word) ? launch.get(old.indexOf(word)) : word);
    } else if (inEntry != null && !launch.isEmpty()) {
      return launch;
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

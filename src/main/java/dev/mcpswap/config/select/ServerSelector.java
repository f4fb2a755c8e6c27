package dev.mcpswap.config.select;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The server that a command is about.
 *
 * @param named its name, if the user or the repository's settings give one
 * @param project the user's checkout
 * @param identity the project whose names count; another only if a pull request brings the manifest
 * @param folder where the agents are started
 */
public record ServerSelector(
    @Nullable String named, Project project, Project identity, Path folder) {

  /** The name to use where {@link #registeredNames} has none. */
  public String fallbackName() {
    return named == null ? identity.defaultServerName() : named;
  }

  /** Whether a recorded swap is of this server. */
  public boolean matches(Swap swap) {
    return named == null
        ? GitLayout.holds(project.folder(), swap.latest().origin().repo())
        : swap.slot().server().equals(named);
  }

  /** The names to report on: the given one, else those found, else the derived one. */
  public List<String> namesIn(ConfigLayers layers, List<Scope> scopes, State state) {
    List<String> found = named == null ? registeredNames(layers, scopes, state) : List.of();
    return found.isEmpty() ? List.of(fallbackName()) : found;
  }

  /** The name that is given or registered; empty if there is neither. */
  public Optional<String> nameIn(ConfigLayers layers, List<Scope> scopes, State state) {
    List<String> names = named == null ? registeredNames(layers, scopes, state) : List.of(named);
    if (names.size() > 1) {
      String several = "several entries run this project (" + String.join(", ", names) + ")";
      throw new Problem(layers.agent().config() + ": " + several + "; choose one with --server");
    }
    return names.stream().findFirst();
  }

  /**
   * The names under which the agent runs this project. The user's own file comes first: a
   * repository often ships an entry for its developers.
   */
  public List<String> registeredNames(ConfigLayers layers, List<Scope> scopes, State state) {
    InstalledAgent agent = layers.agent();
    ConfigSnapshot config = layers.config();
    List<KeyPath> containers =
        scopes.stream()
            .flatMap(scope -> agent.containers(scope, layers.folder()).stream())
            .toList();
    Set<String> own = new LinkedHashSet<>();
    Set<String> elsewhere = new LinkedHashSet<>();
    for (Swap swap : state.ledgerOf(config.file(), config.format()).swaps()) {
      if (isOfProject(swap) && containers.contains(swap.slot().path().parent())) {
        own.add(swap.slot().server());
      }
    }
    for (LayerEntry found : identity.canBeMatched() ? layers.allEntries() : List.<LayerEntry>of()) {
      if (found.isInProjectFile() && found.swapIn(state).filter(this::isOfProject).isPresent()) {
        elsewhere.add(found.path().last());
      }
      if (runsProject(layers, found.entry(), found.scope() == Scope.PROJECT)) {
        boolean isOwn =
            layers.isAt(found, found.path()) && containers.contains(found.path().parent());
        (isOwn ? own : elsewhere).add(found.path().last());
      }
    }
    return List.copyOf(own.isEmpty() ? elsewhere : own);
  }

  /** Whether {@code found} is an entry of this server, by its name or by what it runs. */
  public boolean means(LayerEntry found, ConfigLayers layers) {
    return found.path().last().equals(fallbackName())
        || (named == null && runsProject(layers, found.entry(), false));
  }

  private boolean isOfProject(Swap swap) {
    return swap.latest().origin().repo().equals(project.folder());
  }

  private boolean runsProject(ConfigLayers layers, Value entry, boolean inAgentFolder) {
    List<String> words = layers.agent().cli().dialect().commandLine(entry);
    return identity.matcher().find(words, paths(layers, entry, inAgentFolder), false).isPresent();
  }

  /** The other repositories for which the agent has an entry of this server. */
  private List<Slot> inOtherProjects(ConfigLayers layers) {
    InstalledAgent agent = layers.agent();
    List<Slot> slots = new ArrayList<>();
    if (!agent.cli().config().has(ConfigFile.Trait.PROJECT_SCOPE)) {
      return slots;
    }
    ConfigSnapshot config = layers.config();
    for (String key : config.keysOrNone(ConfigFile.PROJECTS)) {
      KeyPath container = agent.cli().config().projectContainer(key);
      for (String name : config.keysOrNone(container)) {
        Value entry = config.valueAt(container.child(name));
        boolean ours =
            named == null
                ? identity.canBeMatched() && runsProject(layers, entry, false)
                : name.equals(named);
        if (ours && !layers.host().os().isSameName(key, agent.projectKey(folder))) {
          slots.add(new Slot(agent.name(), Scope.PROJECT, container.child(name)));
        }
      }
    }
    return slots;
  }

  /** For an agent that has no entry here: a sentence for each project in which it has one. */
  public List<String> pointersElsewhere(ConfigLayers layers, List<String> sourceOptions) {
    List<String> sentences = new ArrayList<>();
    for (Slot slot : inOtherProjects(layers)) {
      String other = slot.project().orElseThrow();
      Fix.Command command = slot.command("use-local").with("--in", other).with(sourceOptions);
      String where = "its entry " + slot.server() + " is for " + other + " alone";
      sentences.add(where + "; to swap that, run `" + command + "`");
    }
    return sentences;
  }

  /** How the paths in one of the agent's entries are found. */
  public static LaunchPaths paths(ConfigLayers layers, Value entry, boolean inAgentFolder) {
    Map<String, String> variables = new HashMap<>(layers.host().env());
    variables.put("HOME", layers.host().home().toString());
    Dialect dialect = layers.agent().cli().dialect();
    dialect.env(entry).forEach((name, value) -> variables.put(name, value.text()));
    String cwd = dialect.cwd(entry).string().orElse(null);
    Path start = layers.startFolder(entry).orElse(layers.folder());
    boolean elsewhere = cwd == null && !start.equals(layers.folder());
    return new LaunchPaths(
        variables, elsewhere ? start.toString() : cwd, layers.folder(), inAgentFolder);
  }
}

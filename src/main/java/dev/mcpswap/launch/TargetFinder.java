package dev.mcpswap.launch;

import dev.mcpswap.agent.Evidence;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.rewrite.LaunchFromOtherAgents;
import dev.mcpswap.launch.rewrite.LaunchRewrite;
import dev.mcpswap.launch.rewrite.PreviousLaunch;
import dev.mcpswap.launch.source.HeldChoices;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the entry to swap in each agent. It only reads, so its refusals come before any build. */
public final class TargetFinder {
  private final Services services;
  private final Selection selection;
  private final ServerSelector selector;
  private final HeldChoices choices;
  private final State state;
  private @Nullable Others others;

  /** The names under which any agent runs the project, and those agents' launches. */
  private record Others(Set<String> names, Map<String, LaunchFromOtherAgents.Lender> lenders) {}

  public TargetFinder(Selection selection, Source source, State state) {
    this.services = source.services();
    this.selection = selection;
    this.selector = source.selector();
    this.choices = new HeldChoices(source);
    this.state = state;
  }

  /** An entry's place: {@code layers} has its file as the edited one. */
  public record Location(ConfigLayers layers, Slot slot) {}

  /** {@code agents} without those that would need an entry for the server, and have none. */
  public List<InstalledAgent> among(List<InstalledAgent> agents, boolean projectFiles) {
    List<InstalledAgent> targets = new ArrayList<>(agents);
    targets.removeIf(
        agent -> selection.needsEntry(agent, services) && !hasEntry(agent, projectFiles));
    if (targets.isEmpty()) {
      List<String> names = agents.stream().map(InstalledAgent::name).toList();
      String advice =
          "add one with --cli " + String.join(",", names) + ", or name yours with --server";
      throw new Problem(
          "there is no entry for this server to swap in "
              + String.join(", ", names)
              + "; "
              + advice);
    }
    return targets;
  }

  /** A config that cannot be read may have nothing to do with this server, so it fails nothing. */
  private boolean hasEntry(InstalledAgent agent, boolean projectFiles) {
    ConfigLayers layers = services.layers(agent, selector.folder());
    List<LayerEntry> entries = new ArrayList<>();
    try {
      Ledger ledger = state.ledgerOf(layers.config().file(), layers.config().format());
      for (Slot slot : slotsOfServer(layers)) {
        if (ledger.swapAt(slot.path()).isPresent()) {
          return true;
        }
        entries.addAll(layers.entries(slot.server()));
      }
    } catch (Problem unreadable) {
      services.progress().warn(agent.name() + " is left alone: " + unreadable.getMessage());
      return false;
    }
    entries.removeIf(
        found ->
            !agent.cli().dialect().hasLaunch(found.entry())
                || (found.standsBeside() && found.isInProjectFile()));
    // Without its program, only its own file shows that somebody uses the server there.
    entries.removeIf(found -> !agent.isInstalled() && !found.source().isFile(agent.config()));
    if (!projectFiles
        && !entries.isEmpty()
        && entries.stream().allMatch(LayerEntry::isInProjectFile)) {
      String why = "its only entry is " + entries.get(0) + "; --project-files swaps that.";
      services.progress().note(agent.name() + " is left alone, since " + why);
      return false;
    }
    return !entries.isEmpty();
  }

  /** Where the server's entries would stand. Unlike {@link #slotIn}, this refuses nothing. */
  private List<Slot> slotsOfServer(ConfigLayers layers) {
    List<Scope> scopes = layers.agent().scopes(selection.scope());
    List<String> names =
        selector.named() == null
            ? selector.registeredNames(layers, scopes, state)
            : List.of(selector.named());
    if (!names.isEmpty()) {
      return names.stream().map(name -> layers.slot(scopes.get(0), name)).toList();
    }
    Slot guessed = guessedSlot(layers, scopes.get(0));
    return previous(layers, guessed).otherPackage(selector.identity()).isPresent()
        ? List.of()
        : List.of(guessed);
  }

  /** With {@code projectFiles}, a project file's entry is taken where it wins. */
  public Location locate(InstalledAgent agent, boolean projectFiles) {
    ConfigLayers layers = services.layers(agent, selector.folder());
    Slot slot = slotIn(layers);
    Optional<LayerEntry> winner =
        projectFiles ? ProjectFile.winningEntry(layers, slot.server()) : Optional.empty();
    if (winner.isEmpty() || !(winner.get().source() instanceof LayerSource.InFile file)) {
      return new Location(layers, slot);
    }
    Location there =
        new Location(
            services.editing(layers, file.path()),
            new Slot(agent.name(), Scope.PROJECT, winner.get().path()));
    if (selector.nameIn(layers, agent.scopes(null), state).isEmpty()) {
      refuseOtherPackage(there.layers(), there.slot());
    }
    return there;
  }

  /**
   * The entry that is given or runs the project; else one named as in the other agents, or after
   * the package.
   */
  private Slot slotIn(ConfigLayers layers) {
    InstalledAgent agent = layers.agent();
    Scope scope = agent.scopes(selection.scope()).get(0);
    Optional<String> name =
        selector.nameIn(
            layers, scope == Scope.PROJECT ? agent.scopes(null) : List.of(scope), state);
    if (name.isPresent()) {
      return layers.slot(scope, name.get());
    }
    Slot slot = guessedSlot(layers, scope);
    refuseOtherPackage(layers, slot);
    return slot;
  }

  private Slot guessedSlot(ConfigLayers layers, Scope scope) {
    Slot derived = layers.slot(scope, selector.fallbackName());
    PreviousLaunch held = previous(layers, derived);
    boolean mayBeOurs = !held.isNone() && held.otherPackage(selector.identity()).isEmpty();
    return mayBeOurs || others().names().size() != 1
        ? derived
        : layers.slot(scope, others().names().iterator().next());
  }

  private void refuseOtherPackage(ConfigLayers layers, Slot slot) {
    Optional<String> other = previous(layers, slot).otherPackage(selector.identity());
    if (other.isPresent()) {
      String taken = "the name " + slot.server() + " is taken by " + Redactor.maskText(other.get());
      String advice =
          "add --server " + Shell.quote(slot.server()) + " to swap it anyway, or give another name";
      throw new Problem(
          taken + ", which is not this project's package, so that entry was left alone; " + advice);
    }
  }

  /**
   * The source, with the choices that hold for the entry: its own swap's, or those of the entry
   * that a new one would start from.
   */
  public Source sourceFor(Location location) {
    ConfigLayers layers = location.layers();
    Ledger ledger = state.ledgerOf(layers.config().file(), layers.config().format());
    Origin earlier = null;
    for (LayerEntry found : Target.upTo(layers, location.slot())) {
      Optional<Swap> swap =
          ledger.swapAt(found.path()).filter(any -> layers.isAt(found, found.path()));
      if (swap.isPresent() || layers.agent().cli().dialect().hasLaunch(found.entry())) {
        earlier = swap.map(each -> each.writtenAs(found.entry()).origin()).orElse(null);
      }
    }
    return choices.after(earlier);
  }

  /** As {@link #find}, for an entry that is to be written to its file. */
  public Target findToWrite(Location location) {
    InstalledAgent agent = location.layers().agent();
    if (!agent.configured()
        && agent.cli().evidence() == Evidence.THIRD_PARTY
        && location.layers().projectFile().isEmpty()) {
      throw new Problem(
          agent.config()
              + " does not exist, and that path is known only from third parties; add any server in"
              + " the app first, or name the app's file in clients.toml");
    }
    Source source = sourceFor(location);
    TrackedConfig config = new TrackedConfig(location.layers());
    return find(location, source, config.keepingSecretsOut(source.overrides(), source.project()));
  }

  /** The entry at {@code location}, on its way to {@code source}. */
  public Target find(Location location, Source source) {
    return find(location, source, source.overrides());
  }

  private Target find(Location location, Source source, Overrides overrides) {
    ConfigLayers layers = location.layers();
    Slot slot = location.slot();
    PreviousLaunch previous = previous(layers, slot);
    if (previous.isNone() && overrides.kind() != Overrides.Kind.WHOLE_LAUNCH) {
      previous =
          new LaunchFromOtherAgents(others().lenders(), selector.identity(), overrides)
              .insteadOf(previous);
    }
    try {
      LaunchRewrite rewrite =
          new LaunchRewrite(
              previous,
              layers.writtenFor(),
              overrides,
              selector.identity(),
              source.project(),
              layers.host());
      return Target.of(layers, slot, rewrite, source);
    } catch (Problem problem) {
      throw new Problem(layers.edited().path() + ": " + slot.path() + ": " + problem.getMessage());
    }
  }

  public List<String> pointersElsewhere(InstalledAgent agent, List<String> sourceOptions) {
    return selector.pointersElsewhere(services.layers(agent, selector.folder()), sourceOptions);
  }

  private PreviousLaunch previous(ConfigLayers layers, Slot slot) {
    ConfigSnapshot config = layers.config();
    List<LayerEntry> stack = new ArrayList<>(Target.upTo(layers, slot));
    stack.removeIf(found -> holdsAnotherAgentsSecret(layers, found));
    return PreviousLaunch.among(
        stack, layers, state.ledgerOf(config.file(), config.format()), selector.identity());
  }

  /** Some agents read others' configs. Such a launch is borrowed, which leaves its secrets out. */
  private boolean holdsAnotherAgentsSecret(ConfigLayers layers, LayerEntry found) {
    if (found.source().isFile(layers.agent().config())) {
      return false;
    }
    List<String> words = layers.agent().cli().dialect().commandLine(found.entry());
    return selection.configuredAgents(services).stream()
            .anyMatch(other -> found.source().isFile(other.config()))
        && !LaunchFromOtherAgents.takesAllOf(words);
  }

  private Others others() {
    if (others == null) {
      others = new Others(new HashSet<>(), new LinkedHashMap<>());
      for (InstalledAgent agent : selection.configuredAgents(services)) {
        try {
          ConfigLayers layers = services.layers(agent, selector.folder());
          Optional<String> name = selector.nameIn(layers, agent.scopes(null), state);
          // An entry that only has the server's name is swapped too, and so has as much to lend.
          PreviousLaunch launch =
              previous(
                  layers,
                  layers.slot(agent.scopes(null).get(0), name.orElseGet(selector::fallbackName)));
          if (!launch.isNone()
              && (name.isPresent() || launch.otherPackage(selector.identity()).isEmpty())) {
            name.ifPresent(others.names()::add);
            boolean ownLender = selection.scope() == Scope.USER && agent.scopes(null).size() > 1;
            String lender = ownLender ? agent.name() + " in this project" : agent.name();
            others.lenders().put(lender, new LaunchFromOtherAgents.Lender(agent.cli(), launch));
          }
        } catch (Problem unreadable) {
          // An agent that cannot be read has nothing to lend.
        }
      }
    }
    return others;
  }
}

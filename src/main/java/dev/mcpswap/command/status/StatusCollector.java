package dev.mcpswap.command.status;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.ProjectFile;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.MonorepoMembers;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.health.EntryReader;
import dev.mcpswap.launch.health.EntryStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what the agents run for one server, or for every recorded swap. */
public final class StatusCollector {
  private final Services services;
  private final State state;
  private final List<EntryStatus> entries = new ArrayList<>();
  private final List<StatusReport.Unreadable> unreadable = new ArrayList<>();
  private final Map<String, StatusReport.Unreadable> passedOver = new LinkedHashMap<>();
  private final EntryReader reader;

  private StatusCollector(Services services, State state) {
    this.services = services;
    this.state = state;
    this.reader = new EntryReader(services, state);
  }

  /** Which entries are meant. */
  public enum Extent {
    /** The project's, or outside one the swapped ones. */
    SERVER_OR_SWAPS,
    /** The project's, or outside one all that any agent has. */
    SERVER_OR_ALL,
    /** The swapped ones, whatever project this is run in. */
    SWAPS
  }

  public static StatusReport collect(Services services, Selection selection, Extent extent) {
    boolean everySwap = extent == Extent.SWAPS;
    List<InstalledAgent> agents = selection.agents(services);
    if (!everySwap) {
      services.readAhead(agents);
    }
    State state = State.EMPTY;
    Problem stateProblem = null;
    try {
      state = services.store().readState();
    } catch (Problem problem) {
      stateProblem = problem;
    }
    ServerSelector selector = everySwap ? null : selector(services, selection, state);
    StatusCollector collector = new StatusCollector(services, state);
    if (selector != null) {
      collector.addProject(agents, selector, selection);
    }
    if (extent == Extent.SERVER_OR_ALL
        && (selector == null
            || (selection.repo() == null && collector.onlyUsesServers(agents, selector)))) {
      selector = null;
      collector.replaceByEveryServer(agents, selection);
    }
    int others = collector.addRecordedSwaps(selector, selection);
    List<InstalledAgent> shown = new ArrayList<>();
    List<String> withoutEntry = new ArrayList<>();
    for (InstalledAgent agent : agents) {
      if (!selection.needsEntry(agent, services)
          || selector == null
          || collector.entries.stream()
              .anyMatch(entry -> entry.agent().name().equals(agent.name()))) {
        shown.add(agent);
      } else if (agent.isInstalled() && !collector.passedOver.containsKey(agent.name())) {
        withoutEntry.add(agent.name());
      }
    }
    return new StatusReport(
        shown,
        withoutEntry,
        selector,
        collector.entries,
        others,
        collector.unreadable,
        List.copyOf(collector.passedOver.values()),
        state,
        stateProblem);
  }

  /** Adds the project's entries, or at a monorepo's root those of its members that have one. */
  private void addProject(
      List<InstalledAgent> agents, ServerSelector selector, Selection selection) {
    List<ServerSelector> members =
        selection.server() == null
            ? new MonorepoMembers(services, selection, state)
                .registered(selector.project()).stream()
                    .map(member -> new ServerSelector(null, member, member, selector.folder()))
                    .toList()
            : List.of();
    for (ServerSelector one : members.isEmpty() ? List.of(selector) : members) {
      agents.forEach(agent -> addServer(agent, one, selection));
    }
  }

  private void replaceByEveryServer(List<InstalledAgent> agents, Selection selection) {
    entries.clear();
    passedOver.clear();
    for (InstalledAgent agent : agents) {
      EveryServer all = EveryServer.of(agent, selection, services, reader);
      entries.addAll(all.entries());
      unreadable.addAll(all.unreadable());
    }
  }

  /**
   * Adds the swaps in an agent that is not installed, or in a file that it no longer reads. Returns
   * how many are of other servers.
   */
  private int addRecordedSwaps(@Nullable ServerSelector selector, Selection selection) {
    int others = 0;
    for (Ledger ledger : state.ledgers()) {
      for (Swap swap : ledger.swaps()) {
        boolean named =
            selection.server() == null || selection.server().equals(swap.slot().server());
        if (!selection.covers(ledger, swap, services) || shows(ledger, swap)) {
          continue;
        }
        if (selector == null ? named : selector.matches(swap)) {
          addSwap(ledger, swap, selection);
        } else {
          others++;
        }
      }
    }
    return others;
  }

  private boolean shows(Ledger ledger, Swap swap) {
    return entries.stream()
        .filter(entry -> entry.swap() != null && entry.file().equals(ledger.file()))
        .anyMatch(entry -> entry.slot().path().equals(swap.slot().path()));
  }

  private static @Nullable ServerSelector selector(
      Services services, Selection selection, State state) {
    Host host = services.host();
    boolean nowhere = !host.hasCwd() && selection.repo() == null;
    Project project = nowhere ? Project.at(host.cwdOrRoot()) : selection.project(host);
    boolean named = selection.server() != null || selection.repo() != null;
    MonorepoMembers members = new MonorepoMembers(services, selection, state);
    if (!named
        && (nowhere
            || (!project.isRecognised()
                && members.registered(project).isEmpty()
                && (!project.canBeMatched() || !members.isRegistered(project, project))))) {
      return null;
    }
    try {
      return selection.selector(project, project, project);
    } catch (Problem brokenSettings) {
      services.progress().warn(brokenSettings.getMessage());
      return new ServerSelector(null, project, project, selection.agentFolder(project));
    }
  }

  /** Adds the entries that one agent has for {@code subject}, or a row that says there is none. */
  private void addServer(InstalledAgent agent, ServerSelector subject, Selection selection) {
    services
        .forEachKeyOf(agent, subject.folder())
        .forEach(each -> addUnderOneKey(each, subject, selection));
  }

  private void addUnderOneKey(InstalledAgent agent, ServerSelector subject, Selection selection) {
    Scope asked = selection.scope();
    boolean needsEntry = selection.needsEntry(agent, services);
    ConfigLayers layers = services.layers(agent, subject.folder());
    try {
      for (String server : subject.namesIn(layers, agent.scopes(asked), state)) {
        List<EntryStatus> shown =
            reader.rows(layers, server, agent.scopes(asked), subject.project());
        if (needsEntry) {
          shown.removeIf(
              row ->
                  row.swap() == null
                      && !(agent.cli().dialect().hasLaunch(row.entry())
                          && (agent.isInstalled() || row.source().isFile(agent.config()))));
        } else if (shown.isEmpty()) {
          List<String> source = List.of("--repo", subject.project().folder().toString());
          Slot slot = layers.slot(agent.scopes(asked).get(0), server);
          shown.add(
              reader
                  .status(layers, slot, layers.config(), subject.project())
                  .noting(subject.pointersElsewhere(layers, source)));
        }
        // A user's entry is the same under every key.
        shown.removeIf(
            row -> agent.spelling() != null && entries.stream().anyMatch(row::isSameEntry));
        entries.addAll(shown);
      }
    } catch (Problem problem) {
      StatusReport.Unreadable config =
          new StatusReport.Unreadable(agent.name(), agent.config(), problem);
      if (needsEntry) {
        // It may have nothing to do with this server. A swap that is recorded in it is an error.
        passedOver.put(agent.name(), config);
      } else {
        unreadable.add(config);
      }
    }
  }

  /** Whether this is a project that uses servers, and is none that any agent runs. */
  private boolean onlyUsesServers(List<InstalledAgent> agents, ServerSelector selector) {
    return selector.named() == null
        && unreadable.isEmpty()
        && entries.stream().noneMatch(row -> row.entry().isPresent() || row.swap() != null)
        && agents.stream()
            .flatMap(agent -> services.layers(agent, selector.folder()).allEntries().stream())
            .anyMatch(found -> found.scope() == Scope.PROJECT);
  }

  /**
   * Adds a recorded swap as seen from the folder that it was made for. A user entry follows --in.
   */
  private void addSwap(Ledger ledger, Swap swap, Selection selection) {
    Host host = services.host();
    Optional<CLIInfo> cli = services.registry().named(swap.slot().cli());

    try {
      if (cli.isEmpty()) {
        String undo = "`" + swap.slot().command("revert") + "` still undoes its swap";
        throw new Problem("mcpswap has no row for this CLI any more; " + undo);
      }
      InstalledAgent agent = InstalledAgent.locate(cli.get(), host);
      Path repo = swap.latest().origin().repo();
      // A project's entry is keyed by its folder, which may be all that is left of the checkout.
      Path own = swap.latest().origin().agentFolder();
      Path folder =
          Files.isDirectory(own) ? own : swap.slot().project().map(host::resolve).orElse(own);
      Project project = Project.at(Files.isDirectory(repo) ? repo : host.cwdOrRoot());
      if (selection.folder() != null && swap.slot().scope() != Scope.PROJECT) {
        folder = selection.agentFolder(project);
      }
      ConfigLayers layers = services.layers(agent.under(swap.slot()), folder);
      if (swap.slot().isInProjectFile()) {
        layers = ProjectFile.of(ledger, services.registry()).map(layers::editing).orElse(layers);
      }
      ConfigSnapshot config = services.store().configs().read(ledger.file(), ledger.format());
      entries.add(reader.status(layers, swap.slot(), config, project));
    } catch (Problem problem) {
      if (unreadable.stream()
          .noneMatch(known -> known.problem().getMessage().equals(problem.getMessage()))) {
        unreadable.add(new StatusReport.Unreadable(swap.slot().cli(), ledger.file(), problem));
      }
    }
  }
}

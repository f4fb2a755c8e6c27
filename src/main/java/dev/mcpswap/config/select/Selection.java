package dev.mcpswap.config.select;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which entries the user means. What is null or empty was not narrowed down.
 *
 * @param repo the server's checkout
 * @param folder where the agents are started
 */
public record Selection(
    @Nullable Path repo,
    @Nullable Path folder,
    @Nullable String server,
    List<CLIInfo> clis,
    @Nullable Scope scope) {
  /**
   * The agents named, else those that have a config. Editors and apps read some of these files too,
   * so no program has to be on PATH.
   */
  public List<InstalledAgent> agents(Services services) {
    return clis.isEmpty()
        ? configuredAgents(services)
        : clis.stream().map(cli -> InstalledAgent.locate(cli, services.host())).toList();
  }

  /** Whether {@code agent} counts only if it has an entry for the server already. */
  public boolean needsEntry(InstalledAgent agent, Services services) {
    return clis.isEmpty() && !(services.registry().isUsual(agent.cli()) && agent.isInstalled());
  }

  /** Every agent that has a config, whether or not it is one of those that the user means. */
  public List<InstalledAgent> configuredAgents(Services services) {
    return InstalledAgent.configuredAmong(services.registry().all(), services.host());
  }

  public Project project(Host host) {
    if (repo != null) {
      return Project.at(repo);
    }
    Project nearest = Project.nearest(host.cwd());
    // A stray script or manifest does not make all that lies in a home folder one project.
    return nearest.isHome(host)
            && nearest.names().isEmpty()
            && !Files.exists(nearest.settingsFile())
        ? Project.bare(host.cwd())
        : nearest;
  }

  /**
   * The server in question. A pull request has no say in which entry, and so which secrets, it
   * gets, unless the working tree has nothing to go by.
   */
  public ServerSelector selector(Project workingTree, Project candidate, Project here) {
    Project identity = workingTree.isRecognised() ? workingTree : candidate;
    String named = server == null ? identity.settings().server() : server;
    return new ServerSelector(named, workingTree, identity, agentFolder(here));
  }

  /** Where the agents are started, for a command that is run in or on {@code here}. */
  public Path agentFolder(Project here) {
    if (folder != null && !Files.isDirectory(folder)) {
      throw new Problem(
          folder + " is not a folder; --in takes the one in which you start your agents");
    }
    return folder == null ? here.folder() : FileContents.realPath(folder);
  }

  /** Whether a recorded swap is in one of these agents, and in this scope. */
  public boolean covers(Ledger ledger, Swap swap, Services services) {
    Slot slot = swap.slot();
    boolean inAgent =
        clis.isEmpty() || clis.stream().anyMatch(cli -> sees(cli, slot, ledger, services.host()));
    CLIInfo owner = services.registry().named(slot.cli()).orElse(null);
    boolean hasScopes = owner != null && owner.config().has(ConfigFile.Trait.PROJECT_SCOPE);
    return inAgent && (scope == null || !hasScopes || scope == slot.scope());
  }

  /** Two agents can share one file through a link, and then they share the record too. */
  private static boolean sees(CLIInfo cli, Slot slot, Ledger ledger, Host host) {
    if (cli.name().equals(slot.cli())) {
      return true;
    }
    Path config = InstalledAgent.locate(cli, host).config();
    return (Files.exists(config) && FileContents.realPath(config).equals(ledger.file()))
        || (slot.isInProjectFile() && cli.layering().projectLayerOf(ledger.file()).isPresent());
  }
}

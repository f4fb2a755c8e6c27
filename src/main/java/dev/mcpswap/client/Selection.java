package dev.mcpswap.client;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Scope;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.project.Project;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.ConfigFile;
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
  /** The clients named, else those that are installed and configured. */
  public List<InstalledClient> clients(Services services) {
    return clis.isEmpty()
        ? configuredClients(services).stream().filter(InstalledClient::isInstalled).toList()
        : clis.stream().map(cli -> InstalledClient.locate(cli, services.host())).toList();
  }

  /** Whether {@code client} counts only if it has an entry for the server already. */
  public boolean needsEntry(InstalledClient client, Services services) {
    return clis.isEmpty() && !services.registry().isUsual(client.cli());
  }

  /** Every client that has a config, whether or not it is one of those that the user means. */
  public List<InstalledClient> configuredClients(Services services) {
    return InstalledClient.configuredAmong(services.registry().all(), services.host());
  }

  public Project project(Host host) {
    return repo == null ? Project.nearest(host.cwd()) : Project.at(repo);
  }

  /**
   * The server in question. A pull request has no say in which entry, and so which secrets, it
   * gets, unless the working tree has nothing to go by.
   */
  public ServerSelector selector(Project workingTree, Project candidate, Project here) {
    Project identity = workingTree.isRecognised() ? workingTree : candidate;
    return new ServerSelector(
        server == null ? identity.settings().server() : server,
        workingTree,
        identity,
        agentFolder(here));
  }

  /** Where the agents are started, for a command that is run in or on {@code here}. */
  public Path agentFolder(Project here) {
    if (folder != null && !Files.isDirectory(folder)) {
      throw new Problem(
          folder + " is not a folder; --in takes the one in which you start your agents");
    }
    return folder == null ? here.folder() : FileContents.realPath(folder);
  }

  /** Whether a recorded swap is in one of these clients, and in this scope. */
  public boolean covers(Ledger ledger, Swap swap, Services services) {
    // Two clients can share one file through a link, and then they share the record too.
    boolean inClient =
        clis.isEmpty()
            || clis.stream()
                .anyMatch(
                    cli ->
                        cli.name().equals(swap.slot().cli())
                            || reads(cli, ledger, services.host())
                            || (swap.slot().isInProjectFile()
                                && cli.layering().projectLayerOf(ledger.file()).isPresent()));
    boolean hasScopes =
        services
            .registry()
            .named(swap.slot().cli())
            .filter(cli -> cli.config().has(ConfigFile.Trait.PROJECT_SCOPE))
            .isPresent();
    return inClient && (scope == null || !hasScopes || scope == swap.slot().scope());
  }

  private static boolean reads(CLIInfo cli, Ledger ledger, Host host) {
    Path config = InstalledClient.locate(cli, host).config();
    return Files.exists(config) && FileContents.realPath(config).equals(ledger.file());
  }
}

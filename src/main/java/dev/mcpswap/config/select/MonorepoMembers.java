package dev.mcpswap.config.select;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Problem;
import java.nio.file.Files;
import java.util.List;

/** Chooses among the members of a monorepo, when a command is run at its root. */
public record MonorepoMembers(Services services, Selection selection, State state) {
  /** The project to swap: {@code root} itself, unless it has no server and one member is meant. */
  public Project choose(Project root) {
    boolean isSwapped =
        state.ledgers().stream()
            .flatMap(ledger -> ledger.swaps().stream())
            .anyMatch(
                swap ->
                    swap.latest().origin().repo().equals(root.folder())
                        && swap.latest().origin().choices().entry() != null
                        && (selection.server() == null
                            || selection.server().equals(swap.slot().server())));
    List<Project> members = isSwapped || root.isLaunchable() ? List.of() : root.members();
    List<Project> meant = members.stream().filter(member -> isRegistered(member, root)).toList();
    if (meant.isEmpty() && !members.isEmpty() && !isRegistered(root, root)) {
      List<Project> published = members.stream().filter(root::publishes).toList();
      return published.size() == 1 ? published.get(0) : root;
    }
    if (meant.size() > 1) {
      List<String> names =
          meant.stream().map(each -> root.folder().relativize(each.folder()).toString()).toList();
      String several =
          "several members of " + root.folder() + " (" + String.join(", ", names) + ")";
      throw new Problem("your agents run " + several + "; choose one with --repo or --server");
    }

    return meant.size() == 1 ? meant.get(0) : root;
  }

  /** The members that some agent has an entry for; none if {@code root} has a server itself. */
  public List<Project> registered(Project root) {
    boolean isRoot =
        root.isRecognised() ? !root.isLaunchable() : Files.exists(root.folder().resolve(".git"));
    return isRoot
        ? root.members().stream().filter(member -> isRegistered(member, root)).toList()
        : List.of();
  }

  public boolean isRegistered(Project project, Project root) {
    ServerSelector selector =
        new ServerSelector(null, project, project, selection.agentFolder(root));
    for (InstalledAgent agent : selection.configuredAgents(services)) {
      try {
        List<String> names =
            selector.registeredNames(
                services.layers(agent, selector.folder()), agent.scopes(null), state);
        if (selection.server() == null ? !names.isEmpty() : names.contains(selection.server())) {
          return true;
        }
      } catch (Problem unreadable) {
        // That is reported with the agent's own result.
      }
    }
    return false;
  }
}

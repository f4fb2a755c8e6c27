package dev.mcpswap.inspect;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Scope;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Snapshot;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.registry.Dialect;
import dev.mcpswap.source.Project;
import dev.mcpswap.store.State;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The server that a command is about.
 *
 * @param named its name, if the user or the repository's settings give one
 * @param projects the checkout, and the same as a pull request declares it
 */
public record Subject(@Nullable String named, List<Project> projects) {
  public Project project() {
    return projects.get(0);
  }

  /** The name to use where {@link #registeredNames} has none. */
  public String fallbackName() {
    return named == null ? projects.get(projects.size() - 1).defaultServerName() : named;
  }

  /** The names to report on: the given one, else those found, else the derived one. */
  public List<String> namesIn(Viewpoint view, List<Scope> scopes, State state) {
    List<String> found = named == null ? registeredNames(view, scopes, state) : List.of();
    return found.isEmpty() ? List.of(fallbackName()) : found;
  }

  /** The one name to act on. */
  public String nameIn(Viewpoint view, List<Scope> scopes, State state) {
    List<String> names = namesIn(view, scopes, state);
    if (names.size() > 1) {
      throw new Problem(
          view.agent().config()
              + ": several entries run this project ("
              + String.join(", ", names)
              + "); choose one with --server");
    }
    return names.get(0);
  }

  /**
   * The names under which the CLI runs this project. The user's own file comes first: a repository
   * often ships an entry for its developers.
   */
  public List<String> registeredNames(Viewpoint view, List<Scope> scopes, State state) {
    Agent agent = view.agent();
    Snapshot config = view.config();
    List<KeyPath> containers =
        scopes.stream().flatMap(scope -> agent.containers(scope, view.folder()).stream()).toList();
    Set<String> own = new LinkedHashSet<>();
    Set<String> elsewhere = new LinkedHashSet<>();
    for (Swap swap : state.ledgerOf(config.file(), config.format()).swaps()) {
      if (swap.latest().origin().repo().equals(project().folder())
          && containers.contains(swap.slot().path().parent())) {
        own.add(swap.slot().server());
      }
    }
    for (Viewpoint.Found found :
        project().isRecognised() ? view.allEntries() : List.<Viewpoint.Found>of()) {
      if (isRunBy(agent.cli().dialect(), found.entry())) {
        boolean isOwn =
            view.isAt(found, found.path()) && containers.contains(found.path().parent());
        (isOwn ? own : elsewhere).add(found.path().last());
      }
    }
    return List.copyOf(own.isEmpty() ? elsewhere : own);
  }

  private boolean isRunBy(Dialect dialect, Value entry) {
    List<String> words = dialect.commandLine(entry);
    return projects.stream().anyMatch(project -> project.isRunBy(words));
  }
}

package dev.mcpswap.config.ledger;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Scope;
import java.util.List;
import java.util.Optional;

/** The place of one server's entry in an agent's config. */
public record Slot(String cli, Scope scope, KeyPath path) {
  /**
   * The repository that the entry is keyed by, if it is one repository's entry in the user's file.
   */
  public Optional<String> project() {
    return scope == Scope.PROJECT && path.startsWith(ConfigFile.PROJECTS)
        ? Optional.of(path.keys().get(1))
        : Optional.empty();
  }

  /** On Windows, one repository can have keys in several letter cases. */
  public boolean isForSameProject(Slot other) {
    String own = project().orElse("");
    return PathText.hasDrive(own)
        ? own.equalsIgnoreCase(other.project().orElse(""))
        : project().equals(other.project());
  }

  /** Whether the entry stands in a file of a project's own. */
  public boolean isInProjectFile() {
    return scope == Scope.PROJECT && project().isEmpty();
  }

  public String server() {
    return path.last();
  }

  /** A mcpswap command that is about this entry. */
  public Fix.Command command(String name) {
    boolean needsOption = isInProjectFile() && name.equals("use-local");
    List<String> options = needsOption ? List.of("--project-files") : List.of();
    return new Fix.Command(name, List.of(cli), server(), scope, options);
  }
}

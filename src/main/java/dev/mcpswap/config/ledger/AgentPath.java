package dev.mcpswap.config.ledger;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The path by which an agent opens its config. Links are not followed: where it leads can change.
 *
 * @param locked whether the agent writes under a lock of its own
 */
public record AgentPath(String cli, Path path, boolean locked) {
  public static final String LOCK_ENDING = ".lock";

  /** The agent's lock folder, which stands beside the link if the path is one. */
  public Optional<Path> lock() {
    return locked
        ? Optional.of(path.resolveSibling(path.getFileName() + LOCK_ENDING))
        : Optional.empty();
  }

  // Written out for the reason given in KeyPath.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AgentPath that && cli.equals(that.cli) && path.equals(that.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}

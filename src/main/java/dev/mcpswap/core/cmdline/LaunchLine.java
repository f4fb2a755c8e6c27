package dev.mcpswap.core.cmdline;

import org.jspecify.annotations.Nullable;

/**
 * The launch in an entry's words. If it stands in one of them, as after {@code sh -c}, then {@code
 * command} is of that script's words.
 *
 * @param scriptAt that word; -1 if there is none
 * @param beyond what that script does besides the launch, if it is not plain
 */
public record LaunchLine(
    ServerCommand command, int scriptAt, @Nullable ShellScript script, @Nullable String beyond) {
  static LaunchLine of(ServerCommand command) {
    return new LaunchLine(command, -1, null, null);
  }
}

package dev.mcpswap.relay;

import dev.mcpswap.checkout.build.BuildLock;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a relay serves. */
sealed interface Code permits WatchedCode, RunningServer {
  /** A server to start or to contact, whose files no build changes until {@code lock} is closed. */
  record Ready(Endpoint endpoint, BuildLock lock) {}

  /** Takes the surroundings that the agent gave the relay. */
  static Code of(
      WatchPlan plan, SwapFollower swaps, Host agent, KnownSecrets secrets, Progress progress) {
    return Endpoint.ofRelay(swaps.command(plan), agent) instanceof Endpoint.Url url
        ? new RunningServer(plan, url, agent)
        : new WatchedCode(plan, swaps, agent, secrets, progress);
  }

  WatchPlan plan();

  /** Where the answers of this launch are kept, for all relays that have it. */
  Path answersFile();

  /** Builds the sources as they are, unless somebody has. */
  Ready build();

  /** The last good build, if it is whole. */
  default Optional<Ready> lastGood() {
    return Optional.empty();
  }

  default boolean exists() {
    return true;
  }

  /** The files that differ from those of the last {@link #build}, whether or not that went well. */
  default Set<String> changes() {
    return Set.of();
  }

  /**
   * Stops watching those of the {@code changed} files that are now known to be the server's own,
   * and returns them.
   */
  default List<String> dropServerFiles(Set<String> changed, ServerFiles files) {
    return List.of();
  }

  /** Windows lets no build replace a program or a jar that is running. */
  default boolean buildsOnlyAlone() {
    return false;
  }

  /** Whether a build runs a step or waits for another, and does not merely look. */
  default boolean isBusy() {
    return false;
  }

  /** Cancels the build that runs, and every later one. */
  default void abandon() {}
}

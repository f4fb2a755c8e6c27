package dev.mcpswap.relay.phase;

import dev.mcpswap.core.Problem;
import java.util.Set;

/** What a phase asks the relay to do. */
public sealed interface Action {
  /** Begins a build, for the sake of the {@code edited} files if there are any. */
  record Build(Set<String> edited) implements Action {}

  /**
   * Starts what was built. The old server ends once it has answered its open calls.
   *
   * @param yieldsToEdits whether an edit ends a start that is slow
   */
  record Start(boolean yieldsToEdits) implements Action {}

  /**
   * Starts what was built before, if nothing is known of any server yet. Without that, the agent
   * would know of no tool whose call could show it the failure.
   */
  record StartLastBuild() implements Action {}

  record Log(Problem failure) implements Action {}
}

package dev.mcpswap.relay.phase;

import dev.mcpswap.core.Problem;
import java.util.List;
import java.util.Set;

/** What a phase asks the relay to do. */
public sealed interface Action {
  /** Begins a build, for the sake of the {@code edited} files if there are any. */
  record Build(Set<String> edited) implements Action {}

  /**
   * Replaces the server.
   *
   * @param yieldsToEdits whether an edit ends a start that is slow
   */
  record Start(List<String> command, boolean yieldsToEdits) implements Action {}

  /**
   * Starts what was built before, if no server has run yet. Without any, the agent would know of no
   * tool whose call could show it the failure.
   */
  record StartLastBuild() implements Action {}

  record Log(Problem failure) implements Action {}
}

package dev.mcpswap.relay.phase;

import dev.mcpswap.core.Problem;
import java.util.Set;

/** What the relay has seen happen. */
public sealed interface Event {
  /** A request waits, and a look at the sources after its arrival has found no change. */
  record Requested() implements Event {}

  /** These files differ from those of the last build. */
  record Edited(Set<String> files) implements Event {}

  /** A newer swap is in force. */
  record Swapped() implements Event {}

  /** The sources cannot be looked at, or the newest swap cannot be followed. */
  record LookFailed(Problem why) implements Event {}

  /** The build has ended well. */
  record Built() implements Event {}

  record BuildFailed(Problem why) implements Event {}

  /** The new server could not run beside the old one, which has now finished its calls and gone. */
  record MadeRoom() implements Event {}

  /** The new server is where the agent believes it to be. */
  record Started() implements Event {}

  /** The new server has exited, or has not answered in time. */
  record StartFailed(Problem why) implements Event {}

  /** The server that was serving has exited. */
  record Exited(Problem why) implements Event {}
}

package dev.mcpswap.command.observe;

import dev.mcpswap.host.process.OutputTail;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One way in which what a model got differs from what the server sent. Its texts are safe to show.
 *
 * @param place the tool's name, and after a dot the input if it concerns one; empty for a result
 * @param text the same for all places that have had the same change
 * @param details the values, or what is known of the cause
 */
public record Change(Kind kind, String place, String text, List<String> details) {
  /** What has happened. */
  public enum Kind {
    /** The model was not offered the tool. */
    DROPPED,
    /** The call did not reach the server, or the agent did not wait for its result. */
    REFUSED,
    /** The server did not offer the tool to this agent. */
    UNLISTED,
    RENAMED,
    CUT,
    REMOVED,
    ADDED,
    CHANGED;

    public boolean isFailure() {
      return this == DROPPED || this == REFUSED;
    }
  }

  static Change of(Kind kind, String place, String text, String... details) {
    return new Change(kind, place, text, Stream.of(details).map(OutputTail::shortened).toList());
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}

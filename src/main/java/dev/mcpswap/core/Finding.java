package dev.mcpswap.core;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that was found out about an entry, a server or mcpswap's own files. Commands differ
 * only in which findings they show, and which of them stop their work.
 *
 * @param cli null if it concerns no single agent
 * @param fix null if there is nothing to do
 */
public record Finding(
    String id, Level level, @Nullable String cli, String message, @Nullable Fix fix) {
  /** Says that there are swaps which were not checked. */
  public static final String OTHER_SWAPS = "other-swaps";

  public static final String NOTE = "note";

  private static final String THE_SERVER = "the server ";

  /** "Could not check" is not "broken". */
  public enum Level {
    OK,
    WARN,
    FAIL,
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** This result with no word of its agent, which is equal for all agents that it is true of. */
  public Finding withoutCli() {
    Fix general = fix instanceof Fix.Command command ? command.forClis(List.of()) : fix;
    return new Finding(id, level, null, message, general);
  }

  /** This for a list about several servers. Its message speaks of "the server", or of none. */
  public Finding about(String server) {
    String named =
        message.startsWith(THE_SERVER)
            ? server + " " + message.substring(THE_SERVER.length())
            : server + ": " + message;
    return new Finding(id, level, cli, named, fix);
  }

  /** The message and its fix as one sentence. */
  public String sentence() {
    return fix == null ? message : message + "; " + fix;
  }

  /** Something worth knowing about an entry, which does not keep it from running. */
  public static Finding note(String message) {
    return ok(NOTE, null, message);
  }

  public static Finding ok(String id, @Nullable String cli, String message) {
    return new Finding(id, Level.OK, cli, message, null);
  }

  public static Finding warn(String id, @Nullable String cli, String message, @Nullable Fix fix) {
    return new Finding(id, Level.WARN, cli, message, fix);
  }

  public static Finding fail(String id, @Nullable String cli, String message, @Nullable Fix fix) {
    return new Finding(id, Level.FAIL, cli, message, fix);
  }

  public static Finding unknown(String id, @Nullable String cli, String message) {
    return new Finding(id, Level.UNKNOWN, cli, message, null);
  }
}

package dev.mcpswap.core;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that was found out about an entry, a server or mcpswap's own files. Commands differ
 * only in which findings they show, and which of them stop their work.
 *
 * @param cli null if it concerns no single agent
 * @param fix null if there is nothing to do, as for all that is fine
 * @param server null unless it stands in a list about several; its message speaks of "the server"
 * @param details further lines, such as the end of the server's output
 */
public record Finding(
    String id,
    Level level,
    @Nullable String cli,
    String message,
    @Nullable Fix fix,
    @Nullable Server server,
    List<String> details) {
  public Finding {
    fix = level == Level.OK ? null : fix;
  }

  public Finding(String id, Level level, @Nullable String cli, String message, @Nullable Fix fix) {
    this(id, level, cli, message, fix, null, List.of());
  }

  public static final String NOTE = "note";

  /** One of the agent's other files cannot be read. */
  public static final String UNREADABLE_LAYER = "unreadable-layer";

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

  /**
   * Whom a finding is about.
   *
   * @param project the repository that the entry is for, where the list has those of several
   */
  public record Server(String name, @Nullable String project) {
    @Override
    public String toString() {
      return project == null ? name : name + " (for " + project + ")";
    }
  }

  public Finding about(Server whom) {
    return new Finding(id, level, cli, message, fix, whom, details);
  }

  public Finding withDetails(List<String> lines) {
    return new Finding(id, level, cli, message, fix, server, lines);
  }

  /** The message, with the server's name in it. */
  public String namingServer() {
    if (server == null) {
      return message;
    }
    return message.startsWith(THE_SERVER)
        ? server + " " + message.substring(THE_SERVER.length())
        : server + ": " + message;
  }

  /** Whether something is, or may be, amiss. */
  public boolean isAmiss() {
    return level == Level.FAIL || level == Level.WARN;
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

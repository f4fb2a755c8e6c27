package dev.mcpswap.core;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one of doctor's checks.
 *
 * @param cli null if it concerns no single agent
 * @param fix null if there is nothing to do
 */
public record Finding(
    String id, Level level, @Nullable String cli, String message, @Nullable Fix fix) {
  /** Says that there are swaps which were not checked. */
  public static final String OTHER_SWAPS = "other-swaps";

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
    return new Finding(
        id,
        level,
        null,
        message,
        fix instanceof Fix.Command command ? command.forClis(List.of()) : fix);
  }

  public static Finding ok(String id, @Nullable String cli, String message) {
    return new Finding(id, Level.OK, cli, message, null);
  }

  public static Finding warn(String id, @Nullable String cli, String message, Fix fix) {
    return new Finding(id, Level.WARN, cli, message, fix);
  }

  public static Finding fail(String id, @Nullable String cli, String message, Fix fix) {
    return new Finding(id, Level.FAIL, cli, message, fix);
  }

  public static Finding unknown(String id, @Nullable String cli, String message) {
    return new Finding(id, Level.UNKNOWN, cli, message, null);
  }
}

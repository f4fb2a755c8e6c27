package dev.mcpswap.inspect;

import dev.mcpswap.model.Shell;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one of doctor's checks.
 *
 * @param cli null if it concerns no single CLI
 * @param fix a command to copy, or what to edit; empty if there is nothing to do
 */
public record Check(String id, Level level, @Nullable String cli, String message, String fix) {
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

  /** The same result, said of another CLI or of none. */
  public Check about(@Nullable String other) {
    return new Check(id, level, other, message, fix);
  }

  /** The fix of opening a file in the user's editor. */
  static String editing(Object file) {
    return "${EDITOR:-vi} " + Shell.quote(file);
  }

  static Check ok(String id, @Nullable String cli, String message) {
    return new Check(id, Level.OK, cli, message, "");
  }

  static Check warn(String id, @Nullable String cli, String message, String fix) {
    return new Check(id, Level.WARN, cli, message, fix);
  }

  static Check fail(String id, @Nullable String cli, String message, String fix) {
    return new Check(id, Level.FAIL, cli, message, fix);
  }

  static Check unknown(String id, @Nullable String cli, String message) {
    return new Check(id, Level.UNKNOWN, cli, message, "");
  }
}

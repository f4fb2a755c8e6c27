package dev.mcpswap.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Spells a program's path without the links that last only as long as a shell or a login, as those
 * of fnm do. Other links stay: {@code current} or {@code opt/node} outlasts what it leads to.
 */
public final class LastingPath {
  /** As many as a time in seconds has. */
  private static final int TIMESTAMP_DIGITS = 10;

  private LastingPath() {}

  public static Path of(Path program, Map<String, String> env) {
    for (Path folder = program.getParent(); folder != null; folder = folder.getParent()) {
      if ((isTemporary(folder, env) || hasTimestamp(folder)) && FileContents.isLink(folder)) {
        try {
          Path target =
              Files.isSymbolicLink(folder)
                  ? folder.resolveSibling("").toRealPath().resolve(Files.readSymbolicLink(folder))
                  : folder.toRealPath();
          return target.equals(folder)
              ? program
              : of(target.resolve(folder.relativize(program)).normalize(), env);
        } catch (IOException gone) {
          return program;
        }
      }
    }
    return program;
  }

  private static boolean isTemporary(Path folder, Map<String, String> env) {
    for (String variable : List.of("XDG_RUNTIME_DIR", "TMPDIR")) {
      String place = env.getOrDefault(variable, "");
      if (place.length() > 1
          && folder.toString().startsWith(place.endsWith("/") ? place : place + "/")) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasTimestamp(Path folder) {
    String name = String.valueOf(folder.getFileName());
    int digits = 0;
    for (int i = 0; i < name.length() && digits < TIMESTAMP_DIGITS; i++) {
      digits = Character.isDigit(name.charAt(i)) ? digits + 1 : 0;
    }
    return digits == TIMESTAMP_DIGITS;
  }
}

package dev.mcpswap.host;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The caller's surroundings, as they were before the launcher changed them to start Java. */
public final class Caller {
  /** Goes before the name of a variable that the launcher has set aside. Empty means unset. */
  private static final String SET_ASIDE = "MCPSWAP_CALLERS_";

  private Caller() {}

  public static Host host() {
    Map<String, String> env = environment();
    String folder = System.getProperty("user.dir", "");
    if (Boolean.getBoolean("mcpswap.folderIsGone")) {
      return Host.withoutFolder(env, "the current folder is gone; change to one that exists");
    }
    return Undecodable.isIn(folder)
        ? Host.withoutFolder(env, Undecodable.message("the name of the current folder"))
        : new Host(env, Path.of(folder));
  }

  private static Map<String, String> environment() {
    Map<String, String> given = System.getenv();
    Map<String, String> env = new HashMap<>();
    // Windows has Path and SystemRoot, where every list of names has capitals.
    boolean windows = Os.CURRENT == Os.WINDOWS;
    given.forEach((name, value) -> env.put(windows ? name.toUpperCase(Locale.ROOT) : name, value));
    for (Map.Entry<String, String> variable : given.entrySet()) {
      if (variable.getKey().startsWith(SET_ASIDE)) {
        String name = variable.getKey().substring(SET_ASIDE.length());
        env.remove(variable.getKey());
        env.remove(name);
        if (!variable.getValue().isEmpty()) {
          env.put(name, variable.getValue());
        }
      }
    }
    return env;
  }
}

package dev.mcpswap.watch;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.LastingPath;
import dev.mcpswap.host.Undecodable;
import dev.mcpswap.model.PathText;
import dev.mcpswap.model.Regex;
import dev.mcpswap.secrets.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The environment of a relay's builds. They need the tools of the shell in which the swap was made,
 * whatever the agent passes on. A secret can have any name, so only what is known to be harmless is
 * stored: paths, and the settings of toolchains.
 */
public final class BuildVariables {
  private static final String SETTINGS =
      "(?i)USER|LOGNAME|LANG|LC_\\w+|TZ|CC|CXX|PATHEXT|USERNAME|HOMEDRIVE|HOMEPATH|SYSTEMDRIVE|OS|GO[A-Z0-9]+|\\w*(FLAGS|_OPTS|_OPTIONS)|\\w+_PROXY"
          + "|(ASDF|BUN|CARGO|CGO|CONDA|COREPACK|GRADLE|MAVEN|MISE|NIX|NODE|NPM_CONFIG|PNPM|PYENV|RUSTC?|RUSTUP|UV|YARN)_\\w+";

  private BuildVariables() {}

  /** Those of {@code shell} that a plan keeps. */
  public static Map<String, String> toStore(Host shell) {
    Map<String, String> env = new HashMap<>(shell.env());
    env.entrySet().removeIf(each -> !isHarmless(each.getKey(), each.getValue()));
    // It may not outlast the shell.
    env.remove("TMPDIR");
    env.put(
        "PATH",
        shell.searchPath().stream()
            .map(folder -> LastingPath.of(folder.resolve("."), shell.env()).normalize().toString())
            .collect(Collectors.joining(shell.os().listSeparator())));
    return env;
  }

  /** The stored ones; for the user's own code, over those that the agent has passed on. */
  static Map<String, String> forBuild(WatchPlan plan, Host agent) {
    Map<String, String> env = new HashMap<>(plan.code().trusted() ? agent.env() : Map.of());
    env.keySet().removeAll(plan.envKeys());
    env.putAll(plan.code().env());
    return env;
  }

  private static boolean isHarmless(String name, String value) {
    return (PathText.isAbsolute(value) || Regex.matches(name, SETTINGS))
        && !Undecodable.isIn(value)
        && !Redactor.isSecret(name, value);
  }
}

package dev.mcpswap.checkout.watch;

import dev.mcpswap.host.Host;
import dev.mcpswap.host.LastingPath;
import dev.mcpswap.host.ToolchainVariables;
import dev.mcpswap.host.Undecodable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The environment of a relay's builds. They need the tools of the shell in which the swap was made,
 * whatever the agent passes on.
 */
public final class BuildVariables {

  private BuildVariables() {}

  /** Those of {@code shell} that a plan keeps. */
  public static Map<String, String> toStore(Host shell) {
    Map<String, String> env = ToolchainVariables.among(shell.env(), Set.of());
    env.values().removeIf(Undecodable::isIn);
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
  public static Map<String, String> forBuild(WatchPlan plan, Host agent) {
    Map<String, String> env = new HashMap<>(plan.code().trusted() ? agent.env() : Map.of());
    env.keySet().removeAll(plan.envKeys());
    env.putAll(plan.code().env());
    return env;
  }
}

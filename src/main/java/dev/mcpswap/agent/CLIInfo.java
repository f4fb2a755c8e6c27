package dev.mcpswap.agent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one agent. A row starts with {@link #named}, and states only how the agent
 * differs from a plain one.
 *
 * @param binary null for an editor or app, which counts as installed if its folder exists
 * @param loginVariables API-key variables that take the place of its stored login
 * @param adapter what its older versions need before they read the config at all
 * @param scriptedRun null if what it gives its model cannot be observed
 */
public record CLIInfo(
    String name,
    List<String> aliases,
    @Nullable String binary,
    ConfigFile config,
    Dialect dialect,
    LaunchRules launchRules,
    Layering layering,
    Reload reload,
    Evidence evidence,
    List<String> loginVariables,
    @Nullable Adapter adapter,
    @Nullable ScriptedRun scriptedRun) {

  /**
   * A package that gives MCP support to versions before {@code builtInSince}. It has its own, more
   * lenient parser.
   */
  public record Adapter(
      String name, Place.User folder, String builtInSince, String installCommand) {}

  /** Starts the row of an agent that keeps its entries in {@code config}. */
  public static CLIInfoBuilder named(String name, Place config) {
    return new CLIInfoBuilder(name, config);
  }
}

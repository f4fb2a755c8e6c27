package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.source.Overrides;
import java.util.List;
import java.util.Map;

/** The arguments of a server that no agent has: those that a first swap would give it. */
public final class PublishedArguments {
  private PublishedArguments() {}

  public static List<String> of(Project project, Overrides overrides, Host host) {
    LaunchPaths paths = new LaunchPaths(host.env(), null, host.cwd(), true);
    return new LaunchFromOtherAgents(Map.of(), project, overrides)
        .insteadOf(PreviousLaunch.of(List.of(), paths, project))
        .keptArguments()
        .stringItems();
  }
}

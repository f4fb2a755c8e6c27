package dev.mcpswap.swap.rewrite;

import dev.mcpswap.host.Host;
import dev.mcpswap.project.LaunchPaths;
import dev.mcpswap.project.Project;
import dev.mcpswap.swap.source.Overrides;
import java.util.List;
import java.util.Map;

/** The arguments of a server that no client has: those that a first swap would give it. */
public final class PublishedArguments {
  private PublishedArguments() {}

  public static List<String> of(Project project, Overrides overrides, Host host) {
    LaunchPaths paths = new LaunchPaths(host.env(), null, host.cwd(), true);
    return new Borrowing(Map.of(), project, overrides)
        .insteadOf(PreviousLaunch.of(List.of(), paths, project))
        .keptArguments()
        .stringItems();
  }
}

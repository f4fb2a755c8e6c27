package dev.mcpswap.relay;

import dev.mcpswap.checkout.build.BuildLock;
import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.Host;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Path;

/** A server that the user runs and restarts, so that there is nothing to watch or to build. */
record RunningServer(WatchPlan plan, Endpoint.Url url, Host host) implements Code {
  @Override
  public Path answersFile() {
    return BuildFolder.of(plan.code().project(), host.withMore(plan.code().env()))
        .resolve(".answers-" + RelayCall.digest(url.url() + plan.surroundings()));
  }

  @Override
  public Ready build() {
    return new Ready(url, BuildLock.none());
  }
}

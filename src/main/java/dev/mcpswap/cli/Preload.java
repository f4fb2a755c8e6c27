package dev.mcpswap.cli;

import dev.mcpswap.inspect.Agent;
import dev.mcpswap.model.Format;
import dev.mcpswap.plan.Snapshot;
import dev.mcpswap.store.Configs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Parses configs on a second core while the first does other things. Changes no result. */
final class Preload {
  private Preload() {}

  /** Starts with TOML, whose parser takes the longest to load. */
  static void start(List<Agent> agents, Configs configs, boolean withDigests) {
    List<Agent> ordered = new ArrayList<>(agents);
    ordered.sort(Comparator.comparing(agent -> agent.cli().config().format() != Format.TOML));
    Thread thread = new Thread(() -> ordered.forEach(agent -> load(agent, configs, withDigests)));
    thread.setDaemon(true);
    thread.start();
  }

  private static void load(Agent agent, Configs configs, boolean withDigest) {
    try {
      Snapshot config = agent.read(configs);
      if (withDigest) {
        config.digest();
      }
      config.document();
    } catch (RuntimeException | OutOfMemoryError e) {
      // Whoever needs the config meets the same failure, and reports it.
    }
  }
}

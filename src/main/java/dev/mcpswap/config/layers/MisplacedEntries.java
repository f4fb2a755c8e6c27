package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.Place;
import dev.mcpswap.config.layers.settings.Settings;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds entries in a file that the agent takes none from, or under another agent's key. */
record MisplacedEntries(CLIInfo cli, Settings settings) {
  /** The keys under which any agent has its entries, and those that people guess. */
  private static final List<KeyPath> CONTAINERS =
      List.of(
          KeyPath.of("mcpServers"),
          KeyPath.of("mcp_servers"),
          KeyPath.of("mcpservers"),
          KeyPath.of("mcpServer"),
          KeyPath.of("mcp_server"),
          KeyPath.of("servers"),
          KeyPath.of("mcp"),
          KeyPath.of("mcp", "servers"));

  List<LayerEntry> all() {
    List<KeyPath> wrongKeys = new ArrayList<>(CONTAINERS);
    wrongKeys.removeAll(cli.config().containers());
    List<LayerEntry> found = in(Place.EDITED, cli.config().format(), wrongKeys, Scope.USER);
    for (Layering.Layer layer : cli.layering().layers()) {
      // A project's file that has the right key too may be meant for several agents.
      if (layer.place() instanceof Place.Project
          && !settings
              .valueAt(layer.place(), layer.format(), layer.containers().get(0))
              .isPresent()) {
        found.addAll(
            in(
                layer.place(),
                layer.format(),
                CONTAINERS.stream().filter(key -> !layer.containers().contains(key)).toList(),
                Scope.PROJECT));
      }
    }
    cli.layering()
        .mistaken()
        .forEach(place -> found.addAll(in(place, Format.JSONC, CONTAINERS, Scope.USER)));
    // Started in the home folder, the agent has the user's files as a project's too.
    Set<String> seen = new HashSet<>();
    found.removeIf(entry -> !seen.add(entry.toString()));
    return found;
  }

  private List<LayerEntry> in(Place place, Format format, List<KeyPath> containers, Scope scope) {
    List<LayerEntry> found = new ArrayList<>();
    for (LayerSource source : settings.sources(place)) {
      for (KeyPath container : containers) {
        settings
            .valueAt(source, format, container)
            .members()
            .forEach(
                (name, entry) -> {
                  if (cli.dialect().hasLaunch(entry) || entry.get("command").isPresent()) {
                    found.add(
                        new LayerEntry(
                            source,
                            scope,
                            container.child(name),
                            entry,
                            null,
                            Layering.Merge.REPLACE));
                  }
                });
      }
    }
    return found;
  }
}

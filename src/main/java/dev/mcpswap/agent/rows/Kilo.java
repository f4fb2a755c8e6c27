package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Dialect.Trait.NEEDS_TYPE;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.KeyPath;
import java.util.ArrayList;
import java.util.List;

/** Kilo Code, a fork of opencode that still reads files of that name. */
final class Kilo {
  private Kilo() {}

  static CLIInfo row() {
    List<Layer> layers = new ArrayList<>();
    for (String name :
        List.of("config.json", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc")) {
      layers.add(Layer.at(own(name)));
    }
    layers.add(Layer.at(new Place.Named("KILO_CONFIG", "")));
    for (String folder : List.of("", ".kilocode/", ".kilo/")) {
      for (String name : List.of("opencode.json", "opencode.jsonc", "kilo.json", "kilo.jsonc")) {
        layers.add(Layer.at(Place.inFolderOrAbove(folder + name)));
      }
    }
    layers.add(Layer.at(new Place.Inline("KILO_CONFIG_CONTENT")));
    return CLIInfo.named("kilo", own("kilo.jsonc"))
        .candidates(
            own("kilo.jsonc"),
            own("kilo.json"),
            own("opencode.jsonc"),
            own("opencode.json"),
            own("config.json"))
        .containers(KeyPath.of("mcp"))
        .shape(Opencode.SHAPE)
        .localTypes("local")
        .remote(RemoteShape.of("url", "remote"))
        .switchedOffBy("enabled", false)
        .entryTraits(WRITES_TYPE, NEEDS_TYPE, TYPE_DECIDES)
        .expansion(Expansion.RAW_TEXT)
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(30, "timeout", MILLIS))
        .layers(layers.toArray(new Layer[0]))
        .merge(Merge.DEEP)
        .build();
  }

  private static Place own(String name) {
    return Place.xdgConfig("kilo/" + name);
  }
}

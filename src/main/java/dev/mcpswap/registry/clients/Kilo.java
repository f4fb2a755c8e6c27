package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.Dialect.Trait.NEEDS_TYPE;
import static dev.mcpswap.registry.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.registry.Dialect.Trait.WRITES_TYPE;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.FirstRequest;
import dev.mcpswap.registry.LaunchRules.StartupLimit;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Layering.Merge;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.entry.RemoteShape;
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

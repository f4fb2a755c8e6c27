package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Dialect.Trait.NEEDS_TYPE;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.core.KeyPath;
import java.util.ArrayList;
import java.util.List;

/** Kilo Code, a fork of opencode that still reads files of that name. */
final class Kilo {
  private static final List<String> NAMES =
      List.of("opencode.json", "opencode.jsonc", "kilo.json", "kilo.jsonc");

  private Kilo() {}

  static CLIInfo row() {
    List<Layer> layers = new ArrayList<>();
    for (String name :
        List.of("config.json", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc")) {
      layers.add(Layer.at(own(name)));
    }
    layers.add(Layer.at(new Place.Named("KILO_CONFIG", "")));
    for (String folder : List.of("", ".kilocode/", ".kilo/")) {
      for (String name : NAMES) {
        layers.add(Layer.at(Place.inFolderOrAbove(folder + name)));
      }
    }
    for (String folder : List.of(".kilocode/", ".kilo/")) {
      NAMES.forEach(name -> layers.add(Layer.at(Place.home(folder + name))));
    }
    NAMES.forEach(name -> layers.add(Layer.at(new Place.Named("KILO_CONFIG_DIR", name))));
    layers.add(Layer.at(new Place.Inline("KILO_CONFIG_CONTENT")));
    return Opencode.family("kilo", own("kilo.jsonc"))
        .candidates(
            own("kilo.jsonc"),
            own("kilo.json"),
            own("opencode.jsonc"),
            own("opencode.json"),
            own("config.json"))
        .containers(KeyPath.of("mcp"))
        .entryTraits(WRITES_TYPE, NEEDS_TYPE, TYPE_DECIDES)
        .layers(layers.toArray(new Layer[0]))
        .build();
  }

  private static Place own(String name) {
    return Place.xdgConfig("kilo/" + name);
  }
}

package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.ConfigFile.Trait.IN_SUBFOLDER;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_UNSET_ANYWHERE;
import static dev.mcpswap.registry.Dialect.Trait.USES_CWD;
import static dev.mcpswap.registry.Dialect.Trait.WRITES_ARGS;
import static dev.mcpswap.registry.Place.inFolder;

import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.CLIInfoBuilder;
import dev.mcpswap.registry.Dialect;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.Inheritance;
import dev.mcpswap.registry.LaunchRules.StartFolder;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.Reload;
import dev.mcpswap.registry.entry.RemoteShape;
import dev.mcpswap.registry.entry.Shape;

/** Apps that were not run. Their rows follow their documentation, and say so. */
final class DesktopApps {
  private static final String UNTRIED = "whether it does what its documentation says";

  private DesktopApps() {}

  static CLIInfo claudeDesktop() {
    String name = "Claude/claude_desktop_config.json";
    Place usual = Place.appSettings(name);
    Place packaged =
        Place.under(
            "LOCALAPPDATA",
            "AppData/Local",
            "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/" + name);
    return app("claude-desktop", usual)
        .candidates(new Place.BySystem(usual, usual, packaged), usual)
        .remote(RemoteShape.NONE)
        .entryTraits(Dialect.Trait.GETS_DOCK_PATH)
        .inheritance(Inheritance.FEW)
        .startFolder(StartFolder.ROOT)
        .reload(Reload.OVERWRITES)
        .build();
  }

  static CLIInfo windsurf() {
    return app("windsurf", Place.home(".codeium/windsurf/mcp_config.json"))
        .remote(RemoteShape.of("serverUrl", ""))
        .expansion(Expansion.EDITOR_ENV)
        .build();
  }

  static CLIInfo kiro() {
    return app("kiro", Place.under("KIRO_HOME", ".kiro", "settings/mcp.json"))
        .fileTraits(IN_SUBFOLDER)
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_ARGS)
        .expansion(Expansion.BRACED_IN_ENV)
        .layers(Layer.EDITED, Layer.at(inFolder(".kiro/settings/mcp.json")))
        .build();
  }

  static CLIInfo junie() {
    return app("junie", Place.home(".junie/mcp/mcp.json"))
        .fileTraits(IN_SUBFOLDER)
        .layers(Layer.EDITED, Layer.at(inFolder(".junie/mcp/mcp.json")))
        .unknown(UNTRIED + "; whether a project's entry wins; whether the server is switched off")
        .build();
  }

  static CLIInfo lmstudio() {
    Place usual = Place.home(".lmstudio/mcp.json");
    return app("lmstudio", usual)
        .candidates(usual, Place.home(".cache/lm-studio/mcp.json"))
        .entryTraits(Dialect.Trait.GETS_DOCK_PATH)
        .build();
  }

  static CLIInfo warp() {
    return app("warp", Place.home(".warp/.mcp.json"))
        .fileTraits(REJECTS_UNSET_ANYWHERE)
        .shape(Shape.PLAIN.withKeys("command", "env", "working_directory"))
        .entryTraits(WRITES_ARGS, USES_CWD)
        .expansion(Expansion.BRACED_OR_FAIL)
        .layers(Layer.EDITED, Layer.at(inFolder(".warp/.mcp.json")))
        .unknown(UNTRIED + "; whether a project's entry wins")
        .reload(Reload.BY_ITSELF)
        .build();
  }

  private static CLIInfoBuilder app(String name, Place config) {
    return CLIInfo.named(name, config).foundByFolder().documentedOnly().unknown(UNTRIED);
  }
}

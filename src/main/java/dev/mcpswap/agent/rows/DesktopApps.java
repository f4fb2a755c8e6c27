package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.ConfigFile.Trait.IN_SUBFOLDER;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_UNSET_ANYWHERE;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_ARGS;
import static dev.mcpswap.agent.Place.inFolder;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.CLIInfoBuilder;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartFolder;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;

/** Apps that were not run. Their rows follow their documentation, and say so. */
final class DesktopApps {
  static final String UNTRIED = "whether it does what its documentation says";

  private DesktopApps() {}

  static CLIInfo claudeDesktop() {
    String name = "Claude/claude_desktop_config.json";
    Place usual = Place.appSettings(name);
    Place packaged = Place.localAppData("Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/" + name);
    return app("claude-desktop", usual)
        .candidates(Place.exceptOnWindows(usual, packaged), usual)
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
        .layers(
            Layer.EDITED,
            Layer.at(Place.atRoot(".warp/.mcp.json"))
                .merging(Layering.Merge.BESIDE)
                .behind(Layering.Gate.until("it is started by hand")))
        .reload(Reload.BY_ITSELF)
        .build();
  }

  static CLIInfoBuilder app(String name, Place config) {
    return CLIInfo.named(name, config)
        .foundByFolder()
        .evidence(Evidence.DOCUMENTATION)
        .unknown(UNTRIED);
  }
}

package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Dialect.Trait.REJECTS_MISSING_ARGS;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Dialect.Trait.USES_ENV_FILE;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_ARGS;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.agent.LaunchRules.FirstRequest.INITIALIZE;
import static dev.mcpswap.agent.Place.firstOf;
import static dev.mcpswap.agent.Place.inFolder;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.StartFolder;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Named;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.KeyPath;

/**
 * Editors that were run. Their binary is often not on PATH, so their folder is the sign of them.
 */
final class Editors {
  private Editors() {}

  static CLIInfo vscode() {
    Place file =
        firstOf(
            new Named("VSCODE_PORTABLE", "user-data/User/mcp.json"),
            new Named("VSCODE_APPDATA", "Code/User/mcp.json"),
            Place.appSettings("Code/User/mcp.json"));
    return CLIInfo.named("vscode", file)
        .foundByFolder()
        .containers(KeyPath.of("servers"))
        .remote(RemoteShape.TYPED)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES, USES_ENV_FILE, USES_CWD)
        .expansion(Expansion.EDITOR_ENV)
        .startFolder(StartFolder.HOME)
        .firstRequest(INITIALIZE)
        .layers(Layer.EDITED, Layer.at(inFolder(".vscode/mcp.json")))
        .unknown("which profile is in use, and whether the server is switched off in the editor")
        .build();
  }

  static CLIInfo zed() {
    String name = "zed/settings.json";
    Place file =
        new Place.BySystem(
            firstOf(new Named("FLATPAK_XDG_CONFIG_HOME", name), Place.xdgConfig(name)),
            Place.home(".config/" + name),
            Place.appData("Zed/settings.json"));
    return CLIInfo.named("zed", file)
        .foundByFolder()
        .containers(KeyPath.of("context_servers"))
        .switchedOffBy("enabled", false)
        .entryTraits(WRITES_ARGS, REJECTS_MISSING_ARGS)
        .firstRequest(INITIALIZE)
        .layers(Layer.EDITED, Layer.at(inFolder(".zed/settings.json")).behind(Gate.unseenTrust()))
        .reload(Reload.BY_ITSELF)
        .build();
  }
}

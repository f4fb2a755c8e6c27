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
import dev.mcpswap.agent.CLIInfoBuilder;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.StartFolder;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Named;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import java.util.List;

/**
 * Editors, and the agents inside them. Their binary is often not on PATH, so their folder is the
 * sign of them.
 */
final class Editors {
  private static final Place VSCODE_SERVER =
      Place.under("VSCODE_AGENT_FOLDER", ".vscode-server", "data/User/mcp.json");

  private Editors() {}

  static CLIInfo vscode() {
    Place file =
        firstOf(
            new Named("VSCODE_PORTABLE", "user-data/User/mcp.json"),
            new Named("VSCODE_APPDATA", "Code/User/mcp.json"),
            Place.appSettings("Code/User/mcp.json"));
    return likeVsCode("vscode", file).otherwise(VSCODE_SERVER).build();
  }

  /** What runs on the other end of SSH, WSL or a container. */
  static CLIInfo vscodeServer() {
    return likeVsCode("vscode-server", VSCODE_SERVER).build();
  }

  static CLIInfo vscodeInsiders() {
    return likeVsCode("vscode-insiders", Place.appSettings("Code - Insiders/User/mcp.json"))
        .evidence(Evidence.THIRD_PARTY)
        .build();
  }

  static CLIInfo copilotInJetBrains() {
    String name = "github-copilot/intellij/mcp.json";
    return DesktopApps.app(
            "copilot-jetbrains",
            Place.exceptOnWindows(Place.xdgConfig(name), Place.localAppData(name)))
        .containers(KeyPath.of("servers"))
        .remote(
            RemoteShape.PLAIN
                .withKeys("url", "requestInit", "headers")
                .headersAt("requestInit", "headers"))
        .build();
  }

  static CLIInfo jetBrainsAi() {
    return reported("jetbrains-ai", Place.home(".ai/mcp/mcp.json"))
        .layers(Layer.EDITED, Layer.at(inFolder(".ai/mcp/mcp.json")))
        .build();
  }

  static CLIInfo amazonqInEditors() {
    Place usual = Place.home(".aws/amazonq/default.json");
    return DesktopApps.app("amazonq-ide", usual)
        .candidates(usual, Place.home(".aws/amazonq/agents/default.json"))
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .layers(
            Layer.EDITED,
            Layer.at(inFolder(".amazonq/mcp.json")),
            Layer.at(inFolder(".amazonq/default.json")))
        .build();
  }

  static CLIInfo qoderIde() {
    return reported(
            "qoder-ide",
            Place.exceptOnWindows(
                Place.home(".qoder/mcp.json"), Place.appData("Qoder/SharedClientCache/mcp.json")))
        .remote(RemoteShape.TYPED)
        .build();
  }

  static CLIInfo trae() {
    Gate switchedOn =
        Gate.until("project servers are switched on (mcpswap cannot tell whether they are)");
    return reported("trae", Place.appSettings("Trae/User/mcp.json"))
        .layers(Layer.EDITED, Layer.at(inFolder(".trae/mcp.json")).behind(switchedOn))
        .build();
  }

  private static CLIInfoBuilder reported(String name, Place config) {
    return CLIInfo.named(name, config)
        .foundByFolder()
        .evidence(Evidence.THIRD_PARTY)
        .unknown("whether it does what third parties say of it");
  }

  private static CLIInfoBuilder likeVsCode(String name, Place file) {
    // Versions after 1.114 read Claude Code's file too, with or without its one key.
    Layer shared =
        new Layer(
            inFolder(".mcp.json"),
            Format.JSONC,
            List.of(KeyPath.of("mcpServers"), KeyPath.ROOT),
            null,
            List.of(),
            null);
    return CLIInfo.named(name, file)
        .foundByFolder()
        .containers(KeyPath.of("servers"))
        .remote(RemoteShape.TYPED)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES, USES_ENV_FILE, USES_CWD)
        .expansion(Expansion.EDITOR_ENV)
        .startFolder(StartFolder.HOME)
        .firstRequest(INITIALIZE)
        .layers(Layer.EDITED, shared, Layer.at(inFolder(".vscode/mcp.json")))
        .unknown("which profile is in use, and whether the server is switched off in the editor");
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

package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.Condition.SERVER;
import static dev.mcpswap.registry.Condition.json;
import static dev.mcpswap.registry.ConfigFile.Trait.NEEDS_CONTAINER;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.registry.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.registry.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.registry.Dialect.Trait.USES_CWD;
import static dev.mcpswap.registry.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.registry.Place.inFolderOrAbove;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Condition.Test;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.FirstRequest;
import dev.mcpswap.registry.LaunchRules.StartupLimit;
import dev.mcpswap.registry.Layering.Gate;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.ToolRules;
import dev.mcpswap.registry.entry.RemoteShape;

/** GitHub Copilot CLI. */
final class Copilot {
  private Copilot() {}

  static CLIInfo row() {

    Place.User file = Place.under("COPILOT_HOME", ".copilot", "mcp-config.json");
    Gate trusted =
        Gate.trust(
            json(file.sibling("config.json"), Test.LISTS_FOLDER_OR_PARENT, "trustedFolders"));
    return CLIInfo.named("copilot", file)
        .fileTraits(NEEDS_CONTAINER, REJECTS_EMPTY_FILE)
        .localTypes("local", "stdio")
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES, USES_CWD, NEEDS_STRING_ENV)
        .expansion(Expansion.SHELL_WITH_DEFAULTS)
        .tools(ToolRules.checking("name").naming(SERVER + "-", 64).refreshing())
        .firstRequest(FirstRequest.DISCOVER)
        .startupLimit(StartupLimit.key(60, "timeout", MILLIS))
        .layers(
            Layer.EDITED,
            Layer.at(inFolderOrAbove(".github/mcp.json")).behind(trusted),
            Layer.at(inFolderOrAbove(".mcp.json")).behind(trusted))
        .vetoes(json(file.sibling("settings.json"), Test.LISTS_SERVER, "disabledMcpServers"))
        .build();
  }
}

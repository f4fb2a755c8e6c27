package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.json;
import static dev.mcpswap.agent.ConfigFile.Trait.NEEDS_CONTAINER;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.entry.RemoteShape;

/** GitHub Copilot agent. */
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
        .scriptedRun(scriptedRun())
        .build();
  }

  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of(
        "--allow-all-tools --no-auto-update --disable-builtin-mcps -p <prompt>",
        "COPILOT_PROVIDER_BASE_URL=<url>/v1 COPILOT_PROVIDER_API_KEY=<key> COPILOT_MODEL=scripted"
            + " COPILOT_OFFLINE=true");
  }
}

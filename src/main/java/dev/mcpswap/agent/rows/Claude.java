package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.PLUGIN;
import static dev.mcpswap.agent.Condition.PROJECT;
import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.json;
import static dev.mcpswap.agent.ConfigFile.Trait.LOCK_FOLDER;
import static dev.mcpswap.agent.ConfigFile.Trait.PROJECT_SCOPE;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_TYPE_FOR_URL;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.agent.Place.EDITED;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Plugins;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.agent.VariableSource.Caller;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.Format;
import java.util.List;
import java.util.Map;

/** Claude Code. */
final class Claude {
  private Claude() {}

  static CLIInfo row() {
    Place.User file = Place.under("CLAUDE_CONFIG_DIR", "", ".claude.json");
    Place.User settings = Place.under("CLAUDE_CONFIG_DIR", ".claude", "settings.json");
    Place.Machine servers =
        new Place.Machine(
            "/etc/claude-code",
            "/Library/Application Support/ClaudeCode",
            "/Program Files/ClaudeCode",
            "managed-mcp.json");
    Place managed =
        Place.allOf(
            servers.sibling("managed-settings.json"), servers.sibling("managed-settings.d/*.json"));
    Place merged =
        Place.allOf(
            settings,
            inFolderOrAbove(".claude/settings.json"),
            inFolderOrAbove(".claude/settings.local.json"),
            managed);
    Condition onlyManaged = json(servers, Test.IS_SET);
    Condition onlyPlugins = json(managed, Test.COVERS_MCP, "strictPluginOnlyCustomization");
    return CLIInfo.named("claude", file)
        .candidates(settings.sibling(".config.json"), file)
        .format(Format.JSON)
        .remote(RemoteShape.TYPED)
        .fileTraits(PROJECT_SCOPE, LOCK_FOLDER, REJECTS_EMPTY_FILE)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES, NEEDS_TYPE_FOR_URL, NEEDS_STRING_ENV)
        .expansion(Expansion.BRACED)
        .variables(
            Caller.ALL,
            VariableSource.settings(EDITED),
            VariableSource.settings(settings),
            VariableSource.lateSettings(Place.inFolder(".claude/settings.json")),
            VariableSource.lateSettings(inFolderOrAbove(".claude/settings.local.json")),
            VariableSource.settings(managed))
        .inheritance(Inheritance.ALL.withFolderIn("CLAUDE_PROJECT_DIR"))
        .tools(
            ToolRules.checkingAllBut("inputSchema.properties.+|outputSchema.+")
                .naming("mcp__" + SERVER + "__", 128)
                .refreshingBut(
                    "once it has loaded a tool, it keeps that tool's old description and inputs"
                        + " until /compact or a new conversation"))
        .serverNames("(?!workspace$).*")
        .firstRequest(FirstRequest.DISCOVER)
        .startupLimit(StartupLimit.variable(30, "MCP_TIMEOUT", MILLIS))
        .layers(
            plugins(settings, merged).unless(onlyManaged),
            Layer.EDITED.unless(onlyManaged, onlyPlugins),
            projectFiles(merged).unless(onlyManaged, onlyPlugins),
            Layer.at(EDITED, Format.JSON, "projects", PROJECT, "mcpServers")
                .unless(onlyManaged, onlyPlugins),
            Layer.at(servers))
        .vetoes(
            json(EDITED, Test.LISTS_SERVER, "projects", PROJECT, "disabledMcpServers"),
            json(merged, Test.RULES_DENY, "deniedMcpServers"),
            json(merged, Test.RULES_DO_NOT_ALLOW, "allowedMcpServers"),
            json(managed, Test.SOLE_RULES_DO_NOT_ALLOW))
        .mistakenPlaces(
            settings,
            settings.sibling("settings.local.json"),
            settings.sibling("mcp.json"),
            settings.sibling(".mcp.json"),
            inFolderOrAbove(".claude/settings.json"),
            inFolderOrAbove(".claude/settings.local.json"),
            inFolderOrAbove(".claude/mcp.json"),
            inFolderOrAbove(".claude/.mcp.json"))
        .scriptedRun(scriptedRun())
        .loginVariables("ANTHROPIC_API_KEY")
        .build();
  }

  private static Layer projectFiles(Place settings) {
    return Layer.at(new Place.Project(".mcp.json", Place.Reach.FILE_SYSTEM))
        .behind(
            Gate.until(
                "it is approved",
                json(EDITED, Test.LISTS_SERVER, "projects", PROJECT, "enabledMcpjsonServers"),
                json(settings, Test.LISTS_SERVER, "enabledMcpjsonServers"),
                json(settings, Test.IS_TRUE, "enableAllProjectMcpServers")))
        .unless(
            json(EDITED, Test.LISTS_SERVER, "projects", PROJECT, "disabledMcpjsonServers"),
            json(settings, Test.LISTS_SERVER, "disabledMcpjsonServers"));
  }

  private static Layer plugins(Place.User beside, Place settings) {
    Place plugins =
        new Plugins(
            Plugins.Layout.INDEXED,
            beside.sibling("plugins"),
            settings,
            List.of(".claude-plugin/plugin.json"),
            Map.of(
                "CLAUDE_PLUGIN_ROOT", Plugins.ROOT,
                "CLAUDE_PLUGIN_DATA", Plugins.DATA,
                "CLAUDE_PROJECT_DIR", Condition.FOLDER),
            "plugin:" + Plugins.NAME + ":" + SERVER,
            "disable it in /mcp, or run `claude plugin disable " + PLUGIN + "`");
    Condition enabled = json(settings, Test.IS_TRUE, "enabledPlugins", PLUGIN);
    return Layer.at(plugins)
        .behind(Gate.until("the plugin is enabled", enabled))
        .merging(Merge.BESIDE);
  }

  /** It says only in its debug output why it skips a tool. */
  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of(
        "-p <prompt> --strict-mcp-config --mcp-config <config> --setting-sources user"
            + " --permission-mode default --allowedTools mcp__<server> --debug-to-stderr",
        "ANTHROPIC_BASE_URL=<url> ANTHROPIC_API_KEY=<key> ENABLE_TOOL_SEARCH=false"
            + " CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1");
  }
}

package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.FOLDER;
import static dev.mcpswap.agent.Condition.PROJECT;
import static dev.mcpswap.agent.Condition.toml;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Place.EDITED;
import static dev.mcpswap.agent.Place.inFolder;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static dev.mcpswap.agent.ToolRules.Trait.NEEDS_PLAIN_NAMES;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;

/** Grok, which also runs Claude's and Cursor's entries. */
final class Grok {
  private Grok() {}

  static CLIInfo row() {
    Place.User file = Place.under("GROK_HOME", ".grok", "config.toml");
    Place folders = file.sibling("trusted_folders.toml");
    Place claude = Place.home(".claude.json");
    Gate trusted =
        Gate.trust(toml(folders, Test.IS_TRUE, "folders", FOLDER, "trusted")).shadowing();
    String servers = "mcpServers";
    Place.Machine managed =
        new Place.Machine("/etc/grok", "/etc/grok", "/etc/grok", "managed_config.toml");
    Place defaults = Place.allOf(managed, file.sibling("managed_config.toml"));
    Place required =
        Place.allOf(file.sibling("requirements.toml"), managed.sibling("requirements.toml"));
    return CLIInfo.named("grok", file)
        .format(Format.TOML)
        .containers(KeyPath.of("mcp_servers"))
        .switchedOffBy("enabled", false)
        .entryTraits(NEEDS_STRING_ENV)
        .expansion(Expansion.SHELL_TWICE)
        .tools(
            ToolRules.checkingAllBut("(input|output)Schema.+|execution.*", NEEDS_PLAIN_NAMES)
                .refreshingBut(ToolRules.LISTS_ONCE))
        .serverNames("(?!.*__)[A-Za-z_][\\w-]*(?<!_)")
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(30, "startup_timeout_sec", SECONDS))
        .layers(
            Layer.at(inFolderOrAbove(".mcp.json"), Format.JSONC, servers).behind(trusted),
            Layer.at(Place.home(".cursor/mcp.json"), Format.JSONC, servers),
            Layer.at(inFolder(".cursor/mcp.json"), Format.JSONC, servers).behind(trusted),
            Layer.at(claude, Format.JSON, servers),
            Layer.at(claude, Format.JSON, "projects", PROJECT, servers).behind(trusted),
            Layer.at(defaults).merging(Merge.DEEP),
            Layer.EDITED.merging(Merge.DEEP),
            Layer.at(required).merging(Merge.DEEP),
            Layer.at(inFolderOrAbove(".grok/config.toml")).behind(trusted))
        .vetoes(toml(EDITED, Test.LISTS_SERVER, "disabled_mcp_servers"))
        .loginVariables("XAI_API_KEY", "GROK_API_KEY")
        .build();
  }
}

package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.Condition.FOLDER;
import static dev.mcpswap.registry.Condition.PROJECT;
import static dev.mcpswap.registry.Condition.toml;
import static dev.mcpswap.registry.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.registry.Place.EDITED;
import static dev.mcpswap.registry.Place.inFolder;
import static dev.mcpswap.registry.Place.inFolderOrAbove;
import static dev.mcpswap.registry.ToolRules.Trait.NEEDS_PLAIN_NAMES;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Condition.Test;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.FirstRequest;
import dev.mcpswap.registry.LaunchRules.StartupLimit;
import dev.mcpswap.registry.Layering.Gate;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Layering.Merge;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.ToolRules;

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

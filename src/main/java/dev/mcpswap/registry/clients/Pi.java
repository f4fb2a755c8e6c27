package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.Condition.FOLDER_OR_PARENT;
import static dev.mcpswap.registry.Condition.json;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_COMMENTS;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.registry.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.registry.Dialect.Trait.USES_CWD;
import static dev.mcpswap.registry.Place.inFolder;
import static java.time.temporal.ChronoUnit.SECONDS;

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
import dev.mcpswap.registry.entry.RemoteShape;

/** pi. */
final class Pi {
  private Pi() {}

  static CLIInfo row() {

    Place.User file = Place.under("PI_CODING_AGENT_DIR", ".pi/agent", "mcp.json").expandingTilde();
    Place.User adapter = file.sibling("npm/node_modules/pi-mcp-adapter");
    Place decisions = file.sibling("trust.json");
    Gate trusted =
        Gate.trust(
            json(decisions, Test.IS_TRUE, FOLDER_OR_PARENT),
            json(file.sibling("settings.json"), Test.IS_ALWAYS, "defaultProjectTrust"));
    return CLIInfo.named("pi", file)
        .fileTraits(REJECTS_COMMENTS, REJECTS_TRAILING_COMMAS, REJECTS_EMPTY_FILE)
        .remote(RemoteShape.PLAIN.winning("url"))
        .switchedOffBy("enabled", false)
        .entryTraits(USES_CWD, NEEDS_STRING_ENV)
        .expansion(Expansion.TILDE_AND_COMMANDS)
        .tools(ToolRules.checking("name|inputSchema").refreshing())
        .serverNames("[\\w-]+")
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(60, "timeout", SECONDS))
        .layers(
            Layer.EDITED,
            Layer.at(inFolder(".pi/mcp.json"))
                .behind(trusted)
                .unless(json(decisions, Test.IS_FALSE, FOLDER_OR_PARENT)))
        .merge(Merge.REPLACE_UNLESS_BARE)
        .adapter(
            new CLIInfo.Adapter("pi-mcp-adapter", adapter, "0.99", "pi install npm:pi-mcp-adapter"))
        .build();
  }
}

package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.FOLDER_OR_PARENT;
import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.json;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_COMMENTS;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Place.inFolder;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.entry.RemoteShape;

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
    Condition refused = json(decisions, Test.IS_FALSE, FOLDER_OR_PARENT);
    return CLIInfo.named("pi", file)
        .fileTraits(REJECTS_COMMENTS, REJECTS_TRAILING_COMMAS, REJECTS_EMPTY_FILE)
        .remote(RemoteShape.PLAIN.winning("url"))
        .switchedOffBy("enabled", false)
        .entryTraits(USES_CWD, NEEDS_STRING_ENV)
        .expansion(Expansion.TILDE_AND_COMMANDS)
        .tools(
            ToolRules.checking("name|inputSchema").naming("mcp__" + SERVER + "__", 64).refreshing())
        .serverNames("[\\w-]+")
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(60, "timeout", SECONDS))
        .layers(Layer.EDITED, Layer.at(inFolder(".pi/mcp.json")).behind(trusted).unless(refused))
        .merge(Merge.REPLACE_UNLESS_BARE)
        .adapter(
            new CLIInfo.Adapter("pi-mcp-adapter", adapter, "0.99", "pi install npm:pi-mcp-adapter"))
        .scriptedRun(scriptedRun())
        .build();
  }

  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of("--offline --model scripted/scripted -p <prompt>", "PI_TELEMETRY=0")
        .withEntry("{\"exposure\": \"direct\"}")
        .withFile(
            "models.json",
            """
            {"providers": {"scripted": {"baseUrl": "<url>/v1", "api": "openai-completions",
              "apiKey": "<key>", "models": [{"id": "scripted", "input": ["text", "image"]}]}}}
            """);
  }
}

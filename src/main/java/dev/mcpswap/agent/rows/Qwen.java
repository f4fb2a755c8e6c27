package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.FOLDER;
import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.json;
import static dev.mcpswap.agent.ConfigFile.Trait.APPROVES_EACH_LAUNCH;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Place.EDITED;
import static dev.mcpswap.agent.Place.inFolder;
import static dev.mcpswap.agent.ToolRules.Trait.REJECTS_DUPLICATES;
import static dev.mcpswap.agent.ToolRules.Trait.REJECTS_NULL;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.agent.VariableSource.Caller;
import dev.mcpswap.agent.entry.RemoteShape;
import java.util.List;

/** Qwen Code. */
final class Qwen {
  private Qwen() {}

  static CLIInfo row() {
    Place.User file = Place.under("QWEN_HOME", ".qwen", "settings.json").expandingTilde();
    Condition approval =
        json(file.sibling("mcpApprovals.json"), Test.IS_APPROVED, FOLDER, SERVER, "status");
    Gate approved = Gate.until("it is approved with `qwen mcp approve`", approval).shadowing();
    Place.Machine machine = Place.machine("qwen-code", "QwenCode", "settings.json");
    Place defaults = Gemini.systemDefaults("QWEN_CODE", machine);
    Place system = Gemini.systemSettings("QWEN_CODE", machine);
    return CLIInfo.named("qwen", file)
        .fileTraits(APPROVES_EACH_LAUNCH, REJECTS_TRAILING_COMMAS, REJECTS_EMPTY_FILE)
        .remote(RemoteShape.of("httpUrl", "").winning("httpUrl", "url"))
        .entryTraits(USES_CWD)
        .expansion(Expansion.SHELL)
        .variables(
            VariableSource.settings(EDITED),
            VariableSource.settings(inFolder(".qwen/settings.json")),
            VariableSource.dotEnv(Place.home(".env")),
            VariableSource.dotEnv(file.sibling(".env")),
            VariableSource.dotEnv(List.of(".qwen/.env", ".env")),
            Caller.UNLESS_EMPTY)
        .tools(
            ToolRules.checkingAllBut(
                    "inputSchema.properties.+|outputSchema.+", REJECTS_NULL, REJECTS_DUPLICATES)
                .naming("mcp__" + SERVER + "__", 63)
                .refreshingBut(ToolRules.LISTS_ONCE))
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(30, "discoveryTimeoutMs", MILLIS))
        .layers(
            Gemini.extensions("qwen", file.sibling("extensions")),
            Layer.at(defaults),
            Layer.EDITED,
            Layer.at(inFolder(".mcp.json")).behind(approved),
            Layer.at(inFolder(".qwen/settings.json")).behind(approved),
            Layer.at(system))
        .vetoes(
            json(Place.allOf(defaults, EDITED, system), Test.MATCHES_SERVER, "mcp", "excluded"),
            json(Place.allOf(defaults, EDITED, system), Test.OMITS_SERVER, "mcp", "allowed"))
        .scriptedRun(scriptedRun())
        .build();
  }

  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of(
            "--auth-type openai --yolo -p <prompt>",
            "OPENAI_BASE_URL=<url>/v1 OPENAI_API_KEY=<key> OPENAI_MODEL=scripted"
                + " QWEN_CODE_SYSTEM_SETTINGS_PATH=<config>.none")
        .withSettings(
            """
            {"model": {"generationConfig": {"modalities": {"image": true, "audio": true, "pdf": true}}},
             "privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}
            """)
        .withEntry("{\"alwaysLoadTools\": true}");
  }
}

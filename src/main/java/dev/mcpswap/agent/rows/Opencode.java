package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_TYPE;
import static dev.mcpswap.agent.Dialect.Trait.REJECTS_MISSING_TYPE;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static dev.mcpswap.agent.ToolRules.Trait.REJECTS_NULL;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.CLIInfoBuilder;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.stream.Stream;

/** opencode, which merges all of its many layers. */
final class Opencode {
  private Opencode() {}

  static CLIInfo row() {
    Place.User jsonc = Place.xdgConfig("opencode/opencode.jsonc");
    Place.User plain = jsonc.sibling("opencode/opencode.json");
    Place.User oldest = jsonc.sibling("opencode/config.json");
    Place.Machine managed = Place.machine("opencode", "opencode", "opencode.json");
    Stream<Place> places =
        Stream.of(
            oldest,
            plain,
            jsonc,
            new Place.Named("OPENCODE_CONFIG", ""),
            inFolderOrAbove("opencode.json"),
            inFolderOrAbove("opencode.jsonc"),
            inFolderOrAbove(".opencode/opencode.json"),
            inFolderOrAbove(".opencode/opencode.jsonc"),
            Place.home(".opencode/opencode.json"),
            Place.home(".opencode/opencode.jsonc"),
            new Place.Named("OPENCODE_CONFIG_DIR", "opencode.json"),
            new Place.Named("OPENCODE_CONFIG_DIR", "opencode.jsonc"),
            new Place.Inline("OPENCODE_CONFIG_CONTENT"),
            managed,
            managed.sibling("opencode.jsonc"));
    return family("opencode", jsonc)
        .candidates(jsonc, plain, oldest)
        .containers(KeyPath.of("mcp"), KeyPath.of("mcp", "servers"))
        .starter(Value.table().with("$schema", "https://opencode.ai/config.json"))
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, NEEDS_TYPE, REJECTS_MISSING_TYPE, TYPE_DECIDES, USES_CWD)
        .tools(
            ToolRules.checkingAllBut("outputSchema.*", REJECTS_NULL)
                .naming(SERVER + "_", 64)
                .refreshing())
        .scriptedRun(scriptedRun())
        // Layer[]::new is a lambda that the class-data archive cannot hold.
        .layers(places.map(Layer::at).toList().toArray(new Layer[0]))
        .build();
  }

  /** What opencode still has in common with Kilo, which began as a fork. */
  static CLIInfoBuilder family(String name, Place config) {
    return CLIInfo.named(name, config)
        .shape(Shape.of(Shape.Form.ARRAY).withKeys("command", "environment", "cwd"))
        .localTypes("local")
        .remote(RemoteShape.of("url", "remote"))
        .switchedOffBy("enabled", false)
        .expansion(Expansion.RAW_TEXT)
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(30, "timeout", MILLIS))
        .merge(Merge.DEEP);
  }

  /** It would fetch a package for plugins at every first start. */
  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of(
            "run <prompt> --pure --print-logs --log-level WARN",
            "OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_AUTOUPDATE=1 npm_config_offline=true")
        .withSettings(
            """
            {"model": "scripted/scripted",
             "provider": {"scripted": {"npm": "@ai-sdk/openai-compatible",
               "options": {"baseURL": "<url>/v1", "apiKey": "<key>"},
               "models": {"scripted": {"modalities": {
                 "input": ["text", "image", "audio", "pdf"], "output": ["text"]}}}}}}
            """);
  }
}

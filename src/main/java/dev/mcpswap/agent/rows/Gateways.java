package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.ConfigFile.Trait.NEEDS_CONTAINER;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_UNSET_IN_COMMANDS;
import static dev.mcpswap.agent.Dialect.Trait.REJECTS_DISABLED_KEY;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.LaunchRules.FirstRequest.INITIALIZE;
import static dev.mcpswap.agent.Place.firstOf;
import static dev.mcpswap.agent.Place.inFolder;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartFolder;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Named;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;

/** Programs that call servers for scripts, or for agents that run elsewhere. */
final class Gateways {
  private Gateways() {}

  static CLIInfo mcporter() {
    Place given = new Named("MCPORTER_CONFIG", "");
    Place moved = new Named("XDG_CONFIG_HOME", "mcporter/mcporter.json");
    Place usual = Place.home(".mcporter/mcporter.json");
    return CLIInfo.named("mcporter", firstOf(given, moved, usual))
        .candidates(
            firstOf(given, moved),
            firstOf(given, new Named("XDG_CONFIG_HOME", "mcporter/mcporter.jsonc")),
            firstOf(given, usual),
            firstOf(given, Place.home(".mcporter/mcporter.jsonc")))
        .fileTraits(NEEDS_CONTAINER, REJECTS_UNSET_IN_COMMANDS)
        .shape(Shape.of(Shape.Form.SPLIT_IF_ALONE).withSynonym("command", "executable"))
        .remote(
            RemoteShape.of("baseUrl", "")
                .withKeys(
                    "baseUrl", "base_url", "url", "serverUrl", "server_url", "headers", "auth")
                .winning("baseUrl", "base_url", "url", "serverUrl", "server_url"))
        .entryTraits(USES_CWD)
        .expansion(Expansion.BRACED_OR_PREFIXED)
        .startFolder(StartFolder.CONFIGS)
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.variable(30, "MCPORTER_LIST_TIMEOUT", MILLIS))
        .layers(Layer.EDITED, Layer.at(inFolder("config/mcporter.json")))
        .reload(Reload.BY_ITSELF)
        .build();
  }

  static CLIInfo openclaw() {
    Place file =
        firstOf(
            new Named("OPENCLAW_CONFIG_PATH", ""),
            new Named("OPENCLAW_STATE_DIR", "openclaw.json"),
            Place.under("OPENCLAW_HOME", "", ".openclaw/openclaw.json"));
    return CLIInfo.named("openclaw", file)
        .format(Format.JSON5)
        .containers(KeyPath.of("mcp", "servers"))
        .remote(
            RemoteShape.of("url", "streamable-http")
                .typedBy("transport")
                .withKeys("url", "transport", "headers", "auth", "oauth"))
        .switchedOffBy("enabled", false)
        .entryTraits(REJECTS_DISABLED_KEY, USES_CWD)
        .expansion(Expansion.BRACED_CAPITALS)
        .inheritance(
            Inheritance.FEW.ignoringInEntries(
                "CLASSPATH|JAVA_TOOL_OPTIONS|(DY)?LD_.*|NODE_(OPTIONS|PATH)|PYTHONPATH|RUBYLIB"))
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.key(30, "connectionTimeoutMs", MILLIS))
        .reload(Reload.BY_ITSELF)
        .build();
  }
}

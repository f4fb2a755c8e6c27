package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.ConfigFile.Trait.NEEDS_CONTAINER;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_UNSET_IN_COMMANDS;
import static dev.mcpswap.registry.Dialect.Trait.REJECTS_DISABLED_KEY;
import static dev.mcpswap.registry.Dialect.Trait.USES_CWD;
import static dev.mcpswap.registry.LaunchRules.FirstRequest.INITIALIZE;
import static dev.mcpswap.registry.Place.firstOf;
import static dev.mcpswap.registry.Place.inFolder;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.Inheritance;
import dev.mcpswap.registry.LaunchRules.StartFolder;
import dev.mcpswap.registry.LaunchRules.StartupLimit;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.Place.Named;
import dev.mcpswap.registry.Reload;
import dev.mcpswap.registry.entry.RemoteShape;
import dev.mcpswap.registry.entry.Shape;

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
        .shape(Shape.of(Shape.Form.SPLIT_IF_ALONE))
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

package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Place.inFolder;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.CLIInfoBuilder;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;

/** Agents for the terminal that could not be installed. Their rows follow their documentation. */
final class UntriedTerminalAgents {
  private UntriedTerminalAgents() {}

  /** Its newer versions keep their servers in a file that only third parties name. */
  static CLIInfo devin() {
    return untried("devin", ofDevin("mcp_config.json"))
        .evidence(Evidence.THIRD_PARTY)
        .candidates(ofDevin("mcp_config.json"), ofDevin("config.json"))
        .remote(RemoteShape.PLAIN.typedBy("transport").withKeys("url", "transport", "headers"))
        .switchedOffBy("disabled", true)
        .expansion(Expansion.EDITOR_ENV)
        .layers(
            Layer.EDITED,
            Layer.at(inFolder(".devin/config.json")),
            Layer.at(inFolder(".devin/mcp_config.json")),
            Layer.at(inFolder(".devin/config.local.json")),
            Layer.at(inFolder(".devin/mcp_config.local.json")))
        .build();
  }

  static CLIInfo hermes() {
    Place.User usual = Place.under("HERMES_HOME", ".hermes", "config.yaml");
    Place onWindows =
        Place.firstOf(
            new Place.Named("HERMES_HOME", "config.yaml"),
            Place.localAppData("hermes/config.yaml"));
    return untried("hermes", Place.exceptOnWindows(usual, onWindows))
        .format(Format.YAML_1_1)
        .containers(KeyPath.of("mcp_servers"))
        .remote(
            RemoteShape.PLAIN
                .withKeys("url", "transport", "headers", "auth", "oauth")
                .winning("url"))
        .switchedOffBy("enabled", false)
        .expansion(Expansion.EDITOR_VARIABLES)
        .variables(VariableSource.Caller.ALL, VariableSource.dotEnv(usual.sibling(".env")))
        .inheritance(Inheritance.of("HOME|LANG|LC_ALL|PATH|SHELL|TERM|TMPDIR|USER|XDG_.*"))
        .startupLimit(StartupLimit.key(60, "connect_timeout", SECONDS))
        .unknown(DesktopApps.UNTRIED + "; which profile is in use")
        .build();
  }

  static CLIInfo rovodev() {
    return untried("rovodev", Place.home(".rovodev/mcp.json"))
        .binary("acli")
        .remote(RemoteShape.TYPED.typedBy("transport"))
        .entryTraits(Dialect.Trait.WRITES_TYPE)
        .unknown(
            DesktopApps.UNTRIED
                + "; whether its config.yml switches the server off, or names another file")
        .build();
  }

  static CLIInfo amazonq() {
    return untried("amazonq", Place.home(".aws/amazonq/mcp.json"))
        .binary("q")
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .layers(Layer.EDITED, Layer.at(inFolder(".amazonq/mcp.json")))
        .unknown(DesktopApps.UNTRIED + "; whether useLegacyMcpJson is switched off")
        .build();
  }

  private static Place ofDevin(String file) {
    return Place.exceptOnWindows(
        Place.home(".config/devin/" + file), Place.appData("devin/" + file));
  }

  private static CLIInfoBuilder untried(String name, Place config) {
    return CLIInfo.named(name, config)
        .evidence(Evidence.DOCUMENTATION)
        .unknown(DesktopApps.UNTRIED);
  }
}

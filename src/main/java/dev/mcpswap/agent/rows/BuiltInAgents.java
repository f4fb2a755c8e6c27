package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Dialect.Trait.STRICT_TYPES;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Place.inFolder;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import java.util.List;

/**
 * Every agent that mcpswap comes with. One with many habits has a file of its own, and the others
 * share one by their kind. docs/agents.md says which version each row was seen in.
 */
public final class BuiltInAgents {
  private BuiltInAgents() {}

  public static Registry registry() {
    return Registry.of(
        List.of(
            Claude.row(),
            Codex.row(),
            cursor(),
            Gemini.row(),
            Grok.row(),
            agy(),
            Opencode.row(),
            Pi.row(),
            Copilot.row(),
            Qwen.row()),
        List.of(
            TerminalAgents.amp(),
            TerminalAgents.auggie(),
            TerminalAgents.cline(),
            TerminalAgents.crush(),
            TerminalAgents.droid(),
            TerminalAgents.goose(),
            Kilo.row(),
            TerminalAgents.kimi(),
            TerminalAgents.qoder(),
            UntriedTerminalAgents.devin(),
            UntriedTerminalAgents.hermes(),
            UntriedTerminalAgents.rovodev(),
            UntriedTerminalAgents.amazonq(),
            Gateways.mcporter(),
            Gateways.openclaw(),
            Editors.vscode(),
            Editors.vscodeServer(),
            Editors.vscodeInsiders(),
            Editors.zed(),
            Editors.copilotInJetBrains(),
            Editors.jetBrainsAi(),
            Editors.amazonqInEditors(),
            Editors.qoderIde(),
            Editors.trae(),
            DesktopApps.claudeDesktop(),
            DesktopApps.windsurf(),
            DesktopApps.kiro(),
            DesktopApps.junie(),
            DesktopApps.lmstudio(),
            DesktopApps.warp()));
  }

  private static CLIInfo cursor() {
    Place disabled =
        Place.under("CURSOR_DATA_DIR", ".cursor", "projects/" + Place.SLUG + "/mcp-disabled.json");
    return CLIInfo.named("cursor", Place.home(".cursor/mcp.json"))
        .binary("cursor-agent")
        .fileTraits(ConfigFile.Trait.APPROVES_EACH_LAUNCH)
        .shape(Shape.of(Shape.Form.SPLIT_IF_ALONE))
        .evidence(Evidence.DOCUMENTATION)
        .entryTraits(STRICT_TYPES, USES_CWD, Dialect.Trait.USES_ENV_FILE)
        .expansion(Expansion.EDITOR_VARIABLES)
        .inheritance(Inheritance.of("HOME|LOGNAME|PATH|SHELL|TERM|TMPDIR|USER"))
        .startupLimit(StartupLimit.key(60, "startupTimeoutSec", SECONDS))
        .layers(Layer.EDITED, Layer.at(inFolder(".cursor/mcp.json")))
        .vetoes(Condition.json(disabled, Condition.Test.LISTS_SERVER))
        .unknown("its approvals")
        .build();
  }

  private static CLIInfo agy() {
    Gate attached = Gate.until("the folder is attached to the session");
    return CLIInfo.named("agy", Place.home(".gemini/config/mcp_config.json"))
        .aliases("antigravity")
        .evidence(Evidence.DOCUMENTATION)
        .remote(RemoteShape.of("serverUrl", ""))
        .switchedOffBy("disabled", true)
        .entryTraits(USES_CWD)
        .layers(Layer.EDITED, Layer.at(inFolder(".agents/mcp_config.json")).behind(attached))
        .unknown("which folders are attached, and whether their entries win")
        .build();
  }
}

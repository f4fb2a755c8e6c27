package dev.mcpswap.testing;

import java.util.List;
import java.util.stream.Stream;

/**
 * Files that decide whether a swapped user entry named demo runs. The ordinary tests hold mcpswap
 * to each case, and the real ones hold the agent to it.
 *
 * @param says part of what the swap has to print
 * @param files paths and texts in turn; a path is relative to the sandbox's root
 */
public record LayerCase(String cli, boolean runs, String says, List<String> files) {
  private static final String JSON = "{'mcpServers':{'demo':{'command':'/bin/true'}}}";
  private static final String TOML = "mcp_servers.demo = { command = '/bin/true', args = ['x'] }";
  private static final String MCP = "{'mcp':{'demo':{'type':'local','command':['/bin/true']}}}";
  private static final String SETTINGS = "home/.claude/settings.json";
  private static final String LOCAL = "demo-mcp/.claude/settings.local.json";
  private static final String MANAGED = "etc/claude-code/managed-settings.json";
  private static final String APPROVE = "{'enableAllProjectMcpServers':true}";
  private static final String ALLOW = "{'allowedMcpServers':[{'serverName':'demo'}]}";
  private static final String ALLOW_OTHER = "{'allowedMcpServers':[{'serverName':'other'}]}";
  private static final String REQUIRED = "etc/codex/requirements.toml";

  public static Stream<LayerCase> all() {
    return Stream.of(
        off("claude", "shadowed", ".mcp.json", JSON, SETTINGS, APPROVE),
        on(
            "claude",
            "disabledMcpjsonServers",
            ".mcp.json",
            JSON,
            SETTINGS,
            APPROVE,
            LOCAL,
            "{'disabledMcpjsonServers':['demo']}"),
        on(
            "claude",
            "disabledMcpjsonServers",
            ".mcp.json",
            JSON,
            SETTINGS,
            APPROVE,
            "home/.claude.json",
            "{'projects':{'{repo}':{'hasTrustDialogAccepted':true,'disabledMcpjsonServers':['demo']}}}"),
        on(
            "claude",
            "until it is approved",
            ".mcp.json",
            JSON,
            SETTINGS,
            APPROVE,
            LOCAL,
            APPROVE.replace("true", "false")),
        off("claude", "managed-mcp.json", "etc/claude-code/managed-mcp.json", "{'mcpServers':{}}"),
        off("claude", "shadowed", "etc/claude-code/managed-mcp.json", JSON),
        off(
            "claude",
            "a.json",
            "etc/claude-code/managed-settings.d/a.json",
            "{'deniedMcpServers':[{'serverName':'demo'}]}"),
        off("claude", "strictPluginOnly", MANAGED, "{'strictPluginOnlyCustomization':['mcp']}"),
        off("claude", "allowedMcpServers", MANAGED, ALLOW_OTHER),
        on("claude", "", MANAGED, ALLOW_OTHER, SETTINGS, ALLOW),
        off(
            "claude",
            "managed-settings.json",
            MANAGED,
            "{'allowManagedMcpServersOnly':true,'allowedMcpServers':[]}",
            SETTINGS,
            ALLOW),
        on("codex", "", "etc/codex/config.toml", TOML),
        off(
            "codex",
            "demo.enabled",
            "etc/codex/config.toml",
            TOML.replace("args = ['x']", "enabled = false")),
        off("codex", "shadowed", "etc/codex/managed_config.toml", TOML),
        on("codex", "--profile", "home/.codex/work.config.toml", TOML),
        off("codex", "requirements.toml", REQUIRED, "[mcp_servers]"),
        off("codex", "requirements.toml", REQUIRED, "mcp_servers.demo.identity.command = 'npx'"),
        on("codex", "", REQUIRED, "mcp_servers.demo.identity.command = '{checkout}'"),
        on("gemini", "", "etc/gemini-cli/system-defaults.json", JSON),
        off(
            "gemini",
            "mcp.excluded",
            "etc/gemini-cli/system-defaults.json",
            "{'mcp':{'excluded':['demo']}}"),
        off("gemini", "shadowed", "etc/gemini-cli/settings.json", JSON),
        off("gemini", "mcp.allowed", "etc/gemini-cli/settings.json", "{'mcp':{'allowed':['x']}}"),
        on("qwen", "", "etc/qwen-code/system-defaults.json", JSON),
        off("qwen", "shadowed", "etc/qwen-code/settings.json", JSON),
        off("opencode", "shadowed", "etc/opencode/opencode.json", MCP),
        off("opencode", "shadowed", "etc/opencode/opencode.jsonc", MCP),
        on("grok", "", "etc/grok/managed_config.toml", TOML),
        off(
            "grok",
            "demo.enabled",
            "home/.grok/managed_config.toml",
            TOML.replace("args = ['x']", "enabled = false")),
        off("grok", "shadowed", "home/.grok/requirements.toml", TOML),
        off("grok", "shadowed", "etc/grok/requirements.toml", TOML));
  }

  private static LayerCase on(String cli, String says, String... files) {
    return new LayerCase(cli, true, says, List.of(files));
  }

  private static LayerCase off(String cli, String says, String... files) {
    return new LayerCase(cli, false, says, List.of(files));
  }

  /** Writes the files, for a swap that will start {@code checkout}. */
  public void arrange(Sandbox box, String checkout) {
    for (int i = 0; i < files.size(); i += 2) {
      box.write(
          box.root.resolve(files.get(i)).toString(),
          files.get(i + 1).replace("{repo}", box.repo.toString()).replace("{checkout}", checkout));
    }
  }
}

package dev.mcpswap.config.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.OtherSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every agent's config on Windows and on macOS, and what else differs on the latter. */
class SystemsTest {
  private static final String SUPPORT = "Library/Application Support/";
  private static final String SWAP = "use-local --no-build --no-preflight --cli ";

  /**
   * An agent, its file under the home folder, and then on Windows if that is another. A tilde is a
   * space.
   */
  private static final String PATHS =
      """
      claude .claude.json
      codex .codex/config.toml
      cursor .cursor/mcp.json
      gemini .gemini/settings.json
      grok .grok/config.toml
      agy .gemini/config/mcp_config.json
      opencode .config/opencode/opencode.jsonc
      pi .pi/agent/mcp.json
      copilot .copilot/mcp-config.json
      qwen .qwen/settings.json
      amp .config/amp/settings.json
      auggie .augment/settings.json
      cline .cline/data/settings/cline_mcp_settings.json
      crush .config/crush/crush.json
      droid .factory/mcp.json
      goose .config/goose/config.yaml AppData/Roaming/Block/goose/config/config.yaml
      kilo .config/kilo/kilo.jsonc
      kimi .kimi-code/mcp.json
      mcporter .mcporter/mcporter.json
      openclaw .openclaw/openclaw.json
      vscode @Code/User/mcp.json AppData/Roaming/Code/User/mcp.json
      zed .config/zed/settings.json AppData/Roaming/Zed/settings.json
      claude-desktop @Claude/claude_desktop_config.json AppData/Roaming/Claude/claude_desktop_config.json
      windsurf .codeium/windsurf/mcp_config.json
      kiro .kiro/settings/mcp.json
      junie .junie/mcp/mcp.json
      lmstudio .lmstudio/mcp.json
      warp .warp/.mcp.json
      qoder .qoder/settings.json
      devin .config/devin/mcp_config.json AppData/Roaming/devin/mcp_config.json
      hermes .hermes/config.yaml AppData/Local/hermes/config.yaml
      rovodev .rovodev/mcp.json
      amazonq .aws/amazonq/mcp.json
      vscode-server .vscode-server/data/User/mcp.json
      vscode-insiders @Code~-~Insiders/User/mcp.json AppData/Roaming/Code~-~Insiders/User/mcp.json
      copilot-jetbrains .config/github-copilot/intellij/mcp.json AppData/Local/github-copilot/intellij/mcp.json
      jetbrains-ai .ai/mcp/mcp.json
      amazonq-ide .aws/amazonq/default.json
      qoder-ide .qoder/mcp.json AppData/Roaming/Qoder/SharedClientCache/mcp.json
      trae @Trae/User/mcp.json AppData/Roaming/Trae/User/mcp.json
      """;

  static Stream<String> agents() {
    return BuiltInAgents.registry().names().stream();
  }

  @ParameterizedTest
  @MethodSource("agents")
  void anAgentsConfigIsFoundSwappedAndRevertedOnBothSystems(String cli) throws IOException {
    List<String> row =
        PATHS
            .lines()
            .map(line -> Stream.of(line.split(" ")).map(word -> word.replace('~', ' ')).toList())
            .filter(each -> each.get(0).equals(cli))
            .findFirst()
            .orElseThrow();
    try (OtherSystem mac = OtherSystem.macOs();
        OtherSystem pc = OtherSystem.windows()) {
      swapAndRevert(mac, cli, mac.write("/usr/bin/server", ""), row.get(1).replace("@", SUPPORT));
      Path exe = pc.write("C:/bin/server.exe", "");
      if (cli.equals("auggie")) {
        assertThat(pc.run(SWAP + cli + " --server s --command server").expect(1).err())
            .contains("cannot quote for that on Windows");
      } else {
        swapAndRevert(pc, cli, exe, row.get(row.size() - 1));
      }
    }
  }

  private static void swapAndRevert(OtherSystem system, String cli, Path program, String config) {
    boolean isReported =
        BuiltInAgents.registry().named(cli).orElseThrow().evidence() == Evidence.THIRD_PARTY;
    if (isReported) {
      assertThat(system.run(SWAP + cli + " --server s --command server").expect(1).err())
          .contains("third parties");
      system.write(config, "{}");
    }
    system.run(SWAP + cli + " --server s --command server").ok();
    assertThat(
            system
                .run("status --json --server s --cli " + cli)
                .rows("entries", "config", "command", "swap"))
        .containsExactly(system.path(config) + " " + program + " active");
    system.run("revert").ok();
    assertThat(Files.exists(system.path(config))).isEqualTo(isReported);
  }

  @Test
  void onMacOsACheckoutIsKnownThroughTmpAndInAnyCaseOrUnicodeForm() throws IOException {
    try (OtherSystem mac = OtherSystem.macOs()) {
      List.of("node", "npm").forEach(name -> mac.write("/opt/homebrew/bin/" + name, ""));
      mac.write("/private/tmp/Caf\u00e9/server.js", "");
      mac.write("/private/tmp/Caf\u00e9/package.json", "{'name':'demo-mcp','bin':'server.js'}");
      Files.createSymbolicLink(mac.path("/tmp"), mac.path("/private/tmp"));
      mac.cwd = mac.path("/tmp/Caf\u00e9");
      String key = "/private/tmp/cafe\u0301";
      mac.write(
          ".claude.json",
          "{'projects':{'"
              + key
              + "':{'mcpServers':{'mine':{'command':'node','args':['/tmp/CAFE\u0301/server.js','--own']}}}}}");
      assertThat(
              mac.run(SWAP + "claude --env A=b --json").ok().rows("results", "server", "outcome"))
          .containsExactly("mine replaced");
      assertThat(Json.parse(mac.read(".claude.json")).get("projects").members())
          .containsOnlyKeys(key);
    }
  }

  @Test
  void anAppFromTheDockDoesNotFindWhatOnlyTheShellsPathHas() throws IOException {
    try (OtherSystem mac = OtherSystem.macOs()) {
      mac.write("/opt/homebrew/bin/npx", "");
      String entry = "{'mcpServers':{'s':{'command':'npx','args':['demo']}}}";
      mac.write(SUPPORT + "Claude/claude_desktop_config.json", entry);
      mac.write(".cursor/mcp.json", entry);
      assertThat(
              mac.run("doctor --json --server s --cli claude-desktop,cursor")
                  .rows("checks", "id", "level", "cli"))
          .filteredOn(row -> row.startsWith("command fail"))
          .containsExactly("command fail claude-desktop");
    }
  }
}

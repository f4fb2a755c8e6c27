package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.LayerCase;
import dev.mcpswap.testing.Running;
import dev.mcpswap.testing.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Managed files, profiles and approvals, as the real agents read them. */
class RealLayersTest extends WithAgents {
  private static final String ENTRY =
      "{'mcpServers':{'demo':{'command':'demo-mcp','args':['own'],'env':{'P':'p'}}}}";

  @ParameterizedTest
  @MethodSource("dev.mcpswap.testing.LayerCase#all")
  void statusAgreesWithTheCli(LayerCase given) {
    given.arrange(box, checkout);
    box.run("use-local --scope user --cli " + given.cli()).ok();
    assertThat(starts(given.cli(), checkout)).isEqualTo(given.runs());
    assertThat(effective(given.cli())).isEqualTo(given.runs());
  }

  @Test
  void withoutTheVariableTheMachinesOwnFilesAreRead() {
    box.write(box.root + "/etc/claude-code/managed-mcp.json", ENTRY);
    box.env.remove("MCPSWAP_SYSTEM_ROOT");
    assertThat(
            cli(Sandbox.mcpswap("status --json --cli claude").toArray(String[]::new))
                .ok()
                .rows("entries", "config", "effective"))
        .containsExactly("/etc/claude-code/managed-mcp.json true");
    assertThat(starts("claude", release)).isTrue();
  }

  @Test
  void aVariableMovesTheSystemSettingsAndTheirDefaults() {
    box.write("moved/system-defaults.json", ENTRY);
    box.env.put("QWEN_CODE_SYSTEM_SETTINGS_PATH", box.home + "/moved/settings.json");
    assertThat(box.run("status --json --cli qwen").rows("entries", "command", "effective"))
        .containsExactly("demo-mcp true");
    assertThat(starts("qwen", release)).isTrue();
  }

  @Test
  void anUnapprovedEntryGivesItsArgumentsAndItsEnv() {
    box.inRepo(".mcp.json", ENTRY);
    box.run("use-local --cli claude").ok();
    assertThat(starts("claude", checkout)).isTrue();
    assertThat(box.starts(checkout)).containsOnly("own p");
  }

  @Test
  void aProfileWinsOnceCodexIsGivenIt() {
    box.write(".codex/work.config.toml", "mcp_servers.demo.command = 'from-profile'");
    assertThat(box.run("use-local --cli codex").ok().err()).contains("work.config.toml");
    assertThat(cli("codex", "--profile", "work", "mcp", "get", "demo").ok().out())
        .contains("from-profile");
  }

  /** {@code pi mcp list} ignores the default, so this takes a session. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void piTrustsByDefaultUnlessItWasToldOtherwise(boolean refused) {
    box.inRepo(".pi/mcp.json", ENTRY);
    box.write(".pi/agent/settings.json", "{'defaultProjectTrust':'always'}");
    box.write(".pi/agent/trust.json", refused ? "{'" + box.root + "':false}" : "{}");
    box.run("use-local --no-preflight --cli pi").ok();
    try (Running pi = box.start(confined("pi", "--mode", "rpc"))) {
      await(
          "pi",
          () ->
              !pi.process.isAlive()
                  || box.starts(checkout).size() + box.starts(release).size() > 0);
    }
    assertThat(box.starts(refused ? checkout : release)).isNotEmpty();
    assertThat(effective("pi")).isEqualTo(refused);
  }
}

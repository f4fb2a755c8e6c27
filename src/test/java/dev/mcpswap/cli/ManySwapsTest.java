package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Disks;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All the swaps in one config are reverted by one write, and each still has its own outcome. */
class ManySwapsTest extends Sandboxed {
  private static final String TOML =
      "[mcp_servers.a]\ncommand='one'\n[mcp_servers.b]\ncommand='two'\n";
  private static final String JSON = "{'mcpServers':{'a':{'command':'one'},'b':{'command':'two'}}}";

  @BeforeEach
  void swapThree() {
    box.write(CODEX, TOML);
    box.write(GEMINI, JSON);
    List.of("a", "b", "c").forEach(name -> box.swap("--cli codex,gemini --server " + name).ok());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void eachConfigIsWrittenOnceAndGetsItsSpellingBack(String addedByAnAgent) {
    box.edit(GEMINI, "{\"mcpServers\"", addedByAnAgent + "{\"mcpServers\"");
    box.edit(CODEX, "[mcp_servers.a]", addedByAnAgent + "[mcp_servers.a]");
    List<String> written = new ArrayList<>();
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("rename") && !arguments[1].toString().contains(Sandbox.STATE)) {
                written.add(((Path) arguments[1]).getFileName().toString());
              }
            });

    assertThat(box.run("revert --json").ok().rows("results", "cli", "server", "outcome"))
        .containsExactly(
            "codex a restored",
            "codex b restored",
            "codex c removed",
            "gemini a restored",
            "gemini b restored",
            "gemini c removed");

    assertThat(written).containsExactly("config.toml", "settings.json");
    assertThat(box.read(CODEX)).isEqualTo(addedByAnAgent + TOML);
    assertThat(box.read(GEMINI)).isEqualTo(addedByAnAgent + json(JSON));
  }

  @Test
  void aConflictKeepsItsEntryAndItsRecordWhileTheOthersGoBack() {
    box.edit(GEMINI, "\"b\":{\"command\":\"", "\"b\":{\"command\":\"mine");

    assertThat(box.run("revert --json --cli gemini").expect(1).rows("results", "server", "outcome"))
        .containsExactlyInAnyOrder("a restored", "b failed", "c removed");

    assertThat(box.at(GEMINI, "mcpServers").members()).containsOnlyKeys("a", "b");
    assertThat(box.read(GEMINI)).contains("\"one\"", "\"mine");
    box.run("revert --force").ok();
    assertThat(box.read(GEMINI)).isEqualTo(json(JSON));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachEntryOfALostConfigComesBackWithItsSettings(boolean deleted) throws IOException {
    box.run("revert").ok();
    box.edit(GEMINI, "\"command\"", "\"includeTools\":[\"read\"],\"command\"");
    Value before = box.at(GEMINI, "mcpServers");
    List.of("a", "b", "c").forEach(name -> box.swap("--cli gemini --server " + name).ok());
    Path config = box.write(GEMINI, "");
    if (deleted) {
      Files.delete(config);
    }

    box.run("revert").expect(1);
    box.run("revert --force --server a").ok();
    box.run("revert --force --server b").ok();

    assertThat(box.at(GEMINI, "mcpServers")).isEqualTo(before);
    assertThat(box.lastingBackups()).hasSize(1);
  }

  @Test
  void aConfigThatDoesNotParseIsNotSaidToHaveLostItsEntries() {
    box.write(CODEX, box.read(CODEX) + "[[[");

    assertThat(box.run("revert --forget --cli codex").ok().out())
        .contains("stays in")
        .doesNotContain("has lost");
  }

  @Test
  void inAReadOnlyConfigWhatWasPutBackByHandIsForgotten() {
    box.write(GEMINI, box.read(GEMINI).replaceFirst("\"a\":\\{[^}]*}", "'a':{'command':'one'}"));
    assertThat(box.home.resolve(GEMINI).toFile().setReadOnly()).isTrue();

    assertThat(box.run("revert --json --cli gemini").expect(1).rows("results", "server", "outcome"))
        .containsExactly("a forgotten", "b failed", "c failed");
  }
}

package dev.mcpswap.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --url} writes, as the real agents read it. */
class RemoteAgentsTest extends WithAgents {
  /** Each command has a network of its own, so it gets a server of its own too. */
  @Override
  List<String> confined(String... command) {
    Path server =
        Sandbox.io(() -> Path.of(RemoteAgentsTest.class.getResource("http-server.mjs").toURI()));
    return super.confined(
        Stream.concat(
                Stream.of("node", server.toString(), checkout + ".starts"), Stream.of(command))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode", "copilot", "qwen", "grok", "pi"})
  void theCliConnectsToTheUrlAndStartsItsOwnServerAfterARevert(String cli) {
    add(cli, "demo");
    cli(Sandbox.mcpswap("use-local --url http://127.0.0.1:3000/mcp --cli " + cli)
            .toArray(String[]::new))
        .ok();
    assertThat(effective(cli)).isTrue();
    assertThat(starts(cli, checkout)).isTrue();
    assertThat(box.starts(checkout)).anyMatch(line -> line.startsWith("initialize "));
    assertThat(box.starts(release)).isEmpty();
    box.run("revert").ok();
    assertThat(starts(cli, release)).isTrue();
  }
}

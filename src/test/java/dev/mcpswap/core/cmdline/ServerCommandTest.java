package dev.mcpswap.core.cmdline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerCommandTest {
  private static ServerCommand parse(String line) {
    return ServerCommand.parse(List.of(line.split(" ")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uvx demo-mcp==1.0",
        "/bin/uvx -q --python 3.12 --from demo[x]@1 demo",
        "uv tool run demo",
        "uv --directory /d run demo",
        "uv run --with a --project=/d python -m demo",
        "uv run /d/s.py",
        "pipx run --spec demo==1 demo",
        "python3.12 -u /d/server.py",
        "/d/.venv/bin/python -m demo",
        "npx -y @acme/demo@latest",
        "npx --package demo -y demo-bin",
        "npx -y tsx /d/index.ts",
        "bunx --bun demo",
        "bun x demo",
        "bun run /d/index.ts",
        "bun /d/index.ts",
        "pnpm dlx demo",
        "yarn dlx demo",
        "npm exec -y -- demo",
        "npm exec demo --",
        "node --enable-source-maps -r x /d/i.js",
        "java -Xmx1g -Da=b -jar /d/demo.jar",
        "java -cp a:b demo.Main",
        "/usr/bin/env node /d/i.js",
        "docker run -i --rm -e TOKEN -v /a:/b --network=host ghcr.io/a/demo:1",
        "podman run -i node",
        "go run example.org/demo@latest",
        "go -C /d run ./cmd/demo",
        "cargo run -q --bin demo --",
        "cargo +nightly run --manifest-path /d/Cargo.toml --",
        "/opt/bin/demo",
        "/bin/bash run.sh",
        "ruby demo.rb",
        "deno run -A demo.ts",
        "env A=b demo",
        "docker run --entrypoint sh demo",
        "uv run mcp run s.py",
        "op run -- demo",
        "wrapper -- npx demo",
        "demo"
      })
  void theServersArgumentsStartAfterTheLauncher(String launcher) {
    int length = launcher.split(" ").length;
    assertThat(parse(launcher + " mcp --read-only").argumentsFrom()).isEqualTo(length);
    assertThat(parse(launcher + " --read-only -- x").argumentsFrom()).isEqualTo(length);
    assertThat(parse(launcher).argumentsFrom()).isEqualTo(length);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "python -c code",
        "node -e code",
        "node --eval=code x",
        "uvx --novel value demo",
        "uvx",
        "jail --net=none node /d/i.js",
        "npx supergateway --stdio demo",
        "dotnet demo.dll",
        "npx --package",
        "op run demo",
      })
  void whatCannotBeToldApartIsNotGuessed(String line) {
    assertThat(parse(line).argumentsFrom()).isEqualTo(-1);
  }

  @Test
  void aCommandLineInOneStringIsNotAProgram() {
    assertThat(ServerCommand.parse(List.of("npx -y demo --read-only")).subject()).isEqualTo("demo");
    assertThat(ServerCommand.parse(List.of("/my tools/demo")).argumentsFrom()).isEqualTo(1);
  }

  @Test
  void aBridgesArgumentsAreNotTheServers() {
    assertThat(parse("npx -y mcp-remote@1 https://h/mcp --header x").argumentsFrom()).isEqualTo(6);
  }
}

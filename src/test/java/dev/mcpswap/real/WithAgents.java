package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The real agents, without a login, a model or a network. What they start is read from its log.
 * Each test has its own home and network, so they can run side by side.
 */
@Execution(ExecutionMode.CONCURRENT)
abstract class WithAgents extends Equipped {
  String release;
  String checkout;

  @BeforeEach
  void makeServers() {
    release = box.server("demo-mcp", "");
    checkout = box.server("checkout", "set -- \"$@\" \"$P\"; env >\"$0.env\"");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = '" + checkout + "'");
    box.origin();
    box.env.putAll(Map.of("GEMINI_CLI_TRUST_WORKSPACE", "true", "GEMINI_CLI_NO_RELAUNCH", "true"));
    box.write(CLAUDE, "{'projects':{'" + box.repo + "':{'hasTrustDialogAccepted':true}}}");
    box.write(".codex/empty", "");
  }

  /**
   * A command that is offline, and alone in seeing the sandbox's {@code etc} laid over the real
   * one.
   */
  List<String> confined(String... command) {
    List<String> words = new ArrayList<>();
    if (Files.isDirectory(box.root.resolve("etc"))) {
      String mount = "mount -t overlay overlay -o \"ro,lowerdir=$0/etc:/etc\" /etc && exec \"$@\"";
      words.addAll(List.of("unshare", "-m", "sh", "-c", mount, box.root.toString()));
    }
    words.addAll(offline(command));
    return words;
  }

  Run cli(String... command) {
    return box.start(confined(command)).finish();
  }

  void add(String cli, String name) {
    switch (cli) {
      case "claude" -> cli(cli, "mcp", "add", "--scope", "user", name, "--", release, "own").ok();
      case "gemini", "qwen" -> cli(cli, "mcp", "add", "--scope", "user", name, release, "own").ok();
      default -> cli(cli, "mcp", "add", name, "--", release, "own").ok();
    }
  }

  /** Has the agent connect to its servers, and says whether it started {@code server}. */
  boolean starts(String cli, String server) {
    io(() -> Files.deleteIfExists(Path.of(server + ".starts")));
    switch (cli) {
      case "claude" -> answered(cli(cli, "mcp", "get", "demo"));
      case "grok" -> answered(cli(cli, "mcp", "doctor", "demo"));
      case "codex" -> askCodex();
      case "copilot" -> askCopilot();
      default -> answered(cli(cli, "mcp", "list"));
    }
    return !box.starts(server).isEmpty();
  }

  /**
   * An agent that crashed starts nothing either, so it has to have spoken of its servers or its
   * config.
   */
  static void answered(Run run) {
    assertThat(run.all()).containsPattern("\\bdemo\\b|No MCP servers|Error in \\S+settings\\.json");
  }

  private void askCodex() {
    try (Running codex = box.start(confined("codex", "app-server"))) {
      codex.send(
          json(
              """
              {'id':1,'method':'initialize','params':{'clientInfo':{'name':'test','version':'1'}}}
              {'method':'initialized'}
              {'id':2,'method':'mcpServerStatus/list','params':{}}
              """));
      await("codex", () -> codex.outSoFar().contains("\"id\":2"));
      assertThat(codex.outSoFar()).contains("\"id\":2,\"result\"");
    }
  }

  private void askCopilot() {
    try (Running copilot =
        box.start(
            confined(
                "copilot",
                "--headless",
                "--stdio",
                "--no-auto-update",
                "--disable-builtin-mcps"))) {
      Consumer<String> send =
          text -> copilot.send("Content-Length: " + text.length() + "\r\n\r\n" + json(text));
      send.accept(
          "{'jsonrpc':'2.0','id':1,'method':'session.create','params':{'sessionId':'00000000-0000-4000-8000-000000000000','workingDirectory':'"
              + box.repo
              + "','enableConfigDiscovery':true}}");
      await("copilot's session", () -> copilot.outSoFar().contains("\"id\":1,"));
      send.accept(
          "{'jsonrpc':'2.0','id':2,'method':'session.mcp.list','params':{'sessionId':'00000000-0000-4000-8000-000000000000'}}");
      await("copilot's servers", () -> copilot.outSoFar().contains("\"id\":2,"));
      assertThat(copilot.outSoFar()).contains("\"id\":2,\"result\"");
    }
  }

  /**
   * The agent adds a second server during a swap. After the revert it has both, and starts them.
   */
  void revertAfterItsOwnWrite(String cli) {
    add(cli, "second");
    assertThat(effective(cli)).isTrue();
    box.run("revert").ok();

    for (String name : List.of("demo", "second")) {
      assertThat(
              box.run("status --json --cli " + cli + " --server " + name)
                  .rows("entries", "command", "args", "effective"))
          .containsExactly(release + " ['own'] true");
    }
    assertThat(starts(cli, release)).isTrue();
  }

  boolean effective(String cli) {
    return box.run("status --json --cli " + cli)
        .ok()
        .rows("entries", "swap", "effective")
        .contains("active true");
  }
}

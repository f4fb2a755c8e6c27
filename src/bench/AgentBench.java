import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.command.observe.AgentHome;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.model.ScriptedModel;
import dev.mcpswap.model.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * {@code tools --as}, in turn with the agent's own scripted run, in which it starts the server
 * itself.
 */
@SuppressWarnings("DefaultPackage")
record AgentBench(Path work, Path tools, Timer timer) {
  private static final List<String> AGENTS = List.of("claude", "codex", "gemini", "opencode");

  void measure(int rounds) throws IOException, InterruptedException {
    Path folder = work.resolve("observed");
    Configs.write(folder.resolve("server.js"), ReviewBench.SERVER.formatted(tools));
    Configs.write(folder.resolve(".mcpswap.toml"), "command = ['node', '{repo}/server.js']\n");
    Timer real =
        new Timer(
            work,
            Map.of(
                "HOME",
                timer.env().get("HOME"),
                "PATH",
                tools + "/npm/node_modules/.bin:" + timer.env().get("PATH")));
    for (String agents :
        Stream.concat(AGENTS.stream(), Stream.of(String.join(",", AGENTS))).toList()) {
      List<Timer.Sample> own = new ArrayList<>();
      List<Timer.Sample> observed = new ArrayList<>();
      for (int round = 0; round < rounds; round++) {
        if (AGENTS.contains(agents)) {
          own.add(
              ownRun(
                  BuiltInAgents.registry().named(agents).orElseThrow(),
                  new Host(real.env(), folder)));
        }
        observed.add(
            real.time(List.of(work + "/prefix/bin/mcpswap", "tools", "--as", agents), folder));
      }
      System.out.printf(
          "%-40s %6.0f%s%n",
          "tools --as " + agents,
          Timer.median(observed, Timer.Sample::millis),
          own.isEmpty()
              ? ""
              : String.format("   its own run %6.0f", Timer.median(own, Timer.Sample::millis)));
    }
    System.out.println();
  }

  private Timer.Sample ownRun(CLIInfo cli, Host host) throws IOException, InterruptedException {
    Value entry =
        cli.dialect()
            .launching(
                Value.ABSENT,
                List.of(Value.of("node"), Value.of(host.cwd() + "/server.js")),
                Map.of());
    try (ScriptedModel model = new ScriptedModel();
        ScratchFolder scratch = ScratchFolder.in(work)) {
      AgentHome home = AgentHome.create(cli, scratch.path(), host, model, "bench", entry);
      CompletableFuture<Void> answered =
          CompletableFuture.runAsync(
              () -> {
                Turn turn = model.await(60_000).orElseThrow();
                turn.end();
                if (turn.tools().stream().noneMatch(tool -> tool.name().endsWith("find"))) {
                  throw new IllegalStateException(cli.name() + " did not offer the tool");
                }
              });
      List<String> command =
          new ArrayList<>(List.of("sh", "-c", "exec \"$@\" </dev/null", "sh", cli.binary()));
      command.addAll(home.arguments());
      Timer.Sample sample = new Timer(work, home.host().env()).time(command, home.host().cwd());
      answered.join();
      return sample;
    }
  }
}

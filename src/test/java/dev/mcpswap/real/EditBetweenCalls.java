package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.command.observe.AgentHome;
import dev.mcpswap.command.observe.AgentProcess;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Caller;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.model.ScriptedModel;
import dev.mcpswap.model.Turn;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Has a real agent call the tool {@code ask}, edits the server's source, and has it call again.
 * Prints both results. It is a program, so that it can run in the agent's network namespace.
 */
final class EditBetweenCalls {
  /** Its model is never offered a server's tools, so {@code --as} does not take it. */
  private static final ScriptedRun GROK =
      ScriptedRun.of("-m scripted --always-approve -p <prompt>", "SCRIPTED_KEY=<key>")
          .withSettings(
              json(
                  "{'model':{'scripted':{'model':'scripted','base_url':'<url>/v1','env_key':'SCRIPTED_KEY'}}}"));

  private EditBetweenCalls() {}

  /** Takes the agent's name, its entry as JSON, the source file, and an empty folder. */
  public static void main(String[] args) throws IOException, InterruptedException {
    CLIInfo cli = BuiltInAgents.registry().named(args[0]).orElseThrow();
    boolean searches = cli.scriptedRun() == null;
    Path source = Path.of(args[2]);
    try (ScriptedModel model = new ScriptedModel();
        AgentProcess agent =
            new AgentProcess(
                AgentHome.create(
                    searches ? withRun(cli, GROK) : cli,
                    Path.of(args[3]),
                    Caller.host(),
                    model,
                    "demo",
                    Json.parse(args[1])),
                model,
                Duration.ofMinutes(2),
                new KnownSecrets())) {
      Turn turn = agent.nextTurn("asked the model");
      if (searches) {
        turn = awaitSearch(agent, turn);
      }
      Value arguments =
          searches ? value("{'tool_name':'demo__ask','tool_input':{}}") : Value.table();
      for (int i = 0; i < 2; i++) {
        String id = turn.call(tool(turn, searches ? "use_tool" : ".*demo.*ask"), arguments);
        turn = agent.nextTurn("given a result");
        System.out.println(Json.compact(turn.resultOf(id).orElseThrow().json()));
        Files.writeString(source, Files.readString(source).replace("answer-old", "answer-new"));
      }
    }
  }

  private static CLIInfo withRun(CLIInfo cli, ScriptedRun run) {
    return CLIInfo.named(cli.name(), cli.config().created())
        .format(cli.config().format())
        .containers(cli.config().containers().get(0))
        .scriptedRun(run)
        .build();
  }

  /** It asks its model while its servers still start. */
  private static Turn awaitSearch(AgentProcess agent, Turn first) throws InterruptedException {
    Turn turn = first;
    for (int tries = 0; tries < 60; tries++) {
      Thread.sleep(1000);
      String id =
          turn.call(tool(turn, "search_tool"), Value.table().with("query", "demo ask " + tries));
      turn = agent.nextTurn("searched");
      if (turn.resultOf(id).toString().contains("demo__ask")) {
        break;
      }
    }
    return turn;
  }

  private static ModelTool tool(Turn turn, String name) {
    return turn.tools().stream()
        .filter(tool -> tool.fullName().matches(name))
        .findFirst()
        .orElseThrow();
  }
}

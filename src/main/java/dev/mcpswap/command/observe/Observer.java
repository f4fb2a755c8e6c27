package dev.mcpswap.command.observe;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.command.observe.Change.Kind;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.OrphanGuard;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.model.ScriptedModel;
import dev.mcpswap.model.Turn;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.compare.Canonical;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.tap.ServerTap;
import dev.mcpswap.server.tap.Traffic;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;

/**
 * Runs agents side by side, each with a server, a model and a home of its own.
 *
 * @param server the name under which each has the server
 * @param probed what the server has told mcpswap itself
 * @param timeout for each wait for an agent
 */
public record Observer(
    Host host,
    KnownSecrets secrets,
    String server,
    Endpoint endpoint,
    Probe.Answered probed,
    Duration timeout) {
  /** What is to be seen. */
  public sealed interface Question {}

  /** The tools whose names are {@code wanted}. */
  public record ListTools(Predicate<String> wanted) implements Question {}

  /** The result of one call. It is made by as many agents at a time as {@code callers} lets in. */
  public record CallTool(String tool, Value arguments, Semaphore callers) implements Question {}

  private record Attempt(CLIInfo cli, Observation observation, boolean serverFailed) {}

  private static final String VERSION = "\\d+\\.\\d+\\.\\d+(?:[-+][\\w.]*\\w)?";

  public List<Observation> run(List<CLIInfo> agents, Question question) {
    try (ScratchFolder scratch = ScratchFolder.create(host)) {
      OrphanGuard.start(host);
      OrphanGuard.deleteAtEnd(scratch);
      List<CompletableFuture<Attempt>> started =
          agents.stream()
              .map(
                  cli ->
                      CompletableFuture.supplyAsync(
                          () -> observe(cli, scratch.path().resolve(cli.name()), question),
                          DaemonThread::start))
              .toList();
      List<Attempt> attempts = started.stream().map(CompletableFuture::join).toList();
      List<Observation> observations = new ArrayList<>();
      for (Attempt first : attempts) {
        // A server that holds a lock or a port may have failed only for its other copies.
        boolean again = first.serverFailed() && agents.size() > 1;
        Path folder = scratch.path().resolve(first.cli().name() + "-alone");
        observations.add((again ? observe(first.cli(), folder, question) : first).observation());
      }
      return observations;
    } finally {
      OrphanGuard.stopIfIdle();
    }
  }

  private Attempt observe(CLIInfo cli, Path folder, Question question) {
    CompletableFuture<Optional<String>> version =
        CompletableFuture.completedFuture(Optional.empty());
    Observation.Outcome outcome;
    boolean serverFailed = false;
    try (ServerTap tap =
            new ServerTap(
                endpoint, question instanceof CallTool call ? call.tool() : null, secrets);
        ScriptedModel model = new ScriptedModel()) {
      host.require(requireNonNull(cli.binary()), "see what its model gets");
      List<Value.Text> words = tap.words(host).stream().map(word -> spelled(cli, word)).toList();
      Value entry = cli.dialect().launching(Value.ABSENT, words, tap.env());
      AgentHome home = AgentHome.create(cli, folder, host, model, server, entry);
      version = CompletableFuture.supplyAsync(() -> versionOf(home), DaemonThread::start);
      try (AgentProcess agent = new AgentProcess(home, model, timeout, secrets)) {
        outcome = converse(cli, agent, tap, question);
        serverFailed = tap.traffic().failedToOpen();
      }
    } catch (RuntimeException failure) {
      outcome = new Observation.Failed(Problem.of(failure));
    }
    String said = version.exceptionally(notStarted -> Optional.empty()).join().orElse(null);
    return new Attempt(cli, new Observation(cli.name(), said, outcome), serverFailed);
  }

  private static Value.Text spelled(CLIInfo cli, String word) {
    return cli.launchRules()
        .expansion()
        .literal(word, Expansion.Field.COMMAND_LINE)
        .orElseThrow(() -> new Problem("it would take a part of " + word + " for a variable"));
  }

  private Observation.Outcome converse(
      CLIInfo cli, AgentProcess agent, ServerTap tap, Question question) {
    Turn turn = agent.nextTurn("asked the model");
    List<Value> tools = secrets.scrubAnswer(Value.array(probed.offered(Offering.TOOLS))).items();
    Arrival arrival = Arrival.of(tools, tap, turn, cli.launchRules(), server);
    Supplier<DropCauses> causes =
        () -> new DropCauses(server, agent.finish(), probed.handshake().modern(), secrets);
    if (!(question instanceof CallTool call)) {
      return arrival.describe(((ListTools) question).wanted(), causes.get());
    }
    ModelTool tool = arrival.callable(call.tool()).orElse(null);
    if (tool == null) {
      return new Observation.Called(
          null, false, arrival.describe(call.tool()::equals, causes.get()).changes());
    }
    call.callers().acquireUninterruptibly();
    try {
      String id = turn.call(tool, call.arguments());
      ModelResult result =
          agent
              .nextTurn("given the model a result")
              .resultOf(id)
              .orElseThrow(
                  () -> new Problem("it asked the model again without the result of the call"));
      return compare(call, result, tap);
    } finally {
      call.callers().release();
    }
  }

  private static Observation.Called compare(CallTool call, ModelResult result, ServerTap tap) {
    Traffic traffic = tap.traffic();
    Value reply = traffic.reply();
    List<Change> changes = new ArrayList<>();
    if (!traffic.arguments().isPresent()) {
      changes.add(
          Change.of(
              Kind.REFUSED, "", "the agent refused the call, and did not send it to the server"));
    } else if (!reply.isPresent()) {
      changes.add(
          new Change(
              Kind.REFUSED, "", "the call got no answer: " + traffic.lastEvent(), tap.log()));
    } else {
      if (!Canonical.same(call.arguments(), traffic.arguments())) {
        changes.add(
            Change.of(
                Kind.CHANGED,
                "",
                "the server got other arguments",
                Json.compact(traffic.arguments())));
      }
      changes.addAll(ResultChanges.between(reply, result));
    }
    return new Observation.Called(
        result,
        reply.get("error").isPresent() || reply.get("result").get("isError").is(true),
        changes);
  }

  private Optional<String> versionOf(AgentHome home) {
    ChildProcess.Finished run =
        ChildProcess.run(home.command(List.of("--version")), home.host(), Deadline.after(timeout));
    return run.out().lines().stream()
        .filter(any -> run.succeeded())
        .flatMap(line -> Regex.of(VERSION).matcher(line).results())
        .map(MatchResult::group)
        .findFirst();
  }
}

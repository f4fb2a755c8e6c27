package dev.mcpswap.launch.health;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The checks of {@code doctor --connect}, that start or contact servers. */
public record ConnectChecks(Services services, Prober prober) {

  /** How long agents that open with {@code server/discover} wait before they fall back. */
  private static final Duration DISCOVER_PATIENCE = Duration.ofSeconds(3);

  public List<Finding> of(List<EntryStatus> entries) {
    List<Finding> checks = new ArrayList<>();
    List<EntryStatus> running = new ArrayList<>();
    for (EntryStatus entry : entries.stream().filter(EntryStatus::runs).toList()) {
      if (entry.url().isPresent()
          && entry.effective().entry().get("type").equals(Value.of("sse"))) {
        checks.add(
            Finding.unknown(
                "connect",
                entry.agent().name(),
                entry.slot().server()
                    + " uses the old SSE transport, which mcpswap does not speak"));
      } else {
        running.add(entry);
      }
    }
    try (Preflight preflight = new Preflight(services, prober.timeout())) {
      for (Preflight.Trial<EntryStatus> trial : trials(preflight, running)) {
        if (trial.probe() instanceof Probe.Answered answer) {
          Probe discovery =
              answer.handshake().modern()
                  ? answer
                  : discover(requireNonNull(trial.endpoint()), answer);
          trial.keys().forEach(entry -> checks.addAll(answered(entry, answer, discovery)));
        } else {
          trial.keys().forEach(entry -> checks.add(failed(entry, (Probe.Failed) trial.probe())));
        }
      }
    }
    return checks;
  }

  /** What fails in an empty folder is tried again where the agent is started. */
  private static List<Preflight.Trial<EntryStatus>> trials(
      Preflight preflight, List<EntryStatus> entries) {
    List<Preflight.Trial<EntryStatus>> trials = new ArrayList<>();
    Map<Path, List<EntryStatus>> again = new LinkedHashMap<>();
    for (Preflight.Trial<EntryStatus> trial :
        preflight.run(entries, ConnectChecks::launch, Offering.TOOLS)) {
      if (trial.endpoint() instanceof Endpoint.Command
          && Preflight.mayNeedItsFolder(launch(trial.keys().get(0)), trial.probe())) {
        trial
            .keys()
            .forEach(
                entry ->
                    again
                        .computeIfAbsent(entry.layers().folder(), any -> new ArrayList<>())
                        .add(entry));
      } else {
        trials.add(trial);
      }
    }
    again.forEach(
        (folder, failed) ->
            trials.addAll(preflight.runIn(folder, failed, ConnectChecks::launch, Offering.TOOLS)));
    return trials;
  }

  private static LaunchResolver launch(EntryStatus entry) {
    return entry.launch().asTrial();
  }

  /** A server sticks to the generation that it was opened in, so this takes a second start. */
  private Probe discover(Endpoint endpoint, Probe.Answered first) {
    Prober brief =
        new Prober(first.startup().multipliedBy(2).plus(DISCOVER_PATIENCE), prober.secrets());
    return services
        .progress()
        .during("asking for the newer protocol", () -> brief.discover(endpoint));
  }

  private List<Finding> answered(EntryStatus entry, Probe.Answered answer, Probe discovery) {
    String cli = entry.agent().name();
    String server = entry.slot().server();
    List<Finding> checks =
        new ArrayList<>(
            List.of(
                Finding.ok(
                    "connect", cli, server + " answers: " + answer.summary(prober.secrets()))));
    LaunchRules.StartupLimit limit = entry.agent().cli().launchRules().limit();
    checks.add(
        limit == null
            ? Finding.unknown("startup", cli, "how long it waits for a server is not known")
            : launch(entry)
                .tooSlow(answer.startup())
                .map(slow -> Finding.fail("startup", cli, slow, Fix.advice(limit.advice())))
                .orElseGet(
                    () ->
                        Finding.ok(
                            "startup",
                            cli,
                            server
                                + " starts within the limit of "
                                + Deadline.seconds(launch(entry).patience(limit)))));
    if (!answer.strayOutput().isEmpty()) {
      checks.add(
          Finding.warn(
              "stdout",
              cli,
              server + " prints other text on stdout: " + answer.strayOutput().get(0),
              Fix.advice("make the server log to stderr")));
    }
    checks.add(protocol(entry, answer, discovery));
    checks.addAll(tools(entry, answer));
    return checks;
  }

  private List<Finding> tools(EntryStatus entry, Probe.Answered answer) {
    String cli = entry.agent().name();
    String server = entry.slot().server();
    ToolCheck tools = ToolCheck.of(entry.agent().cli(), server, answer, prober.secrets());
    Fix fix = Fix.advice("correct the tool in the server");
    List<Finding> checks = new ArrayList<>();
    for (String reason : tools.rejections()) {
      checks.add(
          Finding.fail("tools", cli, "the agent rejects tools of " + server + ": " + reason, fix));
    }
    tools
        .warnings()
        .forEach(text -> checks.add(Finding.warn("tools", cli, server + ": " + text, fix)));
    if (checks.isEmpty()) {
      checks.add(Finding.ok("tools", cli, "the tools of " + server + " follow the specification"));
    }
    return checks;
  }

  private Finding protocol(EntryStatus entry, Probe.Answered answer, Probe discovery) {
    String cli = entry.agent().name();
    LaunchRules.FirstRequest opening = entry.agent().cli().launchRules().firstRequest();
    Set<String> revisions = new TreeSet<>(answer.handshake().revisions());
    if (discovery instanceof Probe.Answered modern) {
      revisions.addAll(modern.handshake().revisions());
    }
    String speaks =
        entry.slot().server()
            + " speaks "
            + prober.secrets().scrub(String.join(" and ", revisions));
    if (answer.handshake().modern()) {
      String message =
          speaks
              + " only, which shuts out "
              + services.registry().openingWith(LaunchRules.FirstRequest.INITIALIZE);
      Finding.Level level =
          opening == LaunchRules.FirstRequest.INITIALIZE ? Finding.Level.FAIL : Finding.Level.WARN;
      return new Finding(
          "protocol", level, cli, message, Fix.advice("make the server accept `initialize` too"));
    }
    if (discovery instanceof Probe.Failed failed && failed.cause() == NoAnswer.Cause.EXITED) {
      String openers = services.registry().openingWith(LaunchRules.FirstRequest.DISCOVER);
      return Finding.warn(
          "protocol",
          cli,
          speaks + ", and exits on server/discover, with which " + openers + " open",
          Fix.advice("make the server answer unknown methods with an error"));
    }
    return Finding.ok("protocol", cli, speaks);
  }

  private static Finding failed(EntryStatus entry, Probe.Failed failure) {
    String cli = entry.agent().name();
    String message = entry.slot().server() + ": " + failure.message();
    if (failure.cause() == NoAnswer.Cause.NEEDS_SIGN_IN) {
      return Finding.warn(
          "connect",
          cli,
          message,
          Fix.advice("sign in through the agent; mcpswap does not use its stored logins"));
    }
    List<String> log = failure.log();
    String lastWords =
        log.isEmpty()
            ? ""
            : ": " + String.join(" | ", log.subList(Math.max(0, log.size() - 5), log.size()));
    return Finding.fail(
        "connect",
        cli,
        message + lastWords,
        entry.url().isPresent() && entry.origin().isPresent()
            ? Fix.advice("start your server, or revert")
            : entry.command("status"));
  }
}

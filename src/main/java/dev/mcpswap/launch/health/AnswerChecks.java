package dev.mcpswap.launch.health;

import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Scope;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Probe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one agent makes of a server that has answered. */
record AnswerChecks(Launch launch, Probe.Answered answer, Services services) {
  private static final int STRAY_LINES_SHOWN = 3;

  /**
   * Runs every check.
   *
   * @param discovery how it took the newer opening, if that was tried
   * @param neededFolder null unless it only started in its agent's folder
   */
  List<Finding> all(Probe discovery, @Nullable Path neededFolder) {
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Finding.ok("connect", cli(), "the server answers: " + answer.summary(services.secrets())));
    // A project's own entry is meant for that folder.
    if (neededFolder != null && (launch.origin() != null || launch.slot().scope() == Scope.USER)) {
      findings.add(
          warn(
              "folder",
              "the server starts only if the agent is started in " + neededFolder,
              "it seems to need a file from there, such as .env, so give that by its full path or"
                  + " with --env"));
    }
    findings.add(startup());
    answer
        .handshake()
        .flaw()
        .ifPresent(
            flaw ->
                findings.add(
                    warn(
                        "handshake",
                        "the server's handshake " + flaw + ", so agents may refuse it",
                        "correct it in the server")));
    for (String line : answer.strayOutput().stream().limit(STRAY_LINES_SHOWN).toList()) {
      findings.add(
          warn(
              "stdout",
              "the server printed \"" + line + "\" on stdout, which is for the protocol alone",
              "log to stderr"));
    }
    findings.add(protocol(discovery));
    findings.addAll(
        ToolCheck.of(launch.agent().cli(), launch.slot().server(), answer, services.secrets()));
    return findings;
  }

  private Finding startup() {
    LaunchRules.StartupLimit limit = launch.agent().cli().launchRules().limit();
    if (limit == null) {
      return Finding.unknown(
          "startup", cli(), "how long the agent waits for a server is not known");
    }
    Duration patience = launch.asTrial().patience(limit);
    return answer.startup().compareTo(patience) > 0
        ? Finding.fail(
            "startup",
            cli(),
            "the server took "
                + Deadline.seconds(answer.startup())
                + " to start, and "
                + cli()
                + " waits only "
                + Deadline.seconds(patience),
            Fix.advice(limit.advice()))
        : Finding.ok(
            "startup",
            cli(),
            "the server starts within the limit of " + Deadline.seconds(patience));
  }

  private Finding protocol(Probe discovery) {
    Set<String> revisions = new TreeSet<>(answer.handshake().revisions());
    if (discovery instanceof Probe.Answered modern) {
      revisions.addAll(modern.handshake().revisions());
    }
    String speaks =
        "the server speaks " + services.secrets().scrub(String.join(" and ", revisions));
    if (answer.handshake().modern()) {
      boolean shutOut =
          launch.agent().cli().launchRules().firstRequest() == LaunchRules.FirstRequest.INITIALIZE;
      return new Finding(
          "protocol",
          shutOut ? Finding.Level.FAIL : Finding.Level.WARN,
          cli(),
          speaks
              + " only, which shuts out "
              + services.registry().openingWith(LaunchRules.FirstRequest.INITIALIZE),
          Fix.advice("make the server accept `initialize` too"));
    }
    if (discovery instanceof Probe.Failed failed && failed.cause() == NoAnswer.Cause.EXITED) {
      String openers = services.registry().openingWith(LaunchRules.FirstRequest.DISCOVER);
      return warn(
          "protocol",
          speaks + ", and exits on server/discover, with which " + openers + " open",
          "make the server answer unknown methods with an error");
    }
    return Finding.ok("protocol", cli(), speaks);
  }

  private Finding warn(String id, String message, String advice) {
    return Finding.warn(id, cli(), message, Fix.advice(advice));
  }

  private String cli() {
    return launch.agent().name();
  }
}

package dev.mcpswap.launch.health;

import static dev.mcpswap.core.Finding.Level.FAIL;
import static dev.mcpswap.core.Finding.Level.WARN;

import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Scope;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.probe.Handshake;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.ResultFlaw;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one agent makes of a server that has answered.
 *
 * @param discovery how the server took the newer opening, if that was tried
 */
record AnswerChecks(Launch launch, Probe.Answered answer, Probe discovery, Services services) {
  private static final int STRAY_LINES_SHOWN = 3;

  static boolean dependsOnDiscovery(Launch launch) {
    return launch.agent().cli().launchRules().tools().has(ToolRules.Trait.REJECTS_FLAWED_DISCOVERY);
  }

  /** Takes the agent's folder, if the server only started there. */
  List<Finding> all(@Nullable Path neededFolder) {
    Findings findings = new Findings(launch.agent().name());
    if (answer.overHttp() && !launch.expectsHttp()) {
      Fix fix =
          Fix.advice(
              "add the arguments that choose stdio, or run it yourself and write its URL; `mcpswap"
                  + " use-local` bridges a checkout of it");
      findings.add(
          "connect", FAIL, "the server listens for HTTP, and does not answer on stdio", fix);
      return findings.all();
    }
    findings.ok("connect", "the server answers: " + answer.identity(services.secrets()));
    // A project's own entry is meant for that folder.
    if (neededFolder != null && (launch.origin() != null || launch.slot().scope() == Scope.USER)) {
      findings.warn(
          "folder",
          "the server starts only if the agent is started in " + neededFolder,
          "it needs a file from there, such as its script or .env, so name that by its full path"
              + (launch.origin() == null ? "" : ", or use --env"));
    }
    answer.remarks().forEach(remark -> findings.add("http", WARN, remark, null));
    for (String name : launch.asTrial().ignored()) {
      findings.warn(
          "ignored-env",
          launch.agent().name()
              + " ignores "
              + name
              + " in an entry, so the server does not get it",
          "if it needs that, set it in a script that starts it");
    }
    startup(findings);
    for (String flaw : answer.handshake().flaw().stream().toList()) {
      String message = "the server's handshake " + flaw + ", so agents may refuse it";
      findings.warn("handshake", message, "correct it in the server");
    }
    for (String line : answer.strayOutput().stream().limit(STRAY_LINES_SHOWN).toList()) {
      String printed = "the server printed \"" + line + "\" on stdout";
      findings.warn("stdout", printed + ", which is for the protocol alone", "log to stderr");
    }
    if (!Offering.TOOLS.isDeclaredIn(answer.handshake())
        && !answer.offered(Offering.TOOLS).isEmpty()) {
      findings.warn(
          "capability",
          Handshake.UNDECLARED_TOOLS,
          "put `\"tools\": {}` among the capabilities of its handshake");
    }
    results(findings);
    protocol(findings);
    ToolCheck.run(launch, answer, services.secrets(), findings);
    return findings.all();
  }

  private void startup(Findings findings) {
    LaunchRules.StartupLimit limit = launch.agent().cli().launchRules().limit();
    if (limit == null) {
      findings.unknown("startup", "how long the agent waits for a server is not known");
      return;
    }
    Duration patience = launch.asTrial().patience(limit);
    if (answer.startup().compareTo(patience) > 0) {
      String took = "the server took " + Deadline.seconds(answer.startup()) + " to start";
      String waits = launch.agent().name() + " waits only " + Deadline.seconds(patience);
      findings.add("startup", FAIL, took + ", and " + waits, Fix.advice(limit.advice()));
    } else {
      findings.ok(
          "startup",
          "the server starts in "
              + Deadline.seconds(answer.startup())
              + ", within the limit of "
              + Deadline.seconds(patience));
    }
  }

  private void results(Findings findings) {
    Set<ResultFlaw> flaws = new LinkedHashSet<>(answer.flaws());
    flaws.addAll(discovery instanceof Probe.Answered modern ? modern.flaws() : List.of());

    for (ResultFlaw flaw : flaws) {
      if (dependsOnDiscovery(launch) && flaw.isOfDiscovery()) {
        findings.add(
            "connect",
            FAIL,
            flaw.sentence() + ", so the agent would drop the server",
            Fix.advice("add that in the server"));
      } else {
        findings.warn(
            "handshake", flaw.sentence() + ", so agents may refuse it", "add that in the server");
      }
    }
  }

  private void protocol(Findings findings) {
    Set<String> revisions = new TreeSet<>(answer.handshake().revisions());
    if (discovery instanceof Probe.Answered modern) {
      revisions.addAll(modern.handshake().revisions());
    }
    String speaks =
        "the server speaks " + services.secrets().scrub(String.join(" and ", revisions));
    if (answer.handshake().modern()) {
      LaunchRules.FirstRequest older = LaunchRules.FirstRequest.INITIALIZE;
      boolean shutOut = launch.agent().cli().launchRules().firstRequest() == older;
      String message = speaks + " only, which shuts out " + services.registry().openingWith(older);
      Fix fix = Fix.advice("make the server accept `initialize` too");
      findings.add("protocol", shutOut ? FAIL : WARN, message, fix);
    } else if (discovery instanceof Probe.Failed failed
        && failed.cause() == NoAnswer.Cause.EXITED) {
      String openers = services.registry().openingWith(LaunchRules.FirstRequest.DISCOVER);
      String message = speaks + ", and exits on server/discover, with which " + openers + " open";
      findings.warn("protocol", message, "make the server answer unknown methods with an error");
    } else {
      findings.ok("protocol", speaks);
    }
  }
}

package dev.mcpswap.command.swap;

import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.config.plan.NewLaunch;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.health.ToolCheck;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Probe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts into words what the preflight found out about one pending swap. */
record PreflightFindings(PendingSwap swap, Services services) {
  List<String> warnings(Probe.Answered answer) {
    List<String> warnings = new ArrayList<>();
    if (answer.handshake().modern()) {
      warnings.add(
          "the server speaks only protocol "
              + services.secrets().scrub(String.join(", ", answer.handshake().revisions()))
              + ", which shuts out "
              + services.registry().openingWith(LaunchRules.FirstRequest.INITIALIZE));
    }
    answer
        .handshake()
        .flaw()
        .ifPresent(
            flaw -> warnings.add("the server's handshake " + flaw + ", so agents may refuse it"));
    for (String line : answer.strayOutput().stream().limit(3).toList()) {
      warnings.add(
          "the server printed \""
              + line
              + "\" on stdout, which is for the protocol alone; log to stderr");
    }
    swap.launch().asTrial().tooSlow(answer.startup()).ifPresent(warnings::add);
    warnings.addAll(tools(answer).warnings());
    return warnings;
  }

  /** The failure, if the agent would refuse some of the tools. */
  Optional<Problem> rejection(Probe.Answered answer) {
    String failed = "the preflight failed, so nothing was written: ";
    return Optional.of(tools(answer).rejections())
        .filter(reasons -> !reasons.isEmpty())
        .map(
            reasons ->
                new Problem(
                    failed + "the agent would reject tools: " + String.join("; ", reasons)));
  }

  private ToolCheck tools(Probe.Answered answer) {
    return ToolCheck.of(
        swap.target().agent().cli(), swap.target().slot().server(), answer, services.secrets());
  }

  /**
   * The failure, with its likeliest cause.
   *
   * @param agentMayBeToBlame whether the same server started for another agent, or no other was
   *     tried
   */
  Problem failure(Probe.Failed failure, boolean agentMayBeToBlame) {
    String cli = swap.target().agent().name();
    String starter =
        swap.launch().asTrial().isForFetchedCode() ? "For a pull request or a ref, mcpswap" : cli;
    Set<String> withheld = swap.launch().asTrial().withheld();
    Set<String> words =
        new HashSet<>(List.of((failure.message() + " " + failure.log()).split("\\W+")));
    List<String> suspects = withheld.stream().filter(words::contains).toList();
    String hint = "";
    if (swap.request().launch() instanceof NewLaunch.Remote) {
      hint = " (the server has to be running, and the URL needs its path, such as /mcp)";
    } else if (swap.launch().asTrial().hasDockPath() && agentMayBeToBlame) {
      hint =
          ". Started from the Dock, "
              + cli
              + " has a short PATH; if the server needs yours, add --env PATH";
    } else if (!suspects.isEmpty()) {
      hint =
          ". "
              + starter
              + " does not pass "
              + String.join(", ", suspects)
              + " on from your shell; add --env "
              + String.join(" --env ", suspects);
    } else if (failure.cause() == NoAnswer.Cause.TIMED_OUT) {
      hint =
          ". If it waits for HTTP instead, give the arguments that choose stdio after `--`, such as"
              + " `-- --transport stdio`";
    } else if (!swap.launch().asTrial().ignored().isEmpty()) {
      hint =
          ". "
              + cli
              + " ignores "
              + String.join(", ", swap.launch().asTrial().ignored())
              + " in an entry";
    } else if (!withheld.isEmpty()
        && (agentMayBeToBlame || swap.launch().asTrial().isForFetchedCode())) {
      hint =
          ". "
              + starter
              + " passes on only some of your shell's variables; if the server needs another, add"
              + " --env NAME";
    }
    String consequence =
        swap.isInPlace()
            ? ", and the entry runs this already, so the agent will fail too until you fix it or"
                + " revert: "
            : ", so nothing was written: ";
    return new Problem(
        "the preflight failed" + consequence + failure.message() + hint, failure.log());
  }
}

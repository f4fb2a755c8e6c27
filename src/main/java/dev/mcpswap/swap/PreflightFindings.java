package dev.mcpswap.swap;

import dev.mcpswap.client.Services;
import dev.mcpswap.client.launch.ToolCheck;
import dev.mcpswap.mcp.NoAnswer;
import dev.mcpswap.model.Problem;
import dev.mcpswap.plan.NewLaunch;
import dev.mcpswap.probe.Probe;
import dev.mcpswap.registry.LaunchRules;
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
    swap.launch().tooSlow(answer.startup()).ifPresent(warnings::add);
    warnings.addAll(tools(answer).warnings());
    return warnings;
  }

  /** The failure, if the client would refuse some of the tools. */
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
        swap.target().client().cli(), swap.target().slot().server(), answer, services.secrets());
  }

  /**
   * The failure, with its likeliest cause.
   *
   * @param clientMayBeToBlame whether the same server started for another client, or no other was
   *     tried
   */
  Problem failure(Probe.Failed failure, boolean clientMayBeToBlame) {
    String cli = swap.target().client().name();
    String starter =
        swap.launch().isForFetchedCode() ? "For a pull request or a ref, mcpswap" : cli;
    Set<String> withheld = swap.launch().withheld();
    Set<String> words =
        new HashSet<>(List.of((failure.message() + " " + failure.log()).split("\\W+")));
    List<String> suspects = withheld.stream().filter(words::contains).toList();
    String hint = "";
    if (swap.request().launch() instanceof NewLaunch.Remote) {
      hint = " (the server has to be running, and the URL needs its path, such as /mcp)";
    } else if (swap.launch().hasDockPath() && clientMayBeToBlame) {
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
    } else if (!swap.launch().ignored().isEmpty()) {
      hint = ". " + cli + " ignores " + String.join(", ", swap.launch().ignored()) + " in an entry";
    } else if (!withheld.isEmpty() && (clientMayBeToBlame || swap.launch().isForFetchedCode())) {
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

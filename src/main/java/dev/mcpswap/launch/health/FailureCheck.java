package dev.mcpswap.launch.health;

import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Probe;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Names the likeliest cause of a server's failure to answer. */
record FailureCheck(Launch launch, Probe.Failed failure) {
  /** Takes whether the same server started for another agent, or no other was tried. */
  Finding finding(boolean agentMayBeToBlame) {
    String cli = launch.agent().name();
    if (failure.cause() == NoAnswer.Cause.NEEDS_SIGN_IN) {
      return Finding.warn(
          "connect",
          cli,
          "the server could not be tried: it is " + failure.message(),
          Fix.advice("sign in through the agent, whose stored logins mcpswap does not use"));
    }
    return Finding.fail(
        "connect", cli, failure.message(), advice(agentMayBeToBlame).map(Fix::advice).orElse(null));
  }

  private Optional<String> advice(boolean agentMayBeToBlame) {
    if (launch.isRemote()) {
      return Optional.of("the server has to be running, and the URL needs its path, such as /mcp");
    }
    String cli = launch.agent().name();
    LaunchResolver start = launch.asTrial();
    String starter = start.isForFetchedCode() ? "for a pull request or a ref, mcpswap" : cli;
    Set<String> withheld = start.withheld();
    Set<String> words =
        new HashSet<>(List.of((failure.message() + " " + failure.log()).split("\\W+")));
    List<String> suspects = withheld.stream().filter(words::contains).toList();
    if (start.hasDockPath() && agentMayBeToBlame) {
      return Optional.of(
          "started from the Dock, "
              + cli
              + " has a short PATH; if the server needs yours, add --env PATH");
    }
    if (!suspects.isEmpty()) {
      String advice = "add --env " + String.join(" --env ", suspects);
      return Optional.of(
          starter
              + " does not pass "
              + String.join(", ", suspects)
              + " on from your shell; "
              + advice);
    }
    if (failure.cause() == NoAnswer.Cause.TIMED_OUT) {
      return Optional.of(
          "if it waits for HTTP instead, give the arguments that choose stdio after `--`, such as"
              + " `-- --transport stdio`");
    }
    if (!start.ignored().isEmpty()) {
      return Optional.of(cli + " ignores " + String.join(", ", start.ignored()) + " in an entry");
    }
    return Optional.of(
            starter
                + " passes on only some of your shell's variables; if the server needs another, add"
                + " --env NAME")
        .filter(any -> !withheld.isEmpty() && (agentMayBeToBlame || start.isForFetchedCode()));
  }
}

package dev.mcpswap.relay;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.relay.session.ServerRun;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deals with a launch that watches files itself. Such a watcher outlives a crash of its server, and
 * restarts that without the handshake.
 */
final class OwnWatcher {
  private static final String OPTION = "--watch(-path|-preserve-output|-kill-signal)?|--hot";
  private static final String COMMAND =
      "\\S*node(\\.exe)?( -\\S+)* (--watch(-path\\S*)?|\\S*(tsx|tsx/dist/cli\\.mjs)"
          + " watch|\\S*/(nodemon|ts-node-dev)(\\.js)?)( .*)?";
  private static final Duration PAUSE = Duration.ofMillis(700);

  private Deadline next = Deadline.after(PAUSE);
  private Set<Long> childless = Set.of();

  /** The launch without its runner's options for that, since the relay does the watching. */
  static List<String> removedFrom(List<String> words) {
    ServerCommand command = ServerCommand.parse(words);
    Set<Integer> dropped = new HashSet<>();
    for (RunnerCall call :
        command.words().equals(words) ? command.calls() : List.<RunnerCall>of()) {
      if (call.isOf("node") || call.isOf("deno")) {
        call.options().stream()
            .filter(option -> option.is(OPTION))
            .forEach(option -> IntStream.range(option.from(), option.to()).forEach(dropped::add));
        boolean hasSubcommand =
            call.at() + 1 < command.subjectAt() && words.get(call.at() + 1).equals("watch");
        dropped.addAll(hasSubcommand ? Set.of(call.at() + 1) : Set.of());
      }
    }
    return IntStream.range(0, words.size())
        .filter(at -> !dropped.contains(at))
        .mapToObj(words::get)
        .toList();
  }

  /** A script can hide a watcher. Its server has ended if it has no child at two looks in a row. */
  void check(ServerRun server) {
    if (!next.hasPassed()) {
      return;
    }
    next = Deadline.after(PAUSE);
    Set<Long> now =
        server
            .processes()
            .filter(process -> Regex.matches(process.info().commandLine().orElse(""), COMMAND))
            .filter(watcher -> watcher.children().findAny().isEmpty())
            .map(ProcessHandle::pid)
            .collect(Collectors.toSet());
    if (!Collections.disjoint(childless, now)) {
      server.endedBy("exited under its own watcher");
    }
    childless = now;
  }
}

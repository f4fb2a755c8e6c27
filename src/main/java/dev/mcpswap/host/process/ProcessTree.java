package dev.mcpswap.host.process;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A process and everything that it started, even what it left behind when it exited.
 *
 * <p>An orphan is nobody's descendant any more. On Linux it is still found, by its {@link
 * ProcessMarker}, whose session also has no terminal, so nothing in it can wait at a prompt.
 * Elsewhere the descendants are noted again and again, so that they are known once they are
 * orphans.
 */
final class ProcessTree {

  private static final Duration AFTER_KILL = Duration.ofSeconds(5);

  private static final long FIRST_LOOK_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private @Nullable ProcessMarker marker;

  /**
   * Parents come first, so that a shell does not go on to its next command when its child has
   * ended.
   */
  private final Set<ProcessHandle> members = new LinkedHashSet<>();

  private @Nullable Process root;
  private volatile boolean ended;

  synchronized void start(List<String> command, Host host) throws IOException {
    if (ended) {
      throw new IOException("shutting down");
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(host.cwdOrRoot().toFile());
    // An inherited variable keeps its bytes, even those that Java could not decode.
    Map<String, String> missing = new HashMap<>(host.env());
    builder.environment().entrySet().removeIf(own -> !missing.remove(own.getKey(), own.getValue()));
    builder.environment().putAll(missing);
    if (host.os() == Os.LINUX) {
      marker = new ProcessMarker();
      marker.putOn(builder);
    }
    root = builder.start();
    members.add(root.toHandle());
    OrphanGuard.set(this, members);
    if (marker == null) {
      DaemonThread.start(this::follow);
    }
  }

  synchronized Process root() {
    return requireNonNull(root);
  }

  /** Looks for members now, while the links between parents and children still hold. */
  synchronized void noteMembers() {
    members.removeIf(ProcessTree::isGone);
    List.copyOf(members).forEach(member -> member.descendants().forEach(members::add));
    ProcessMarker mark = marker;
    if (mark != null && root != null) {
      ProcessHandle.allProcesses().filter(each -> mark.isOn(each, root())).forEach(members::add);
    }
    members.removeIf(ProcessTree::isGone);
    OrphanGuard.set(this, members);
  }

  /** Most of a tree starts at once, so the looks get rarer. */
  private void follow() {
    long pause = FIRST_LOOK_MILLIS;
    while (!ended) {
      LockSupport.parkNanos(pause * 1_000_000);
      noteMembers();
      pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 4);
    }
  }

  /** Asks every member to end, and after {@code grace} makes it. */
  synchronized void end(Duration grace) {
    ended = true;
    Deadline asked = Deadline.after(grace);
    noteMembers();
    members.forEach(ProcessHandle::destroy);
    Deadline deadline = Deadline.after(grace.plus(AFTER_KILL));
    while (!members.isEmpty() && !deadline.hasPassed()) {
      awaitEmpty(asked);
      members.forEach(ProcessHandle::destroyForcibly);
      awaitEmpty(deadline);
      // What they started while they were ending is only found now.
      noteMembers();
    }
  }

  private void awaitEmpty(Deadline deadline) {
    while (!members.isEmpty() && !deadline.hasPassed()) {
      LockSupport.parkNanos(3_000_000);
      members.removeIf(ProcessTree::isGone);
    }
  }

  /** In a container without an init, an ended orphan stays a zombie for good. */
  private static boolean isGone(ProcessHandle process) {
    return !process.isAlive() || ProcessMarker.statField(process, 0).equals("Z");
  }
}
